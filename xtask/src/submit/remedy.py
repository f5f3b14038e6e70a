"""Works out the fewest cells to run to bring a notebook up to date, and says how to run them.

It assumes that the running kernel still holds the variables that the saved cells set. That may be
false after a restart or a deleted cell, so the advice always ends by offering Restart and Run All.
"""

from __future__ import annotations

import re

from cells import Cell
from proxy.record.lineage import IMPORT

RESTART = "Run > Restart Kernel and Run All Cells"
BELOW = "Run > Run Selected Cell and All Below"
# The advice lists up to this many cells to run. For more, it prefers a menu command that runs them.
FEW = 2
SET_UP_LINE = re.compile(r"^\s*(:dep|use)\s", re.M)


class Planner:
    def __init__(self, cells: list[Cell]) -> None:
        self.cells = cells
        runs = sorted(cell.run for cell in cells if cell.run)
        kernel = runs[-1].kernel if runs else None
        # For each variable, function or type in the most recent kernel, the ID of the cell run that
        # last set it.
        self.in_kernel: dict[str, str] = {}
        for run in runs:
            if run.kernel == kernel:
                self.in_kernel |= run.uses | run.sets
        # Cells with `:dep` or `use` lines that this kernel has not run. Any cell may need them.
        self.set_up = {
            cell
            for cell in cells
            if SET_UP_LINE.search(cell.source) and not (cell.run and cell.run.kernel == kernel)
        }
        # The files that cells write. Code that has not run yet may write any file that it names.
        self.written: set[str] = set()
        for cell in cells:
            self.written.update(cell.wrote, cell.paths if cell.is_edited or not cell.run else [])

    def complete(self, plan: set[Cell]) -> set[Cell] | None:
        """Adds the cells that must run along with `plan`. Gives None if only a restart will do."""
        while True:
            needed = self.needed_above(plan)
            if needed is None:
                return None
            larger = self.with_dependents(plan | needed)
            if larger == plan:
                return plan
            plan = larger

    def needed_above(self, plan: set[Cell]) -> set[Cell] | None:
        """Returns the cells that must run first to give the cells in `plan` the right values."""
        held, needed = dict(self.in_kernel), set()
        for cell in (cell for cell in self.cells if cell in plan):
            if self.has_leftover(cell, held):
                return None
            needed |= {other for other in self.set_up if other.number < cell.number}
            for name, setter in cell.setters.items():
                wanted = cell.effects.uses[name]
                if setter.run and setter not in plan and not cell.is_import(name):
                    wanted = setter.run.sets.get(name, "")
                if held.get(name, "") != wanted:
                    needed.add(setter)
            held |= {name: definition.run for name, definition in cell.effects.sets.items()}
        return needed

    def with_dependents(self, plan: set[Cell]) -> set[Cell]:
        """Adds the cells that running `plan` would make stale."""
        # If one cell writes a file that other cells use, running any of them means running them
        # all.
        shared = {file for cell in plan for file in self.files_of(cell)}
        larger = set(plan)
        for cell in self.cells:
            setters = {by for name, by in cell.setters.items() if not cell.is_import(name)}
            if setters & larger or self.files_of(cell) & shared:
                larger.add(cell)
        return larger

    def files_of(self, cell: Cell) -> set[str]:
        return {*cell.paths, *cell.read, *cell.wrote} & self.written

    def has_leftover(self, cell: Cell, held: dict[str, str]) -> bool:
        """Whether the cell would get a name from the kernel that no cell above it sets."""
        names = cell.effects.reached.union(cell.run.uses if cell.run and not cell.is_edited else [])
        own_items = {name for name in cell.effects.sets if not name.startswith("let ")}
        unset = (names - own_items - cell.setters.keys()) & held.keys()
        # A name imported by a `use` line further down is allowed, since a `use …::*` above may
        # import it too.
        set_anywhere = {name for other in self.cells for name in other.effects.sets}
        return any(not held[name].startswith(IMPORT) or name not in set_anywhere for name in unset)


def remedy(cells: list[Cell], stale: set[Cell]) -> tuple[str, int]:
    """Returns advice on which cells to run again, and the number of the first such cell."""
    planner = Planner(cells)
    fewest = planner.complete(stale)
    if fewest is None or len(fewest) == len(cells) > FEW:
        return f"Choose {RESTART}, then save.", min(cell.number for cell in fewest or stale)
    steps = (len(fewest) > FEW and run_below(planner, fewest)) or one_by_one(fewest)
    advice = f"{steps}, then save. If that is not enough, as after a restart, choose {RESTART}."
    return advice, min(cell.number for cell in fewest)


def run_below(planner: Planner, fewest: set[Cell]) -> str | None:
    """Advises running from one cell down, or returns None if that needlessly replays a game."""
    cells = planner.cells
    games = {cell for cell in cells if cell.run and cell.run.answered} - fewest
    for start in (index for index, cell in enumerate(cells) if cell in fewest):
        plan = planner.complete(fewest.union(cells[start:]))
        if plan and not plan & games:
            while start > 0 and cells[start - 1] in plan:
                start -= 1
            first = plan.intersection(cells[:start])
            select = f"{one_by_one(first)}, then select" if first else "Select"
            return f"{select} cell {cells[start].number} and choose {BELOW}"
    return None


def one_by_one(cells: set[Cell]) -> str:
    *others, last = map(str, sorted(cell.number for cell in cells))
    return (
        f"Run cells {', '.join(others)} and {last} in that order" if others else f"Run cell {last}"
    )
