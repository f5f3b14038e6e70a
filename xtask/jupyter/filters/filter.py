"""What a filter on kernel messages is."""

from collections.abc import Callable
from typing import Any, Protocol

Message = dict[str, Any]


class Line(Protocol):
    """The connection between one page and one kernel."""

    @property
    def kernel_id(self) -> str: ...
    def to_kernel(self, message: Message) -> None: ...
    def to_page(self, message: Message) -> None: ...
    def later(self, seconds: float, work: Callable[[], object]) -> None: ...
    def compose(
        self, channel: str, kind: str, content: Message, parent: Message | None
    ) -> Message: ...


class Filter:
    """A message that a filter takes goes no further, unless the filter sends it."""

    def __init__(self, line: Line) -> None:
        self.line = line

    def takes_from_page(self, message: Message) -> bool:
        return False

    def takes_from_kernel(self, message: Message) -> bool:
        return False

    def let_go(self) -> None:
        """Sends on whatever it holds."""


def kind(message: Message) -> str:
    return str(message["header"]["msg_type"])


def own_id(message: Message) -> str:
    return str(message["header"]["msg_id"])


def parent_id(message: Message) -> str | None:
    return (message["parent_header"] or {}).get("msg_id")
