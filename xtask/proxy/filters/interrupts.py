"""Stops the running cell, if any, when the user interrupts the kernel, and says what was lost.

evcxr's own interrupt only kills the process that runs cells and holds the variables. It does not
stop the compiler, and evcxr still sends every printed line that it has queued, which can take hours
after an endless loop. So if the cell does not end at once, the whole of evcxr is restarted.
"""

from __future__ import annotations

import re

from proxy.chain import CellFilter, Work
from proxy.messages import Message, own_request

INTERRUPTED = (
    "Interrupted. All variables are gone, but functions and types are kept.\n"
    "Run the cells above again, as with Run ▸ Run All Cells."
)
SECONDS_BEFORE_RESTART = 0.8


def has_died(error: Message) -> bool:
    """Whether the error says that the process in which evcxr runs cells has died."""
    return bool(re.search(r"^Subprocess terminated", error.content["evalue"], re.M))


class Interrupts(CellFilter):
    def __init__(self, restart_evcxr: Work) -> None:
        self.restart_evcxr = restart_evcxr
        self.is_interrupted = False
        # Whether evcxr has noticed that the interrupt killed the subprocess in which it runs cells.
        # Until it notices, it starts no new subprocess, and the next cell would fail.
        self.has_recovered = False

    def from_front(self, message: Message) -> None:
        if message.kind != "interrupt_request":
            super().from_front(message)
            return
        if self.cell and not self.is_interrupted:
            self.is_interrupted, self.has_recovered = True, False
            self.to_kernel(own_request("interrupt_request", channel="control"))
            self.set_alarm(SECONDS_BEFORE_RESTART, self.restart_evcxr)

    def output(self, cell: Message, message: Message) -> None:
        if self.is_interrupted and message.kind == "error":
            self.has_recovered |= has_died(message)
        else:
            self.to_front(message)

    def end(self, cell: Message, reply: Message) -> None:
        if not self.is_interrupted:
            self.to_front(reply)
        elif self.has_recovered:
            self.report(cell)
        else:
            # The cell ended just before the interrupt, so evcxr has not noticed that the interrupt
            # killed its subprocess. Restart evcxr, or the next cell would fail.
            self.cell = cell
            self.set_alarm(0, self.restart_evcxr)

    def evcxr_restarted(self) -> None:
        if self.cell:
            self.report(self.cell)
            self.cell = None

    def report(self, cell: Message) -> None:
        self.is_interrupted = False
        self.to_front(cell.error("Interrupted", "Interrupted", INTERRUPTED))
        self.to_front(cell.reply(status="error"))
