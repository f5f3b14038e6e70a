"""An interrupt stops the running cell and says so, and does nothing if none runs.

evcxr's own kills the process that holds the variables, whatever it is doing. It starts another only
when a cell has failed for the lack of one.
"""

from __future__ import annotations

import re

from proxy.chain import CellFilter, Work
from proxy.messages import Message

INTERRUPTED = (
    "Interrupted. All variables are gone, but functions and types are kept.\n"
    "Run the cells above again, as with Run ▸ Run All Cells."
)
# evcxr answers a failed compile with another, so one stop is not enough.
STOP_AGAIN_SECONDS = 0.2
# It also sends on every line that was printed, which after an endless loop can take hours.
STOPS_BEFORE_NOTE = 15
STILL_BUSY = (
    "Interrupted, but the kernel is still busy, most likely with all that the cell printed.\n"
    "Wait, or choose Kernel ▸ Restart Kernel."
)


def has_died(error: Message) -> bool:
    """Whether the error is that the process with the variables has ended."""
    return bool(re.search(r"^Subprocess terminated", error.content["evalue"], re.M))


class Interrupts(CellFilter):
    def __init__(self, stop_compiling: Work) -> None:
        self.stop_compiling = stop_compiling
        self.is_interrupted = False
        # The process was killed, and evcxr has not noticed yet.
        self.is_dead = False
        self.must_repeat = False

    def from_front(self, message: Message) -> None:
        if message.kind != "interrupt_request":
            super().from_front(message)
        elif self.cell is None or self.is_interrupted:
            self.to_front(message.reply(status="ok"))
        else:
            self.is_interrupted = self.is_dead = True
            self.to_kernel(message)
            self.keep_stopping(self.cell, 0)

    def keep_stopping(self, cell: Message, stops: int) -> None:
        if stops > 0:
            self.stop_compiling()
        if stops == STOPS_BEFORE_NOTE:
            self.to_front(cell.note(STILL_BUSY))
        self.set_alarm(STOP_AGAIN_SECONDS, lambda: self.keep_stopping(cell, stops + 1))

    def output(self, cell: Message, message: Message) -> None:
        if message.kind == "error" and self.is_dead and has_died(message):
            self.is_dead, self.must_repeat = False, True
        elif not (self.is_interrupted and message.kind == "error"):
            self.to_front(message)

    def end(self, cell: Message, reply: Message) -> None:
        if self.is_interrupted:
            self.to_front(cell.error("Interrupted", "Interrupted", INTERRUPTED))
            self.to_front(reply.but(status="error"))
        elif self.must_repeat:
            # It met the process that an earlier interrupt had killed, so nothing of it has run.
            self.from_front(cell)
        else:
            self.to_front(reply)
        self.is_interrupted = self.must_repeat = False
