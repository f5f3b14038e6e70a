"""What a filter is, and how a message goes through a row of them."""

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
    """A message that reaches a filter goes no further, unless the filter sends it on."""

    chain: Chain
    place: int

    def from_front(self, message: Message) -> None:
        self.to_kernel(message)

    def from_kernel(self, message: Message) -> None:
        self.to_front(message)

    def let_go(self) -> None:
        """Sends on whatever it holds, since it has failed and is dropped."""

    def to_kernel(self, message: Message) -> None:
        self.chain.under_way.append((self.place + 1, +1, message))

    def to_front(self, message: Message) -> None:
        self.chain.under_way.append((self.place - 1, -1, message))

    def set_alarm(self, seconds: float, work: Work) -> None:
        """A filter has one alarm, so this takes the place of any other."""
        self.chain.alarms[self] = (time.monotonic() + seconds, work)

    def has_alarm(self) -> bool:
        return self in self.chain.alarms

    def clear_alarm(self) -> None:
        self.chain.alarms.pop(self, None)


class CellFilter(Filter):
    """A filter of what the running cell gives. `RunAll` sees to it that only one runs."""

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

    def output(self, cell: Message, message: Message) -> None:
        self.to_front(message)

    def end(self, cell: Message, reply: Message) -> None:
        self.to_front(reply)


class Chain:
    """Filters in order, from the front end's side to evcxr's."""

    def __init__(self, filters: list[Filter], to_front: Sink, to_kernel: Sink) -> None:
        self.filters, self.to_front, self.to_kernel = filters, to_front, to_kernel
        # Each is the place that a message comes to next, its direction, and the message.
        self.under_way: deque[tuple[int, int, Message]] = deque()
        self.alarms: dict[Filter, tuple[float, Work]] = {}
        for place, each in enumerate(filters):
            each.chain, each.place = self, place

    def from_front(self, message: Message) -> None:
        self.under_way.append((0, +1, message))
        self.deliver()

    def from_kernel(self, message: Message) -> None:
        self.under_way.append((len(self.filters) - 1, -1, message))
        self.deliver()

    def deliver(self) -> None:
        while self.under_way:
            place, direction, message = self.under_way.popleft()
            if place < 0:
                self.to_front(message)
            elif place == len(self.filters):
                self.to_kernel(message)
            else:
                each = self.filters[place]
                take = each.from_front if direction > 0 else each.from_kernel
                if not self.attempt(each, partial(take, message)):
                    self.under_way.append((place + direction, direction, message))

    def attempt(self, each: Filter, work: Work) -> bool:
        try:
            work()
        except Exception:
            print(f"The kernel goes on without its filter {type(each).__name__}:", file=sys.stderr)
            traceback.print_exc()
            each.clear_alarm()
            self.filters[each.place] = stand_in = Filter()
            stand_in.chain, stand_in.place = self, each.place
            each.let_go()
            return False
        return True

    def ring_alarms(self) -> float:
        """Does the work that is due, and gives the seconds until there is more."""
        while self.alarms:
            each = min(self.alarms, key=lambda each: self.alarms[each][0])
            if (wait := self.alarms[each][0] - time.monotonic()) > 0:
                return wait
            self.attempt(each, self.alarms.pop(each)[1])
            self.deliver()
        return float("inf")
