"""The proxy's message filters, and the chain of them between the front end and evcxr."""

from __future__ import annotations

import sys
import time
import traceback
from collections import deque
from collections.abc import Callable
from functools import partial

from proxy.messages import Message

Work = Callable[[], None]
Sink = Callable[[Message], None]


class Filter:
    """One step of the chain. By default it passes every message on, and subclasses do more."""

    chain: Chain
    index: int

    def from_front(self, message: Message) -> None:
        self.to_kernel(message)

    def from_kernel(self, message: Message) -> None:
        self.to_front(message)

    def flush(self) -> None:
        """Sends on any messages that this filter holds back. Also called if it is removed."""

    def evcxr_restarted(self) -> None:
        """Called when evcxr is replaced by a new process, which knows no earlier cell."""

    def to_kernel(self, message: Message) -> None:
        self.chain.queue.append((self.index + 1, +1, message))

    def to_front(self, message: Message) -> None:
        self.chain.queue.append((self.index - 1, -1, message))

    def set_alarm(self, seconds: float, work: Work) -> None:
        """Calls `work` after a delay. A filter has only one alarm, so this replaces any other."""
        self.chain.alarms[self] = (time.monotonic() + seconds, work)

    def has_alarm(self) -> bool:
        return self in self.chain.alarms

    def clear_alarm(self) -> None:
        self.chain.alarms.pop(self, None)


class CellFilter(Filter):
    """A filter that follows one cell: `begin` gets its request, `output` each of its outputs, and
    `end` its reply. `CellQueue` ensures that only one cell runs at a time.
    """

    cell: Message | None = None

    def from_front(self, message: Message) -> None:
        if message.kind == "execute_request":
            self.cell = message
            self.begin(message)
        else:
            self.to_kernel(message)

    def from_kernel(self, message: Message) -> None:
        cell = self.cell
        if cell is None or not message.answers(cell):
            self.to_front(message)
        elif message.kind == "execute_reply":
            self.cell = None
            self.clear_alarm()
            self.end(cell, message)
        else:
            self.output(cell, message)

    def begin(self, cell: Message) -> None:
        self.to_kernel(cell)

    def refuse(self, cell: Message, why: str) -> None:
        """Fails the cell without sending it to evcxr."""
        self.to_front(cell.error("Error", why, why))
        # Delay the error reply, so that the other cells of a Run All can arrive and be aborted.
        self.set_alarm(0.1, lambda: self.to_front(cell.reply(status="error")))

    def output(self, cell: Message, message: Message) -> None:
        self.to_front(message)

    def end(self, cell: Message, reply: Message) -> None:
        self.to_front(reply)


class Chain:
    """Passes messages through a list of filters, of which the first is nearest the front end."""

    def __init__(self, filters: list[Filter], to_front: Sink, to_kernel: Sink) -> None:
        self.filters, self.to_front, self.to_kernel = filters, to_front, to_kernel
        # Messages to deliver: the index of the next filter, the direction, and the message.
        self.queue: deque[tuple[int, int, Message]] = deque()
        self.alarms: dict[Filter, tuple[float, Work]] = {}
        for index, each in enumerate(filters):
            each.chain, each.index = self, index

    def from_front(self, message: Message) -> None:
        self.queue.append((0, +1, message))
        self.deliver()

    def from_kernel(self, message: Message) -> None:
        self.queue.append((len(self.filters) - 1, -1, message))
        self.deliver()

    def evcxr_restarted(self) -> None:
        for each in self.filters:
            self.attempt(each, each.evcxr_restarted)
        self.deliver()

    def deliver(self) -> None:
        while self.queue:
            index, direction, message = self.queue.popleft()
            if index < 0:
                self.to_front(message)
            elif index == len(self.filters):
                self.to_kernel(message)
            else:
                each = self.filters[index]
                take = each.from_front if direction > 0 else each.from_kernel
                if not self.attempt(each, partial(take, message)):
                    self.queue.append((index + direction, direction, message))

    def attempt(self, each: Filter, work: Work) -> bool:
        """Runs a filter's code. If that raises, removes the filter so that the kernel lives on."""
        try:
            work()
        except Exception:
            print(f"The kernel goes on without its filter {type(each).__name__}:", file=sys.stderr)
            traceback.print_exc()
            each.clear_alarm()
            self.filters[each.index] = neutral = Filter()
            neutral.chain, neutral.index = self, each.index
            each.flush()
            return False
        return True

    def ring_alarms(self) -> float:
        """Runs the filters' timers that are due, and returns the seconds until the next one."""
        while self.alarms:
            each = min(self.alarms, key=lambda each: self.alarms[each][0])
            if (wait := self.alarms[each][0] - time.monotonic()) > 0:
                return wait
            self.attempt(each, self.alarms.pop(each)[1])
            self.deliver()
        return float("inf")
