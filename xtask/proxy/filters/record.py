"""Records what each cell's output depended on, so that `cargo submit` can tell if it is stale.

The record goes in the metadata of an extra output that has no data, which front ends save but do
not show. It is sent when the cell ends, since only then is it known which files the cell wrote.
"""

from __future__ import annotations

import time
from pathlib import Path

from proxy.chain import CellFilter
from proxy.filters.cell_queue import CANCEL
from proxy.filters.ending import CUT_SHORT
from proxy.messages import Message
from proxy.record import code, files, sources
from proxy.record.lineage import Lineage
from proxy.record.run import KEY, Run, digest
from proxy.rust import read


class Record(CellFilter):
    def __init__(self) -> None:
        self.lineage = Lineage()
        # The path of each crate that a cell has loaded with evcxr's `:dep` command, by crate name.
        self.crates: dict[str, str] = {}
        # The IDs of this kernel's first and latest cell runs. An ID is a start time in nanoseconds.
        self.first = self.latest = 0

    def from_front(self, message: Message) -> None:
        if message.kind == "input_reply" and message.content.get("value") != CANCEL:
            self.was_answered = True
        super().from_front(message)

    def begin(self, cell: Message) -> None:
        # The time serves as a unique ID for this run, so add 1 if the clock has not advanced since
        # the last run, as can happen on Windows.
        self.latest = max(time.time_ns(), self.latest + 1)
        self.first = self.first or self.latest
        self.effects = self.lineage.effects(cell.code, str(self.latest))
        self.files_before = files.states(self.effects.reached)
        self.sources = self.sources_behind(cell)
        self.was_answered = False
        self.to_kernel(cell)

    def sources_behind(self, cell: Message) -> dict[str, str]:
        parts: dict[str, str] = {}
        # A cell with only functions and `use` lines needs no hash of the library's source. evcxr
        # compiles those again with every later cell, so they never go out of date.
        if read(cell.code).runs_anything():
            for crate, path in (self.crates | sources.crates(cell.code)).items():
                parts |= sources.digests(crate, Path(path))
        return parts

    def end(self, cell: Message, reply: Message) -> None:
        # A cell that a panic or a `?` ended early may still have changed a `mut` variable.
        has_started = reply.content["status"] == "ok" or CUT_SHORT in reply.content
        if has_started:
            self.lineage.apply(self.effects)
            self.crates |= sources.crates(cell.code)
        if code.tokens(cell.code):
            record = self.record(cell, has_started)._asdict()
            self.to_front(cell.output("display_data", data={}, metadata={KEY: record}))
        self.to_front(reply)

    def record(self, cell: Message, has_started: bool) -> Run:
        files_read, files_written = files.read_and_written(self.effects.reached, self.files_before)
        return Run(
            identity=str(self.latest),
            kernel=str(self.first),
            code=digest(code.tokens(cell.code)),
            uses=self.effects.uses,
            sets={name: each.run for name, each in self.effects.sets.items() if has_started},
            read=files_read,
            wrote=files_written,
            sources=self.sources,
            answered=self.was_answered,
        )
