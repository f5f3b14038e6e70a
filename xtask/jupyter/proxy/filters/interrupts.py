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
            self.set_alarm(STOP_AGAIN_SECONDS, self.stop_until_it_ends)

    def stop_until_it_ends(self) -> None:
        self.stop_compiling()
        self.set_alarm(STOP_AGAIN_SECONDS, self.stop_until_it_ends)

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
