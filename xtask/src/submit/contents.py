"""Which files belong in the zip: those on the project's list, and those that a notebook names."""

from __future__ import annotations

import glob
import os
import re
from pathlib import Path

from proxy.record.code import tokens

PROJECT = Path(__file__).resolve().parents[3]

# With these come the pages and pictures that they link to, which is how `docs/` gets in.
FILES = [
    ".cargo/config.toml",
    "Cargo.lock",
    "Cargo.toml",
    "FONT-LICENSE",
    "LICENSE",
    "README.md",
    "boards/classic.csv",
    "environment.yml",
    "pyproject.toml",
    "rustfmt.toml",
]
# Folders of code, and the endings of what belongs there. With these come the files they include.
CODE = {
    "benches": [".rs", ".py"],
    "src": [".rs"],
    "tests": [".rs", ".py", ".zip"],
    "tests/notebooks/released": [".ipynb"],
    "xtask": [".rs", ".py", ".toml"],
    "xtask/requirements": [".txt"],
}
LINK = re.compile(r'(?:\]\(|src=")([^)#"]+)')
INCLUDE = re.compile(r'include_\w+!\(\s*"([^"]+)"')
STRING = re.compile(r'(?:r#*)?"(.*)"#*')


class Contents:
    def __init__(self) -> None:
        # Files by their place in the zip, each with where it is now.
        self.files: dict[str, str] = {}
        self.warnings: list[str] = []

    def add_project(self) -> None:
        wanted = [Path(name) for name in FILES]
        for folder, endings in CODE.items():
            places = [file.relative_to(PROJECT) for file in (PROJECT / folder).rglob("*")]
            wanted += [at for at in places if at.suffix in endings and not is_litter(at)]
        while wanted:
            place = Path(os.path.normpath(wanted.pop()))
            file = PROJECT / place
            is_new = os.path.isfile(file) and str(place) not in self.files
            # Notebooks come in by being handed in.
            if is_new and not place.is_relative_to("notebooks") and self.add(PROJECT, place, file):
                naming = LINK if file.suffix == ".md" else INCLUDE
                names = naming.findall(file.read_text(encoding="utf-8", errors="replace"))
                wanted += [place.parent / name for name in names]

    def add_notebook(self, folder: Path, cells: list[str], pictures: list[str]) -> Path:
        """Adds the files that a notebook needs, and returns its own folder in the zip."""
        # One from outside the project goes to `notebooks`, and only its own folder's files with it.
        root, home = folder, Path("notebooks")
        if folder.is_relative_to(PROJECT):
            root, home = PROJECT, folder.relative_to(PROJECT)
        for name in named_in_cells(folder, cells) + pictures:
            file = (folder / name).resolve()
            if Path(name).anchor and file.is_relative_to(root):
                name = os.path.relpath(file, folder)
            self.add(root, Path(os.path.normpath(home / name)), file)
        return home

    def add(self, root: Path, place: Path, file: Path) -> bool:
        """Takes a file unless it really lies outside `root`, or is hidden, as secrets are."""
        real = file.resolve()
        if not real.is_relative_to(root) or place.anchor or ".." in place.parts:
            why = "it lies outside the project. Copy it in if the grader needs it"
        elif is_litter(real.relative_to(root)):
            why = "it is hidden, a backup or a build's output"
        else:
            self.files[str(place)] = str(real)
            return True
        self.warnings.append(f"{place} is left out of the zip, since {why}.")
        return False


def is_litter(path: Path) -> bool:
    return path.as_posix() not in FILES and any(
        name.startswith(".") or name.endswith("~") or name in ("target", "__pycache__")
        for name in path.parts
    )


def named_in_cells(folder: Path, cells: list[str]) -> list[str]:
    """The files whose relative paths stand in quotes in a cell. In a file's name, `{…}` stands for
    anything, as in `format!("data/{year}.csv")`."""
    strings = [STRING.fullmatch(token) for cell in cells for token in tokens(cell)]
    names = []
    for path in (Path(found[1]) for found in strings if found and not Path(found[1]).anchor):
        # Without an ending of its own, it is more likely a sentence than a path.
        if "{" in path.name and re.search(r"\.\w+$", path.name):
            wildcard = re.sub(r"(\{[^}]*\})+", "*", glob.escape(path.name))
            fitting = glob.glob(os.path.join(glob.escape(str(folder / path.parent)), wildcard))
            names += [str(path.with_name(Path(file).name)) for file in fitting]
        else:
            names.append(str(path))
    return [name for name in names if os.path.isfile(folder / name)]
