"""The sockets on both sides, and the loop that passes messages between them."""

from __future__ import annotations

import math
import sys
import threading
from collections.abc import Iterator

import zmq

from proxy.chain import Chain
from proxy.evcxr import Evcxr
from proxy.filters import all_filters
from proxy.messages import Json, Message, Wire, own_request

# In the order in which they are read: a printed line comes before the prompt that follows it.
FRONT = {"iopub": zmq.PUB, "control": zmq.ROUTER, "stdin": zmq.ROUTER, "shell": zmq.ROUTER}
KERNEL = {"iopub": zmq.SUB, "control": zmq.DEALER, "stdin": zmq.DEALER, "shell": zmq.DEALER}
# How soon evcxr's death is noticed.
WATCH_SECONDS = 0.25
# A flood of printed lines must not keep an interrupt waiting.
MOST_AT_ONCE = 200


class Side:
    """The sockets to the front end, or those to evcxr."""

    def __init__(
        self, context: zmq.SyncContext, connection: Json, kinds: dict[str, zmq.SocketType]
    ):
        self.wire = Wire(connection)
        self.sockets = {channel: context.socket(kind) for channel, kind in kinds.items()}

    def send(self, message: Message) -> None:
        self.sockets[message.channel].send_multipart(self.wire.pack(message))

    def receive(self, channel: str) -> Iterator[Message]:
        for _ in range(MOST_AT_ONCE):
            try:
                yield self.wire.unpack(channel, self.sockets[channel].recv_multipart(zmq.NOBLOCK))
            except zmq.Again:
                return
            except ValueError as cause:
                print(f"The kernel ignores a message: {cause}.", file=sys.stderr)


def address(connection: Json, channel: str) -> str:
    joint = ":" if connection["transport"] == "tcp" else "-"
    return f"{connection['transport']}://{connection['ip']}{joint}{connection[f'{channel}_port']}"


class Relay:
    def __init__(self, connection: Json, evcxr: Evcxr) -> None:
        self.evcxr, self.context = evcxr, zmq.Context()
        self.context.setsockopt(zmq.LINGER, 0)
        # No limit on the queues, which would lose messages.
        self.context.setsockopt(zmq.SNDHWM, 0)
        self.context.setsockopt(zmq.RCVHWM, 0)
        self.context.setsockopt(zmq.RECONNECT_IVL, 10)
        self.front = Side(self.context, connection, FRONT)
        for channel, socket in self.front.sockets.items():
            socket.bind(address(connection, channel))
        answer_heartbeats(address(connection, "hb"))
        self.chain = Chain(all_filters(self.ask_for_restart), self.front.send, self.send_to_evcxr)
        self.unsent: list[Message] = []
        self.connect()

    def connect(self) -> None:
        self.kernel = Side(self.context, self.evcxr.connection, KERNEL)
        self.kernel.sockets["iopub"].subscribe(b"")
        for channel, socket in self.kernel.sockets.items():
            # evcxr sends a cell's input requests to the identity that sent the cell.
            socket.identity = b"proxy"
            socket.connect(address(self.evcxr.connection, channel))
        self.poller = zmq.Poller()
        for socket in [*self.kernel.sockets.values(), *self.front.sockets.values()]:
            if socket.type != zmq.PUB:
                self.poller.register(socket, zmq.POLLIN)
        self.must_restart = self.is_subscribed = False
        self.greeting = own_request("kernel_info_request")
        self.kernel.send(self.greeting)

    def ask_for_restart(self) -> None:
        self.must_restart = True

    def run(self) -> None:
        """Returns when a front end asks for a shutdown, and exits if evcxr dies."""
        while self.evcxr.process.poll() is None:
            seconds = min(self.chain.ring_alarms(), WATCH_SECONDS)
            if self.must_restart:
                self.restart_evcxr()
            ready = dict(self.poller.poll(math.ceil(1000 * seconds)))
            for message in waiting(self.kernel, ready):
                self.from_evcxr(message)
            for message in waiting(self.front, ready):
                if message.kind == "shutdown_request":
                    return self.shut_down(message)
                self.chain.from_front(message)
        sys.exit(f"evcxr has stopped, with status {self.evcxr.process.returncode}.")

    def restart_evcxr(self) -> None:
        # The cell ends first, since the processes can take a while to end.
        self.is_subscribed, self.unsent = False, []
        self.chain.evcxr_restarted()
        for socket in self.kernel.sockets.values():
            socket.close()
        self.evcxr.stop()
        self.evcxr.start()
        self.connect()

    def send_to_evcxr(self, message: Message) -> None:
        if self.is_subscribed:
            self.kernel.send(message)
        else:
            self.unsent.append(message)

    def from_evcxr(self, message: Message) -> None:
        """What evcxr publishes before our subscription reaches it is lost.

        So requests wait, and the greeting is repeated, until a status for it arrives on iopub.
        """
        if not message.answers(self.greeting):
            self.chain.from_kernel(message)
        elif not self.is_subscribed and message.channel == "shell":
            self.kernel.send(self.greeting)
        elif not self.is_subscribed:
            self.is_subscribed = True
            self.evcxr.remove_file()
            for request in self.unsent:
                self.kernel.send(request)

    def shut_down(self, request: Message) -> None:
        """evcxr is not asked, since it would first wait for the running cell."""
        self.front.send(request.reply(status="ok", restart=request.content.get("restart", False)))
        self.front.sockets[request.channel].linger = 1000
        self.context.destroy()


def waiting(side: Side, ready: dict[object, int]) -> Iterator[Message]:
    for channel, socket in side.sockets.items():
        if socket in ready:
            yield from side.receive(channel)


def answer_heartbeats(at: str) -> None:
    echo = zmq.Context().socket(zmq.ROUTER)
    echo.bind(at)
    threading.Thread(target=zmq.proxy, args=(echo, echo), daemon=True).start()
