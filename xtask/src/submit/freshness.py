"""Finds a notebook's out-of-date outputs from metadata that the kernel saved, running no cell.

An output is up to date if its cell's code and src/ are unchanged, and every variable, function and
type that the cell used came from the same run of an earlier cell that the notebook now shows.

The script runs in the notebook's folder and reads the notebook on stdin. It writes JSON: each
`stale` cell with the reason, a `remedy` with the cell at which it is to `start`, and why the
notebook is `unchecked` if it is.
"""

from __future__ import annotations

import json
import os
import sys
from pathlib import Path
from typing import Any

from cells import Cell, code_cells
from proxy.record import files, sources
from proxy.record.lineage import IMPORT
from proxy.record.run import Run
from remedy import remedy


def crate_folders(cells: list[Cell]) -> dict[str, Path]:
    """The folders of the crates that the cells load by path."""
    paths = sources.crates("\n".join(cell.source for cell in cells))
    folders = {crate: Path(path) for crate, path in paths.items()}
    # If the notebook was moved, its `:dep` path no longer leads to parlor, so use this project.
    if "parlor" in folders and not is_crate(folders["parlor"]):
        folders["parlor"] = Path(os.environ["PARLOR_PROJECT"])
    return folders


def is_crate(folder: Path) -> bool:
    return (folder / "Cargo.toml").exists()


class Judge:
    def __init__(self, cells: list[Cell]) -> None:
        self.cells = cells
        self.other_games = sources.other_games([cell.source for cell in cells])
        self.sources: dict[str, str] = {}
        self.lost_crates: set[str] = set()
        for crate, folder in crate_folders(cells).items():
            self.sources |= sources.digests(crate, folder)
            if not is_crate(folder):
                self.lost_crates.add(crate)
        # The reason why each stale cell is out of date. Cells are judged from the top down, since a
        # cell that depends on a stale cell is stale too.
        self.stale: dict[Cell, str] = {}
        for cell in cells:
            if why := self.why_stale(cell):
                self.stale[cell] = why

    def why_stale(self, cell: Cell) -> str | None:
        run = cell.run
        if run is None:
            no_record = "its output was cleared, or comes from an earlier release or another kernel"
            return no_record if cell.was_run else None
        if cell.is_edited:
            return "its code has changed since it ran"
        for part, then in sorted(run.sources.items()):
            crate, _, game = part.partition("/")
            counts = crate not in self.lost_crates and game not in self.other_games
            if counts and self.sources.get(part) != then:
                return f"the code in src/{game} has changed since it ran"
        reasons = [self.why_other_run(cell, run, name) for name in sorted(run.uses | cell.setters)]
        reasons += [self.why_other_file(cell, file) for file in sorted(run.read)]
        return next(filter(None, reasons), None)

    def why_other_run(self, cell: Cell, run: Run, name: str) -> str | None:
        """Returns why the cell is stale, if it got `name` from a run other than the saved one."""
        used, setter = run.uses.get(name, ""), cell.setters.get(name)
        shown = "an `impl` block" if name.startswith("impl ") else f"`{name.partition(' ')[2]}`"
        is_imported_below = any(name in other.effects.sets for other in self.cells)
        if setter is None and used.startswith(IMPORT) and is_imported_below:
            # The name came from a `use` line further down. A `use …::*` above might import it too,
            # which cannot be known, so do not call the cell stale.
            return None
        if setter and cell.is_import(name):
            is_same = used in ("", cell.effects.uses[name])
            return None if is_same else f"it ran before cell {setter.number} imported {shown}"
        if setter and (setter.run is None or setter in self.stale):
            return f"it uses {shown} from cell {setter.number}, which is out of date"
        if setter and setter.run:
            # The output is up to date if the name came from the saved run of the cell that sets it.
            # If that cell did not compile, it set nothing, and the default "" stands for that.
            if setter.run.sets.get(name, "") == used:
                return None
            verb = "may change" if name in setter.setters else "sets"
            if setter.run.identity > run.identity:
                return f"cell {setter.number}, which {verb} {shown}, ran again after this one"
            if not used:
                return f"it ran without the {shown} of cell {setter.number}"
        for other in self.cells:
            if other.run and other.run.identity == used:
                why = f"it used {shown} from cell {other.number}, which is"
                if other.number < cell.number:
                    return f"{why} not the last cell above it to set that"
                return f"{why} below it" if setter else f"{why} below it. Move it below that cell"
        if name in cell.effects.sets and setter:
            return f"an earlier run of this cell, or of another, may have changed {shown}"
        return f"it used {shown} from a cell that has since been changed or deleted"

    def why_other_file(self, cell: Cell, file: str) -> str | None:
        """Returns why the cell is stale, if a file that it read would differ in a new Run All."""
        path = cell.paths.get(file)
        shown = f'"{path}"' if path else "a file that it read"
        writers = [other for other in self.cells if file in other.wrote]
        above = [other for other in writers if other.number < cell.number]
        if above and above[-1] in self.stale:
            return f"it reads {shown} from cell {above[-1].number}, which is out of date"
        if above and above[-1].wrote[file] != cell.read[file]:
            return f"{shown} was not as cell {above[-1].number} now writes it"
        if writers and not above:
            # A cell has overwritten the file, so its original contents are unknown. Check only that
            # all the cells up to that one read the same contents.
            readers = self.cells[: self.cells.index(writers[0]) + 1]
            if len({reader.read[file] for reader in readers if file in reader.read}) > 1:
                return f"{shown} changed between this cell's run and another's"
        if not writers or writers[-1].number <= cell.number:
            now = files.state(path).contents if path else files.REMOVED
            if now != cell.wrote.get(file, cell.read[file]):
                return f"{shown} has changed since it ran" if path else f"{shown} is gone"
        return None


def check(notebook: dict[str, Any]) -> dict[str, Any]:
    cells = code_cells(notebook)
    if any(cell.was_run for cell in cells) and not any(cell.run for cell in cells):
        return {"unchecked": "it was run by an earlier release or another kernel"}
    judge = Judge(cells)
    found: dict[str, Any] = {}
    found["stale"] = [{"cell": cell.number, "why": why} for cell, why in judge.stale.items()]
    if to_run := {cell for cell in cells if cell in judge.stale or not cell.run}:
        found["remedy"], found["start"] = remedy(cells, to_run)
    if judge.lost_crates:
        found["unchecked"] = "a crate that it loads is not where its `:dep` line says"
    return found


if __name__ == "__main__":
    json.dump(check(json.load(sys.stdin)), sys.stdout)
