"""Makes compile errors readable in every theme, and points at a bracket or quote left open."""

from __future__ import annotations

import re

from proxy import rust
from proxy.chain import CellFilter
from proxy.messages import Message

# evcxr's colours are unreadable on a dark page, so they are removed.
COLOUR = re.compile(r"\x1b\[[\d;]*m")
# evcxr's heading for a quoted cell misleads: its cell number is not the notebook's, and its line
# number is always 1.
LOCATION = re.compile(r"─?\[ ?command_\d+:\d+:\d+ ?\]")


class CompileErrors(CellFilter):
    def output(self, cell: Message, message: Message) -> None:
        if message.kind != "error":
            self.to_front(message)
        elif "unterminated double quote string" in message.content["evalue"]:
            self.to_front(point_at_string(cell) or message)
        elif rust.read(cell.code).unpaired is None:
            lines = [LOCATION.sub("─", line) for line in without_colours(message)]
            self.to_front(message.but(traceback=lines))

    def end(self, cell: Message, reply: Message) -> None:
        # rustc's errors for an unpaired bracket are confusing, because it pairs that bracket with
        # one in the code that evcxr puts around the cell. So show a simpler error in their place.
        at = rust.read(cell.code).unpaired
        if at is not None and reply.content["status"] == "error":
            bracket = cell.code[at]
            fault = "is never closed" if bracket in rust.CLOSER else "closes nothing"
            summary = f"The `{bracket}` on line {line_number(cell, at)} {fault}."
            self.to_front(point_at(cell, at, summary))
        self.to_front(reply)


def without_colours(error: Message) -> list[str]:
    return [COLOUR.sub("", line) for line in error.content["traceback"]]


def point_at_string(cell: Message) -> Message | None:
    """Returns an error that points at an unclosed string, or None if it is not in this cell."""
    # `bare` is the code up to the start of an unclosed string, or all of the code if there is none.
    bare = rust.read(cell.code).bare
    if len(bare) == len(cell.code):
        return None
    # A string without a closing quote usually runs on to the next string's opening quote. So blame
    # the first string that spans several lines, if there is one.
    strings = re.finditer('"+', bare)
    at = next((it.start() for it in strings if "\n" in cell.code[slice(*it.span())]), len(bare))
    line = line_number(cell, at)
    return point_at(cell, at, f'A `"` is missing. The string on line {line} does not end there.')


def line_number(cell: Message, at: int) -> int:
    return cell.code.count("\n", 0, at) + 1


def point_at(cell: Message, at: int, summary: str) -> Message:
    line = cell.code.split("\n")[line_number(cell, at) - 1]
    pointer = re.sub(r"[^\t]", " ", cell.code[:at].rpartition("\n")[2]) + "^"
    return cell.error("Error", summary, f"{summary}\n    {line}\n    {pointer}")
