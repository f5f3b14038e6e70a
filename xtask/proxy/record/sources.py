"""Digests of the source code of the crates that a notebook loads by path, such as `parlor`.

Each game's folder has a digest of its own, so that work on one game leaves the other's notebook
fresh. Line ends, dates and the project's place change no digest. Comments and layout count only in
files that the crate includes as text, such as those in `game/`, which a notebook shows.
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
# `:dep name = { path = "…" }`, or `:dep ../folder`.
DEPENDENCY = re.compile(
    r"""^ *:dep +(?:([\w-]+) *=.*\bpath *= *["']([^"']+)["']|([./]\S*))""", re.M
)
INCLUDED = re.compile(r'\binclude\w* ! \( "([^"]+)"')


def crates(cell: str) -> dict[str, str]:
    """The paths that a cell's `:dep` lines give, by the crate's name."""
    return {name or "crate": path or short for name, path, short in DEPENDENCY.findall(cell)}


def digests(crate: str, folder: Path) -> dict[str, str]:
    """A crate's digests. The key is `crate/game` for a game's folder, and `crate` for the rest."""
    src = folder / "src"
    parts: dict[str, dict[str, list[str]]] = {}
    for file in src.rglob("*.rs"):
        place = file.relative_to(src)
        # No cell runs the terminal program, or an editor's hidden copy of a file.
        if place.parts[0] == "bin" or any(name.startswith(".") for name in place.parts):
            continue
        own, included = read_rust(text_of(file))
        part = f"{crate}/{place.parts[0]}" if place.parts[0] in GAMES else crate
        data = [digest(text_of(file.parent / name)) for name in included]
        parts.setdefault(part, {})[place.as_posix()] = [own, *data]
    return {part: digest(files) for part, files in parts.items()}


def other_games(cells: list[str]) -> set[str]:
    """The games that a notebook does not use. If it names neither game, it may use both."""
    words = {word for cell in cells for word in code.words(cell)}
    unnamed = {game for game, names in GAMES.items() if not names & words}
    return unnamed if unnamed != set(GAMES) else set()


@lru_cache(maxsize=1000)
def read_rust(source: str) -> tuple[str, list[str]]:
    """A file's digest, and the files that it includes. Cached, since every cell asks."""
    tokens = " ".join(code.tokens(source))
    return digest(tokens), INCLUDED.findall(tokens)


def text_of(file: Path) -> str:
    """A file that cannot be read counts as empty. The compiler will say what is wrong with it."""
    try:
        return file.read_text(encoding="utf-8", errors="surrogateescape")
    except OSError:
        return ""
