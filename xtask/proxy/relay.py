"""The sockets to the front end and to evcxr, and the loop that passes messages between them."""

from __future__ import annotations

import math
import sys
import threading
from collections.abc import Iterator

import zmq

from proxy.chain import Chain
from proxy.evcxr import Evcxr
from proxy.filters import all_filters
from proxy.messages import SESSION, Json, Message, Wire, address, own_request
from proxy.warm_up import WarmUp

# The sockets are read in this order, so that a printed line is passed on before the next prompt.
FRONT = {"iopub": zmq.PUB, "control": zmq.ROUTER, "stdin": zmq.ROUTER, "shell": zmq.ROUTER}
KERNEL = {"iopub": zmq.SUB, "control": zmq.DEALER, "stdin": zmq.DEALER, "shell": zmq.DEALER}
# How often the loop checks that evcxr is still alive.
WATCH_SECONDS = 0.25
# The most messages read from one socket at a time, so that a flood cannot delay an interrupt.
MOST_AT_ONCE = 200
# The library is preloaded ("warmed up") only if the kernel stays idle this long after its start.
IDLE_SECONDS = 1
# The requests that make evcxr compile or analyse code, and so are faster if it has preloaded the
# library.
NEED_THE_LIBRARY = ("execute_request", "complete_request", "inspect_request")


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


class Relay:
    def __init__(self, connection: Json, evcxr: Evcxr, warm_up: WarmUp) -> None:
        self.evcxr, self.warm_up, self.context = evcxr, warm_up, zmq.Context()
        self.context.setsockopt(zmq.LINGER, 0)
        # ZeroMQ drops messages when a queue is full, so the queues get no limit.
        self.context.setsockopt(zmq.SNDHWM, 0)
        self.context.setsockopt(zmq.RCVHWM, 0)
        self.context.setsockopt(zmq.RECONNECT_IVL, 10)
        self.front = Side(self.context, connection, FRONT)
        for channel, socket in self.front.sockets.items():
            socket.bind(address(connection, channel))
        answer_heartbeats(address(connection, "hb"))
        self.chain = Chain(all_filters(self.ask_for_restart), self.front.send, self.send_to_evcxr)
        # The requests that evcxr has not yet answered, by ID. They are sent again to a newly
        # started evcxr, once it is listening.
        self.unanswered: dict[str, Message] = {}
        self.connect()

    def connect(self) -> None:
        self.kernel = Side(self.context, self.evcxr.connection, KERNEL)
        self.kernel.sockets["iopub"].subscribe(b"")
        for channel, socket in self.kernel.sockets.items():
            # evcxr sends a cell's input requests to the identity that sent the cell, so the shell
            # and stdin sockets need the same one.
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
        while self.evcxr.is_alive():
            seconds = min(self.chain.ring_alarms(), WATCH_SECONDS)
            if self.must_restart:
                self.restart_evcxr()
            ready = dict(self.poller.poll(math.ceil(1000 * seconds)))
            for message in waiting(self.kernel, ready):
                self.from_evcxr(message)
            for message in waiting(self.front, ready):
                if message.kind == "shutdown_request":
                    return self.shut_down(message)
                if message.kind in NEED_THE_LIBRARY and not self.warm_up.is_over.is_set():
                    self.end_warm_up()
                self.chain.from_front(message)
        self.evcxr.remove_file()
        sys.exit(f"evcxr has stopped, with status {self.evcxr.process.returncode}.")

    def end_warm_up(self) -> None:
        """Before the first cell, switches to the evcxr that preloaded the library, if any."""
        warm_evcxr = self.warm_up.take()
        self.warm_up.end()
        if warm_evcxr or self.warm_up.is_outdated(self.evcxr):
            self.replace_evcxr(warm_evcxr)

    def restart_evcxr(self) -> None:
        """Replaces an evcxr that did not obey an interrupt.

        The running cell and the filters' own requests are abandoned, and not sent to the new evcxr.
        The filters are told first, so that the user sees the cell end before the slow shutdown.
        """
        self.is_subscribed = False
        self.unanswered = {
            key: request
            for key, request in self.unanswered.items()
            if request.kind != "execute_request" and request.header.get("session") != SESSION
        }
        self.chain.evcxr_restarted()
        self.replace_evcxr(None)

    def replace_evcxr(self, successor: Evcxr | None) -> None:
        for socket in self.kernel.sockets.values():
            socket.close()
        self.evcxr.stop()
        self.evcxr = successor or self.warm_up.start_evcxr()
        self.connect()

    def send_to_evcxr(self, message: Message) -> None:
        if message.channel == "shell" and message.kind.endswith("_request"):
            self.unanswered[message.id] = message
        if self.is_subscribed:
            self.kernel.send(message)

    def from_evcxr(self, message: Message) -> None:
        """Passes a message from evcxr to the filters, unless it belongs to our start-up handshake.

        Output that evcxr publishes before our subscription reaches it is lost. So requests are held
        back, and `greeting`, a harmless request, is repeated until evcxr's output for it arrives.
        """
        if not message.answers(self.greeting):
            if message.channel == "shell":
                self.unanswered.pop(message.parent.get("msg_id", ""), None)
            self.chain.from_kernel(message)
        elif not self.is_subscribed and message.channel == "shell":
            self.kernel.send(self.greeting)
        elif not self.is_subscribed:
            self.is_subscribed = True
            self.evcxr.remove_file()
            self.warm_up.begin(IDLE_SECONDS)
            for request in self.unanswered.values():
                self.kernel.send(request)

    def shut_down(self, request: Message) -> None:
        """Confirms a shutdown and kills evcxr, which would otherwise wait for the running cell."""
        self.front.send(request.reply(status="ok", restart=request.content.get("restart", False)))
        self.front.sockets[request.channel].linger = 1000
        self.context.destroy()
        self.evcxr.kill()


def waiting(side: Side, ready: dict[object, int]) -> Iterator[Message]:
    for channel, socket in side.sockets.items():
        if socket in ready:
            yield from side.receive(channel)


def answer_heartbeats(at: str) -> None:
    echo = zmq.Context().socket(zmq.ROUTER)
    echo.bind(at)
    threading.Thread(target=zmq.proxy, args=(echo, echo), daemon=True).start()
