"""Compile errors that suit every theme, and that quote only the cell."""

from __future__ import annotations

import re

from proxy import rust
from proxy.chain import CellFilter
from proxy.messages import Message

# evcxr chooses its colours for a white page.
COLOUR = re.compile(r"\x1b\[[\d;]*m")
# It numbers the cells in its own way, and always names their first line.
LOCATION = re.compile(r"─?\[ ?command_\d+:\d+:\d+ ?\]")


class CompileErrors(CellFilter):
    def output(self, cell: Message, message: Message) -> None:
        if message.kind != "error":
            self.to_front(message)
        elif rust.read(cell.code).unpaired is None:
            lines = [LOCATION.sub("─", line) for line in without_colours(message)]
            self.to_front(message.but(traceback=lines))

    def end(self, cell: Message, reply: Message) -> None:
        # The compiler would match it with a bracket of the code that evcxr puts around the cell.
        at = rust.read(cell.code).unpaired
        if at is not None and reply.content["status"] == "error":
            self.to_front(point_at_bracket(cell, at))
        self.to_front(reply)


def without_colours(error: Message) -> list[str]:
    return [COLOUR.sub("", line) for line in error.content["traceback"]]


def point_at_bracket(cell: Message, at: int) -> Message:
    *above, before = cell.code[:at].split("\n")
    line, bracket = cell.code.split("\n")[len(above)], cell.code[at]
    fault = "is never closed" if bracket in rust.CLOSER else "closes nothing"
    summary = f"The `{bracket}` on line {len(above) + 1} {fault}."
    pointer = re.sub(r"[^\t]", " ", before) + "^"
    return cell.error("Error", summary, f"{summary}\n    {line}\n    {pointer}")
