"""Reads a saved notebook's code cells: what each used when it ran, and would use in a Run All."""

from __future__ import annotations

from typing import Any

from proxy.record import code, files
from proxy.record.lineage import IMPORT, Effects, Lineage
from proxy.record.run import Run, digest


class Cell:
    def __init__(self, number: int, saved: dict[str, Any], lineage: Lineage) -> None:
        # The cell's position in the notebook. Markdown cells count too, as in JupyterLab's status
        # bar.
        self.number = number
        self.source = "".join(saved.get("source", ""))
        self.was_run = saved.get("execution_count") is not None
        self.run = Run.of(saved)
        self.is_edited = bool(self.run and self.run.code != digest(code.tokens(self.source)))
        # The names that the cell would use and set in a top-to-bottom run. No cell really runs
        # here, so its number serves as the ID of its run.
        self.effects: Effects = lineage.effects(self.source, str(number))
        # For each name that the cell uses, the last cell above it that sets the name.
        self.setters: dict[str, Cell] = {}
        # The existing files that the cell names in strings, as a map from `files.key(path)` to
        # path.
        reached = self.effects.reached
        self.paths = files.named(reached, "file") | files.named(reached, "saved")
        self.read = self.run.read if self.run else {}
        self.wrote = self.run.wrote if self.run else {}

    def is_import(self, name: str) -> bool:
        """Whether the cell gets this name from a `use` line above it."""
        return self.effects.uses.get(name, "").startswith(IMPORT)


def code_cells(notebook: dict[str, Any]) -> list[Cell]:
    """Returns the notebook's code cells, except empty ones that have no recorded run."""
    cells, lineage = [], Lineage()
    setters: dict[str, Cell] = {}
    for number, saved in enumerate(notebook["cells"], 1):
        if saved.get("cell_type") == "code":
            cell = Cell(number, saved, lineage)
            cell.setters = {name: setters[name] for name in cell.effects.uses}
            setters |= dict.fromkeys(cell.effects.sets, cell)
            lineage.apply(cell.effects)
            if cell.run or code.tokens(cell.source):
                cells.append(cell)
    return cells
