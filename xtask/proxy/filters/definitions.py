"""Keeps a notebook's dependencies, imports, functions and types when an interrupt restarts evcxr.

These definitions are collected from the cells that compiled, and are sent to the new evcxr ahead of
the next cell.
"""

from __future__ import annotations

import re

from proxy import rust
from proxy.chain import CellFilter
from proxy.filters.ending import CUT_SHORT
from proxy.messages import Message

# The evcxr commands that change a setting for all later cells.
SETTING = re.compile(r" *:(dep|opt|offline|build_env|env|toolchain|linker|e?fmt) ")
NOT_RESTORED = (
    "The functions and types from before the interrupt did not compile again, and are gone too.\n"
    "Choose Run ▸ Run All Cells."
)


class Definitions(CellFilter):
    def __init__(self) -> None:
        self.settings: list[str] = []
        self.items: list[str] = []
        self.must_restore = self.is_restoring = self.was_interrupted = False

    def evcxr_restarted(self) -> None:
        self.must_restore = bool(self.settings or self.items)

    def begin(self, cell: Message) -> None:
        self.is_restoring, self.was_interrupted = self.must_restore, False
        if self.is_restoring:
            self.to_kernel(cell.but(code="\n".join(self.settings + self.items)))
        else:
            self.to_kernel(cell)

    def output(self, cell: Message, message: Message) -> None:
        self.was_interrupted |= message.content.get("ename") == "Interrupted"
        if self.was_interrupted or not self.is_restoring:
            self.to_front(message)

    def end(self, cell: Message, reply: Message) -> None:
        has_compiled = reply.content["status"] == "ok" or CUT_SHORT in reply.content
        if self.is_restoring and not self.was_interrupted:
            self.must_restore = False
            if not has_compiled:
                self.settings, self.items = [], []
                self.to_front(cell.note(NOT_RESTORED))
            self.from_front(cell)
            return
        if has_compiled:
            self.collect(cell.code)
        self.to_front(reply)

    def collect(self, source: str) -> None:
        for command in source[: rust.start_of_rust(source)].splitlines():
            if command.strip() == ":clear":
                self.items = []
            elif SETTING.match(command):
                self.settings.append(command)
        # An item that was defined twice can be sent twice, because evcxr keeps only the later one.
        self.items += [source[each.span] for each in rust.read(source).statements if each.keyword]
