"""A Jupyter client that runs cells for set-up, `cargo submit`, the tests and the benchmarks."""

from __future__ import annotations

import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import zmq
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager

Json = dict[str, Any]

START_SECONDS = 600


class Answer(NamedTuple):
    text: str
    # Text to save after the answer, such as " (scripted answer)". The running cell does not get it.
    note: str = ""


Ask = Callable[[str], Answer]


class Trouble(RuntimeError):
    """A cell ran out of time, or the kernel died while running it."""


@dataclass
class Run:
    """The result of running a cell, with its outputs in the form that JupyterLab saves."""

    status: str = ""
    execution_count: int | None = None
    outputs: list[Json] = field(default_factory=list)
    displays: dict[str, Json] = field(default_factory=dict)

    def add(self, kind: str, content: Json) -> None:
        last = self.outputs[-1] if self.outputs else {}
        output = {"output_type": kind, **content}
        name = output.pop("transient", {}).get("display_id")
        if kind == "stream" and last.get("name") == content["name"]:
            last["text"] += content["text"]
        elif kind in ("stream", "error", "execute_result", "display_data"):
            self.outputs.append(output)
            if name:
                self.displays[name] = output
        elif kind == "update_display_data" and name in self.displays:
            self.displays[name]["data"] = content["data"]
        elif kind == "clear_output":
            self.outputs.clear()


class Client:
    """Starts a kernel, which runs until `close`. The options are those of `Popen`."""

    manager_class = KernelManager

    def __init__(self, name: str = "rust", specs: str | None = None, **options: Any) -> None:
        finder = KernelSpecManager(kernel_dirs=[specs]) if specs else KernelSpecManager()
        try:
            self.start(name, finder, options)
        except RuntimeError:
            # Jupyter picks free ports a moment before the kernel binds them. If another kernel
            # takes one in between, ours dies, so we try once more.
            self.start(name, finder, options)

    def start(self, name: str, finder: KernelSpecManager, options: Json) -> None:
        self.manager = self.manager_class(kernel_name=name, kernel_spec_manager=finder)
        if os.environ.get("PARLOR_PRIVATE_SOCKETS"):
            # Use Unix sockets, since other users of a JupyterHub server could listen to a TCP port.
            self.sockets = tempfile.TemporaryDirectory(prefix="parlor-", dir="/tmp")
            self.manager.transport, self.manager.cache_ports = "ipc", False
            self.manager.ip = f"{self.sockets.name}/kernel"
        self.manager.start_kernel(stdout=subprocess.DEVNULL, **options)
        self.channels = self.manager.blocking_client()
        self.channels.start_channels()
        try:
            self.channels.wait_for_ready(timeout=START_SECONDS)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self.channels.stop_channels()
        self.manager.shutdown_kernel(now=True)

    def run(self, code: str, seconds: float, ask: Ask | None = None) -> Run:
        """Runs a cell. `ask` answers its input prompts. Without `ask`, input is turned off."""
        return self.follow(self.channels.execute(code, allow_stdin=bool(ask)), seconds, ask)

    def follow(self, request: str, seconds: float, ask: Ask | None = None) -> Run:
        """Waits for the end of a cell that has been sent."""
        run, started = Run(), time.monotonic()
        while True:
            kind, content = self.receive(request, ["iopub", "stdin"], started, seconds)
            if kind == "status" and content["execution_state"] == "idle":
                break
            if kind == "input_request" and ask:
                answer = ask(content["prompt"])
                self.channels.input(answer.text)
                echo = f"{content['prompt']} {answer.text}{answer.note}\n"
                run.add("stream", {"name": "stdin", "text": echo})
            else:
                run.add(kind, content)
        _, reply = self.receive(request, ["shell"], started, seconds)
        run.status, run.execution_count = reply["status"], reply.get("execution_count")
        return run

    def receive(
        self, request: str, channels: list[str], started: float, seconds: float
    ) -> tuple[str, Json]:
        """Waits for a cell's next message, trying the channels in the order given."""
        sockets = {name: getattr(self.channels, f"{name}_channel").socket for name in channels}
        while time.monotonic() < started + seconds:
            ready, _, _ = zmq.select(list(sockets.values()), [], [], timeout=1)
            if not ready and not self.manager.is_alive():
                raise Trouble("stopped the kernel")
            if name := next((name for name in channels if sockets[name] in ready), None):
                message = getattr(self.channels, f"get_{name}_msg")()
                if message["parent_header"].get("msg_id") == request:
                    return message["msg_type"], message["content"]
        raise Trouble(f"did not end in {seconds / 60:.0f} minutes")
