"""Saves with each cell's output what it came from, so that `cargo submit` can tell if it is stale.

The record goes in the metadata of the cell's value. A cell without a value gets an output with no
data for it, which front ends save but do not show.
"""

from __future__ import annotations

import time
from pathlib import Path

from proxy.chain import CellFilter
from proxy.messages import Json, Message
from proxy.record import code, sources
from proxy.record.run import KEY, MOST_CELLS, Run, digest
from proxy.rust import read

# In place of a digest, where a cell and its variables come from different states of the source.
MIXED = "mixed"


class Record(CellFilter):
    # Of the cell that is running.
    run: Run

    def __init__(self) -> None:
        self.started = time.time_ns() // 1_000_000
        # The code that each cell last ran, oldest first, by the front end's name for the cell.
        self.cells: dict[str, str] = {}
        # The run that last set each variable, function or type.
        self.origins: dict[str, Run] = {}
        self.crates: dict[str, str] = {}

    def from_front(self, message: Message) -> None:
        if message.kind == "input_reply" and self.cell:
            self.run = self.run._replace(answered=True)
        super().from_front(message)

    def begin(self, cell: Message) -> None:
        used = {
            name: self.origins[name] for name in self.origins.keys() & code.names_used(cell.code)
        }
        self.run = Run(
            code=digest(code.tokens(cell.code)),
            kernel=self.started,
            after=" ".join(self.cells.values()),
            uses={name: origin.version for name, origin in used.items()},
            sources=self.sources_behind(cell, list(used.values())),
        )
        self.is_sent = False
        self.to_kernel(cell)

    def sources_behind(self, cell: Message, origins: list[Run]) -> dict[str, str]:
        # Functions and `use` lines are compiled anew with each cell, so they never go stale.
        if not read(cell.code).runs_anything():
            return {}
        parts: dict[str, str] = {}
        for crate, path in (self.crates | sources.crates(cell.code)).items():
            parts |= sources.digests(crate, Path(path))
        for origin in origins:
            for part, earlier in origin.sources.items():
                if parts.get(part) != earlier:
                    parts[part] = MIXED
        return parts

    def output(self, cell: Message, message: Message) -> None:
        if message.kind == "execute_result":
            message = message.but(metadata=message.content.get("metadata", {}) | self.metadata())
            self.is_sent = True
        self.to_front(message)

    def end(self, cell: Message, reply: Message) -> None:
        if reply.content["status"] == "ok" and code.tokens(cell.code):
            self.remember(cell)
            if not self.is_sent:
                self.to_front(cell.output("display_data", data={}, metadata=self.metadata()))
        self.to_front(reply)

    def metadata(self) -> Json:
        return {KEY: self.run._asdict()}

    def remember(self, cell: Message) -> None:
        # JupyterLab and VS Code name the cell, so its new code takes the place of its old.
        name = str(cell.metadata.get("cellId") or self.run.code)
        self.cells.pop(name, None)
        self.cells[name] = self.run.code
        if len(self.cells) > MOST_CELLS:
            del self.cells[next(iter(self.cells))]
        self.origins |= dict.fromkeys(code.names_set(cell.code), self.run)
        self.crates |= sources.crates(cell.code)
