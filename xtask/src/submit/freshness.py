"""Finds a notebook's first stale cell from the kernel's records, and runs nothing.

A cell's saved output is fresh if it came from the code now in that cell, after the cells above it
as they now read, on src/ as it now is.

Runs in the notebook's folder, and reads the notebook on stdin. Writes JSON: a `cell` and `why` it
is stale, or why the notebook is `unchecked`, or neither.
"""

from __future__ import annotations

import json
import sys
from pathlib import Path
from typing import Any, NamedTuple

from contents import PROJECT
from proxy.record import code, sources
from proxy.record.run import MOST_CELLS, Run, digest


class Cell(NamedTuple):
    number: int
    source: str
    code: str
    run: Run | None


def code_cells(notebook: dict[str, Any]) -> list[Cell]:
    """Leaves out those that have neither code nor a record."""
    cells = []
    for number, cell in enumerate(notebook["cells"], 1):
        if cell.get("cell_type") == "code":
            source, run = "".join(cell.get("source", "")), Run.of(cell)
            if (tokens := code.tokens(source)) or run:
                cells.append(Cell(number, source, digest(tokens), run))
    return cells


def crate_folders(cells: list[Cell]) -> dict[str, Path]:
    """Where the crates are that the cells load by path."""
    paths = sources.crates("\n".join(cell.source for cell in cells))
    folders = {crate: Path(path) for crate, path in paths.items()}
    # A notebook that was moved out of its project still means that project.
    if "parlor" in folders and not is_crate(folders["parlor"]):
        folders["parlor"] = PROJECT
    return folders


def is_crate(folder: Path) -> bool:
    return (folder / "Cargo.toml").exists()


class Judge:
    """Is given the cells from the top down, and keeps track of what Run All would do."""

    def __init__(self, cells: list[Cell]) -> None:
        self.runs = [cell.run for cell in cells if cell.run]
        self.other_games = sources.other_games([cell.source for cell in cells])
        self.codes = {cell.code for cell in cells}
        self.sources: dict[str, str] = {}
        self.lost_crates: set[str] = set()
        for crate, folder in crate_folders(cells).items():
            self.sources |= sources.digests(crate, folder)
            if not is_crate(folder):
                self.lost_crates.add(crate)
        self.above: list[Cell] = []
        # For each name that the cells above set, the version of the last run that did.
        self.versions: dict[str, str] = {}

    def why_stale(self, cell: Cell) -> str | None:
        run = cell.run
        if run is None:
            return "its output was cleared, or comes from another kernel than the other cells'"
        if run.code != cell.code:
            return "its code has changed since it ran"
        for above in self.above:
            if not self.ran_before(above, run):
                return f"it has not run after cell {above.number} as that now reads"
        for name, version in sorted(run.uses.items()):
            if self.versions.get(name) != version:
                return f"it ran with another `{name}` than the cells above it now give"

        for part, then in sorted(run.sources.items()):
            crate, _, game = part.partition("/")
            counts = crate not in self.lost_crates and game not in self.other_games
            if counts and self.sources.get(part) != then:
                return f"it comes from other code than is now in src/{game}"

        self.above.append(cell)
        self.versions |= dict.fromkeys(code.names_set(cell.source), run.version)
        return None

    def ran_before(self, above: Cell, run: Run) -> bool:
        after = set(run.after.split())
        if above.code in after:
            return True
        # After a restart, a cell may be run again without those that it has nothing to do with.
        # Any code that ran and is gone from the notebook may have been another version of them.
        if after - self.codes or code.words(above.source) & run.uses.keys():
            return False
        earlier = [other for other in self.runs if other.kernel < run.kernel]
        return any(above.code in [other.code, *other.after.split()] for other in earlier)


def check(notebook: dict[str, Any]) -> dict[str, object]:
    cells = code_cells(notebook)
    if cells and not any(cell.run for cell in cells):
        return {"unchecked": "it was run by an earlier release or another kernel"}
    if len(cells) > MOST_CELLS:
        return {"unchecked": f"it has over {MOST_CELLS} code cells"}
    judge = Judge(cells)
    for cell in cells:
        if why := judge.why_stale(cell):
            return {"cell": cell.number, "why": why}
    if judge.lost_crates:
        return {"unchecked": "a crate that it loads is not where its `:dep` line says"}
    return {}


if __name__ == "__main__":
    json.dump(check(json.load(sys.stdin)), sys.stdout)
