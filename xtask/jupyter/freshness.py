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

from proxy.record import code, sources
from proxy.record.run import MOST_CELLS, Run, digest

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"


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


def sources_now(cells: list[Cell]) -> dict[str, str]:
    digests: dict[str, str] = {}
    for cell in cells:
        for crate, path in sources.crates(cell.source).items():
            # A notebook that was moved out of the project still means the project's crate.
            folder = Path(path) if Path(path, "Cargo.toml").exists() else NOTEBOOKS / path
            digests |= sources.digests(crate, folder)
    return digests


class Judge:
    """Is given the cells from the top down, and keeps track of what Run All would do."""

    def __init__(self, cells: list[Cell]) -> None:
        self.runs = [cell.run for cell in cells if cell.run]
        self.other_games = sources.other_games([cell.source for cell in cells])
        self.above: list[Cell] = []
        self.versions: dict[str, str] = {}
        self.sources = sources_now(cells)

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
            game = part.partition("/")[2]
            if game not in self.other_games and self.sources.get(part) != then:
                return f"it comes from other code than is now in src/{game}"

        self.above.append(cell)
        self.versions |= dict.fromkeys(code.names_set(cell.source), run.version)
        return None

    def ran_before(self, above: Cell, run: Run) -> bool:
        if above.code in run.after:
            return True
        # After a restart, one cell may be run again without those that it has nothing to do with.
        earlier = [other for other in self.runs if other.kernel < run.kernel]
        ran_earlier = any(
            above.code == other.code or above.code in other.after for other in earlier
        )
        return ran_earlier and not code.words(above.source) & run.uses.keys()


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
    return {}


if __name__ == "__main__":
    json.dump(check(json.load(sys.stdin)), sys.stdout)
