"""The sockets on both sides, and the loop that carries messages between them."""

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

# In the order in which they are read: a printed line comes before the question that follows it.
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
        self.kernel = Side(self.context, evcxr.connection, KERNEL)
        for channel, socket in self.front.sockets.items():
            socket.bind(address(connection, channel))
        self.kernel.sockets["iopub"].subscribe(b"")
        for channel, socket in self.kernel.sockets.items():
            # evcxr sends a cell's questions to the name under which the cell came.
            socket.identity = b"proxy"
            socket.connect(address(evcxr.connection, channel))
        answer_heartbeats(address(connection, "hb"))
        self.chain = Chain(all_filters(evcxr.stop_compiling), self.front.send, self.kernel.send)

    def run(self) -> None:
        """Returns when a front end asks for the end, and exits if evcxr dies."""
        poller = zmq.Poller()
        for socket in [*self.kernel.sockets.values(), self.front.sockets["control"]]:
            poller.register(socket, zmq.POLLIN)
        is_heard = False
        self.kernel.send(greeting := own_request("kernel_info_request"))
        while self.evcxr.process.poll() is None:
            seconds = min(self.chain.ring_alarms(), WATCH_SECONDS)
            ready = dict(poller.poll(math.ceil(1000 * seconds)))
            for message in waiting(self.kernel, ready):
                if not message.answers(greeting):
                    self.chain.from_kernel(message)
                # What evcxr publishes before our subscription has reached it is lost. So requests
                # are left waiting, and it is greeted again, until we hear it there.
                elif not is_heard and message.channel == "shell":
                    self.kernel.send(greeting)
                elif not is_heard:
                    is_heard = True
                    self.evcxr.remove_file()
                    poller.register(self.front.sockets["shell"], zmq.POLLIN)
                    poller.register(self.front.sockets["stdin"], zmq.POLLIN)
            for message in waiting(self.front, ready):
                if message.kind == "shutdown_request":
                    return self.say_goodbye(message)
                self.chain.from_front(message)
        sys.exit(f"evcxr has stopped, with status {self.evcxr.process.returncode}.")

    def say_goodbye(self, request: Message) -> None:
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
