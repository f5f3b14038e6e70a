"""Turns the compiler's warnings off.

evcxr shows no warnings for a cell that compiles. When a cell fails to compile, it shows the
warnings of all earlier cells as errors, sometimes in place of the real error. So we add
`#![allow(warnings)]` to the first cell, and evcxr keeps that attribute for all later cells.
"""

from __future__ import annotations

import re

from proxy import rust
from proxy.chain import CellFilter
from proxy.filters.compile_errors import without_colours
from proxy.messages import Message

ATTRIBUTE = "#![allow(warnings)]\n"
LINE_NUMBER = re.compile(r"^ *(\d+) │")


class Warnings(CellFilter):
    are_off = False

    def begin(self, cell: Message) -> None:
        at = rust.start_of_rust(cell.code)
        commands, code = cell.code[:at], cell.code[at:]
        self.are_off &= ":clear" not in commands
        self.is_changed = not self.are_off and bool(rust.read(cell.code).statements)
        self.to_kernel(cell.but(code=commands + ATTRIBUTE + code) if self.is_changed else cell)

    def evcxr_restarted(self) -> None:
        self.are_off = False

    def output(self, cell: Message, message: Message) -> None:
        if message.kind == "error" and self.is_changed:
            lines = [LINE_NUMBER.sub(one_less, line) for line in without_colours(message)]
            message = message.but(traceback=lines)
        self.to_front(message)

    def end(self, cell: Message, reply: Message) -> None:
        self.are_off |= self.is_changed and reply.content["status"] != "error"
        self.to_front(reply)


def one_less(found: re.Match[str]) -> str:
    """Lowers a line number in an error by one, to undo the added `#![allow(warnings)]` line."""
    return f"{found.string[: found.start(1)]}{int(found[1]) - 1:{len(found[1])}} │"
