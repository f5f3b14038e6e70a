"""Chooses the files for the hand-in's zip: the project's own, and those that a notebook names."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import Any

from cells import Cell, code_cells
from proxy.record import code, files

PROJECT = Path(os.environ.get("PARLOR_PROJECT", "")).resolve()

# The individual files that go into the zip. `cargo starter` reads `project_files.txt` too. The
# pages and pictures that the README links to are added later, which brings in `docs/`.
FILES = [
    *(Path(__file__).parents[1] / "project_files.txt").read_text(encoding="utf-8").split(),
    "README.md",
    "pyproject.toml",
]
# The folders of code, each with the extensions that are taken from it. Files that the code
# includes, as with `include_str!`, are added too.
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


class Contents:
    def __init__(self) -> None:
        # For each path in the zip, the path of the file on this computer.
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
            # A notebook is only added when it is handed in, even if the README links to it.
            if is_new and not place.is_relative_to("notebooks") and self.add(PROJECT, place, file):
                naming = LINK if file.suffix == ".md" else INCLUDE
                names = naming.findall(file.read_text(encoding="utf-8", errors="replace"))
                wanted += [place.parent / name for name in names]

    def add_notebook(self, folder: Path, notebook: dict[str, Any], pictures: list[str]) -> Path:
        """Adds the files that a notebook needs, and returns its own folder in the zip."""
        # A notebook from outside the project goes into the zip's `notebooks/` folder, and only
        # files from the notebook's own folder may be added with it.
        root, home = folder, Path("notebooks")
        if folder.is_relative_to(PROJECT):
            root, home = PROJECT, folder.relative_to(PROJECT)
        os.chdir(folder)
        for name in self.files_of_cells(code_cells(notebook)) + pictures:
            file = (folder / name).resolve()
            if Path(name).anchor and file.is_relative_to(root):
                name = os.path.relpath(file, folder)
            self.add(root, Path(os.path.normpath(home / name)), file)
        return home

    def files_of_cells(self, cells: list[Cell]) -> list[str]:
        """Lists the files that cells name in full, or wrote under a name such as `out{n}.csv`."""
        written = {file: contents for cell in cells for file, contents in cell.wrote.items()}
        wanted, unsure = set(), set()
        for cell in cells:
            for literal in (text for _, text in code.literals(cell.source)):
                for path in files.matching(literal):
                    is_own = written.get(files.key(path)) == files.state(path).contents
                    if is_own or not files.is_pattern(literal):
                        wanted.add(path)
                    elif files.key(path) in cell.read:
                        unsure.add(path)
        if left_out := sorted(unsure - wanted):
            self.warnings.append(
                f"A cell may read {', '.join(left_out)}, but no cell has the full name in quotes. "
                "Such files are left out of the zip, so write out the name if the grader needs one."
            )
        return sorted(path for path in wanted if not Path(path).anchor)

    def add(self, root: Path, place: Path, file: Path) -> bool:
        """Adds a file to the zip, unless it lies outside `root` or is hidden and may be secret."""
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
