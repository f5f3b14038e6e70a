"""Finds out whether a cell ran to its end, and delays its reply until all its output has come.

evcxr reports "ok" even for a cell that a panic or a `?` ended early. We recognize such a cell by
two signs: it wrote to stderr, and it displayed no value. A cell that would display none anyway gets
an extra last statement, which displays a hidden one. That statement also prints a marker on stdout
and stderr, whose arrival tells us that all of the cell's earlier output has come.
"""

from __future__ import annotations

import re

from proxy import rust
from proxy.chain import Filter
from proxy.messages import Message

# This key is added to a cell's reply if a panic or a `?` ended the cell early. It tells the other
# filters that the error message is on stderr.
CUT_SHORT = "is_cut_short"

END_TYPE = "application/x-parlor-end"
MARK = "\u2062end of cell"
# Rust code that is appended to a cell, and prints a marker to show that the cell ran to its end.
# The marker is written as an escape, as evcxr gives poorer errors for non-ASCII code.
LAST_STEP = (
    "\n"
    r'::std::eprintln!("\u{2062}end of cell"); ::std::println!("\u{2062}end of cell");'
    rf'::std::println!("EVCXR_BEGIN_CONTENT {END_TYPE}\nEVCXR_END_CONTENT");'
)
# If a cell prints no end marker, its output counts as complete after this many seconds of silence.
SILENCE = 0.04
# How many seconds to wait for output that is known to be coming.
LONG_WAIT = 1.0
# If a cell prints this many lines, evcxr may pause with more still to send, so we wait longer
# before taking the output to be complete.
MANY_LINES = 1000


class Running:
    def __init__(self, request: Message) -> None:
        code = rust.read(request.code)
        self.request = request
        self.gets_last_step = code.is_whole and code.runs_anything() and not code.has_value()
        self.reached_end = not code.runs_anything()
        self.has_print = bool(re.search(r"(print|println|dbg)\s*!", code.bare))
        self.wrote_stderr = False
        self.lines = self.marks = 0
        self.reply: Message | None = None
        self.is_idle = False

    def seconds_to_wait(self, status: str) -> float:
        """Returns how long to wait for more printed output after evcxr says that the cell ended."""
        silence = SILENCE if self.lines < MANY_LINES else LONG_WAIT
        if status != "ok":
            return silence
        if not self.reached_end:
            return silence if self.wrote_stderr else LONG_WAIT
        if self.gets_last_step:
            return 0 if self.marks >= 2 else LONG_WAIT
        return silence if self.lines or self.has_print else 0


class Ending(Filter):
    def __init__(self) -> None:
        self.cell: Running | None = None

    def from_front(self, message: Message) -> None:
        if message.kind == "execute_request":
            self.cell = Running(message)
            if self.cell.gets_last_step:
                message = message.but(code=message.code + LAST_STEP)
        self.to_kernel(message)

    def from_kernel(self, message: Message) -> None:
        cell = self.cell
        if cell is None or not message.answers(cell.request):
            if MARK not in message.content.get("text", ""):
                self.to_front(message)
            return
        if message.kind == "stream":
            self.take_line(cell, message)
        elif message.kind == "execute_result":
            self.take_value(cell, message)
        elif message.kind == "execute_reply":
            cell.reply = message
        else:
            cell.is_idle |= message.content.get("execution_state") == "idle"
            self.to_front(message)
        if cell.reply and cell.is_idle:
            self.set_alarm(cell.seconds_to_wait(cell.reply.content["status"]), self.flush)

    def take_line(self, cell: Running, message: Message) -> None:
        text, mark, _ = message.content["text"].partition(MARK)
        cell.marks += bool(mark)
        if text:
            cell.lines += 1
            cell.wrote_stderr |= message.is_stream("stderr")
            self.to_front(message.but(text=text) if mark else message)

    def take_value(self, cell: Running, message: Message) -> None:
        forms = message.content["data"]
        cell.reached_end |= END_TYPE in forms or not cell.gets_last_step
        if own := {kind: form for kind, form in forms.items() if kind != END_TYPE}:
            self.to_front(message.but(data=own))

    def evcxr_restarted(self) -> None:
        self.cell = None

    def flush(self) -> None:
        cell, self.cell = self.cell, None
        if cell and cell.reply:
            is_ok = cell.reply.content["status"] == "ok"
            was_cut = is_ok and cell.wrote_stderr and not cell.reached_end
            verdict = {"status": "error", CUT_SHORT: True} if was_cut else {}
            self.to_front(cell.reply.but(**verdict))
