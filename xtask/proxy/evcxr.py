"""Starts and stops evcxr's process, and makes sure that no process outlives the kernel."""

from __future__ import annotations

import contextlib
import json
import os
import socket
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import Any

PORTS = ("shell_port", "iopub_port", "stdin_port", "control_port", "hb_port")
LOOPBACK = "127.0.0.1"


class Evcxr:
    """One evcxr process. It listens on ports of its own, which only the proxy connects to."""

    def __init__(self, command: list[str], front_connection: dict[str, Any]) -> None:
        self.connection: dict[str, Any] = {
            **free_ports(reserved={front_connection[name] for name in PORTS}),
            "transport": "tcp",
            "ip": LOOPBACK,
            "key": os.urandom(16).hex(),
            "signature_scheme": "hmac-sha256",
        }
        if os.environ.get("PARLOR_PRIVATE_SOCKETS"):
            self.use_private_sockets(front_connection)
        with tempfile.NamedTemporaryFile("w", prefix="parlor-", delete=False) as file:
            json.dump(self.connection, file)
        self.file = Path(file.name)
        command = [file.name if word == "{connection_file}" else word for word in command]
        self.process = subprocess.Popen(command, stdin=subprocess.DEVNULL)
        # If this evcxr has preloaded the library, the sizes and dates of its source files back
        # then.
        self.warmed_with: set[object] = set()

    def use_private_sockets(self, front_connection: dict[str, Any]) -> None:
        """Switches to Unix sockets, as any user of a JupyterHub could listen to a TCP port."""
        # If the front end uses Unix sockets too, put evcxr's in the same folder, which the front
        # end removes even if this process is killed.
        is_unix = front_connection["transport"] == "ipc"
        parent = Path(front_connection["ip"]).absolute().parent if is_unix else "/tmp"
        self.sockets = tempfile.TemporaryDirectory(prefix="parlor-", dir=parent)
        # evcxr puts a colon before the port even in a socket's path, where Jupyter puts a hyphen.
        self.connection |= {"transport": "ipc", "ip": f"{self.sockets.name}/evcxr", "joint": ":"}

    def is_alive(self) -> bool:
        return self.process.poll() is None

    def remove_file(self) -> None:
        """Removes the connection file, which evcxr needs only while it starts."""
        self.file.unlink(missing_ok=True)

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
        self.remove_file()

    def stop(self) -> None:
        """Kills evcxr, and also the cell or the compiler that it is running."""
        # psutil is imported here to keep it from slowing down the kernel's start.
        import psutil  # type: ignore[import-untyped]

        children = []
        with contextlib.suppress(psutil.Error):
            if self.is_alive():
                children = psutil.Process(self.process.pid).children(recursive=True)
        self.kill()
        for child in children:
            with contextlib.suppress(psutil.Error):
                child.kill()
        # On Windows, the next evcxr cannot remove files that these processes still have open.
        psutil.wait_procs(children, timeout=5 if sys.platform == "win32" else 0)


def end_with_the_front_end() -> None:
    """Ends this process if the front end, whose process ID is in JPY_PARENT_PID, ends."""

    def watch(parent: int) -> None:
        if wait_for_exit(parent):
            os._exit(1)

    parent = os.environ.get("JPY_PARENT_PID", "")
    if parent.isdecimal():
        threading.Thread(target=watch, args=[int(parent)], daemon=True).start()


def wait_for_exit(parent: int) -> bool:
    """Returns True once the process has ended, or False at once if it cannot be watched."""
    if sys.platform == "win32":
        import _winapi

        # On Windows, Jupyter passes a process handle instead of a process ID.
        with contextlib.suppress(OSError):
            return _winapi.WaitForSingleObject(parent, _winapi.INFINITE) == _winapi.WAIT_OBJECT_0
        return False
    has_been_seen = False
    with contextlib.suppress(OSError):
        while True:
            os.kill(parent, 0)
            has_been_seen = True
            time.sleep(1)
    return has_been_seen


def free_ports(reserved: set[int]) -> dict[str, int]:
    ports: dict[str, int] = {}
    with contextlib.ExitStack() as held:
        while len(ports) < len(PORTS):
            probe = held.enter_context(socket.socket())
            probe.bind((LOOPBACK, 0))
            if (port := probe.getsockname()[1]) not in reserved:
                ports[PORTS[len(ports)]] = port
    return ports


def end_children_with_us() -> subprocess.Popen[bytes] | None:
    """Starts a watchdog, which kills all our child processes when this process ends in any way.

    The watchdog is a shell that waits for a pipe from this process to close. Windows needs none,
    because there the launcher puts every process in a job object (see src/kernel/mod.rs).
    """
    if sys.platform == "win32":
        return None
    # The watchdog kills our whole process group, so the front end must not be in that group.
    if os.getpgrp() != os.getpid():
        os.setpgid(0, 0)
    script = "trap '' INT TERM HUP; read -r line; kill -s KILL 0"
    return subprocess.Popen(["/bin/sh", "-c", script], stdin=subprocess.PIPE)
