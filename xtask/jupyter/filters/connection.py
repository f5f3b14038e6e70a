"""Puts our filters between a JupyterLab page and its Rust kernel.

If a filter fails, the page is connected straight to the kernel from then on.
"""

import asyncio
import json
from collections.abc import Callable
from typing import Any
from weakref import WeakSet

from filters.completions import Completions
from filters.filter import Filter, Message
from filters.prompts import Prompts, waiting_kernels
from filters.readable_errors import ReadableErrors
from filters.run_all import RunAll
from jupyter_server.services.kernels.connection.base import (
    deserialize_msg_from_ws_v1,
    serialize_msg_to_ws_v1,
)
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from tornado.ioloop import IOLoop

PARTS = ("header", "parent_header", "metadata", "content")


class FilteredConnection(ZMQChannelsWebsocketConnection):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.filters: list[Filter] = []
        connections.add(self)
        self.start_filters()

    def start_filters(self) -> None:
        if self.kernel_manager.kernel_name == "rust":
            self.filters = [kind(self) for kind in (ReadableErrors, Prompts, Completions, RunAll)]

    def on_kernel_restarted(self) -> None:
        self.start_filters()
        waiting_kernels.pop(self.kernel_id, None)
        super().on_kernel_restarted()  # type: ignore[no-untyped-call]

    def handle_incoming_message(self, incoming_msg: Any) -> None:
        def is_taken() -> bool:
            if self.subprotocol:
                channel, parts = deserialize_msg_from_ws_v1(incoming_msg)
                message = unpack(channel, parts)
            elif isinstance(incoming_msg, str):
                message = json.loads(incoming_msg)
            else:
                return False
            return any(each.takes_from_page(message) for each in self.filters)

        if not self.safely(is_taken):
            super().handle_incoming_message(incoming_msg)

    def handle_outgoing_message(self, stream: Any, outgoing_msg: list[Any]) -> None:
        def is_taken() -> bool:
            channel = stream if isinstance(stream, str) else stream.channel
            message = unpack(channel, self.session.feed_identities(outgoing_msg)[1][1:])
            return any(each.takes_from_kernel(message) for each in self.filters)

        if not self.safely(is_taken):
            super().handle_outgoing_message(stream, outgoing_msg)

    def safely(self, is_taken: Callable[[], bool]) -> bool:
        try:
            return bool(self.filters) and is_taken()
        except Exception:
            self.log.exception("The kernel's messages go unfiltered from here on.")
            failed, self.filters = self.filters, []
            for each in failed:
                each.let_go()
            return False

    def later(self, seconds: float, work: Callable[[], object]) -> None:
        IOLoop.current().call_later(seconds, self.safely, lambda: work() is None)

    def to_kernel(self, message: Message) -> None:
        parts = [json.dumps(message[part], default=str).encode() for part in PARTS]
        packed = serialize_msg_to_ws_v1(parts, message["channel"]) if self.subprotocol else None
        super().handle_incoming_message(packed or json.dumps(message, default=str))

    def to_page(self, message: Message) -> None:
        if message["channel"] in self.channels:
            packed = self.session.serialize({part: message[part] for part in PARTS})
            super().handle_outgoing_message(message["channel"], packed)

    def compose(self, channel: str, kind: str, content: Message, parent: Message | None) -> Message:
        return self.session.msg(kind, content, parent) | {"channel": channel}


connections: WeakSet[FilteredConnection] = WeakSet()


def unpack(channel: str, parts: list[Any]) -> Message:
    values = (json.loads(bytes(part)) for part in parts)
    return dict(zip(PARTS, values, strict=False)) | {"channel": channel}


class FreeingKernelManager(AsyncMappingKernelManager):
    """An interrupt ends the cell, but the kernel goes on waiting for the cell's answer."""

    async def interrupt_kernel(self, kernel_id: str) -> None:  # type: ignore[override]
        await super().interrupt_kernel(kernel_id)  # type: ignore[misc]
        if waiting_kernels.pop(kernel_id, None):
            kernel = self.get_kernel(kernel_id)
            stdin = kernel.connect_stdin()
            # Late enough for the interrupt to come first, so that no game gets this answer.
            await asyncio.sleep(0.3)
            kernel.session.send(stdin, "input_reply", {"value": ""})
            IOLoop.current().call_later(5, stdin.close)

    async def restart_kernel(self, kernel_id: str, now: bool = False) -> None:  # type: ignore[override]
        waiting_kernels.pop(kernel_id, None)
        for connection in connections:
            if connection.kernel_id == kernel_id:
                connection.start_filters()
        await super().restart_kernel(kernel_id, now)  # type: ignore[no-untyped-call]
