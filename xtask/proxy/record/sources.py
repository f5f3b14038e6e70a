"""Hashes the source code of the crates that a notebook loads by path, such as `parlor`.

Each game's folder has its own hash, so that editing one game does not make the other's notebook out
of date. Line endings, file dates and the project's location affect no hash. Comments and layout
count only in files that the crate includes as text, such as those in `game/`, which notebooks show.
"""

from __future__ import annotations

import re
from functools import lru_cache
from pathlib import Path

from proxy.record import code
from proxy.record.run import digest

# Each game's folder in src/, and the names that the prelude imports from it.
GAMES = {
    "rpsls": {"rpsls", "Move"},
    "trapdoors": {"trapdoors", "Board", "Finish", "Layout", "Rules", "Setup"},
}
# Matches an evcxr command that loads a local crate: `:dep name = { path = "…" }` or `:dep
# ../folder`.
DEPENDENCY = re.compile(
    r"""^ *:dep +(?:([\w-]+) *=.*\bpath *= *["']([^"']+)["']|([./]\S*))""", re.M
)
INCLUDED = re.compile(r'\binclude\w* ! \( "([^"]+)"')
# The definition of a struct or an enum, in code whose tokens are separated by spaces.
TYPE = re.compile(r"(\b(?:struct|enum) (\w+)[^;{]*(?:;|\{(?:[^{}]|\{[^{}]*\})*\}))")


def crates(cell: str) -> dict[str, str]:
    """The paths that a cell's `:dep` lines give, by the crate's name."""
    return {name or "crate": path or short for name, path, short in DEPENDENCY.findall(cell)}


def digests(crate: str, folder: Path) -> dict[str, str]:
    """Hashes a crate's source. The key is `crate/game` for each game and `crate` for the rest."""
    src = folder / "src"
    parts: dict[str, dict[str, list[str]]] = {}
    for file in src.rglob("*.rs"):
        place = file.relative_to(src)
        # Skip `src/bin/` and hidden files such as editors' backups, which cannot affect a cell's
        # output.
        if place.parts[0] == "bin" or any(name.startswith(".") for name in place.parts):
            continue
        own, included, _ = read_rust(text_of(file))
        part = f"{crate}/{place.parts[0]}" if place.parts[0] in GAMES else crate
        data = [digest(text_of(file.parent / name)) for name in included]
        parts.setdefault(part, {})[place.as_posix()] = [own, *data]
    return {part: digest(files) for part, files in parts.items()}


def types(folder: Path) -> dict[tuple[Path, str], str]:
    """The definition of each struct and enum in a crate, by its file and its name."""
    return {
        (file, name): definition
        for file in (folder / "src").rglob("*.rs")
        for definition, name in read_rust(text_of(file))[2]
    }


def other_games(cells: list[str]) -> set[str]:
    """The games that a notebook does not use. If it names neither game, it may use both."""
    words = {word for cell in cells for word in code.words(cell)}
    unnamed = {game for game, names in GAMES.items() if not names & words}
    return unnamed if unnamed != set(GAMES) else set()


@lru_cache(maxsize=1000)
def read_rust(source: str) -> tuple[str, list[str], list[tuple[str, str]]]:
    """Returns a Rust file's hash, the files that it includes, and its structs and enums."""
    tokens = " ".join(code.tokens(source))
    return digest(tokens), INCLUDED.findall(tokens), TYPE.findall(tokens)


def text_of(file: Path) -> str:
    """Returns a file's text, or "" if it is unreadable, which the compiler will report."""
    try:
        return file.read_text(encoding="utf-8", errors="surrogateescape")
    except OSError:
        return ""
