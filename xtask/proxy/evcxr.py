"""evcxr's process, which listens on ports of its own and does not outlive ours."""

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
    def __init__(self, command: list[str], front: dict[str, Any]) -> None:
        self.command = command
        self.front_ports = {front[name] for name in PORTS}
        self.watchdog = end_children_with_us()
        self.start()
        threading.Thread(target=self.end_with_the_front_end, daemon=True).start()

    def start(self) -> None:
        self.connection: dict[str, Any] = {
            **free_ports(reserved=self.front_ports),
            "transport": "tcp",
            "ip": LOOPBACK,
            "key": os.urandom(16).hex(),
            "signature_scheme": "hmac-sha256",
        }
        with tempfile.NamedTemporaryFile("w", prefix="parlor-", delete=False) as file:
            json.dump(self.connection, file)
        self.file = Path(file.name)
        command = [file.name if word == "{connection_file}" else word for word in self.command]
        self.process = subprocess.Popen(command, stdin=subprocess.DEVNULL)

    def __enter__(self) -> Evcxr:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()
        self.remove_file()

    def remove_file(self) -> None:
        self.file.unlink(missing_ok=True)

    def end_with_the_front_end(self) -> None:
        """A front end that crashes cannot stop its kernel, but Jupyter says which process it is."""
        parent = os.environ.get("JPY_PARENT_PID", "")
        if parent.isdecimal() and wait_for_exit(int(parent)):
            self.process.kill()

    def stop(self) -> None:
        """Kills evcxr with the cell or the compiler that it runs, so that another can start."""
        # Imported late, since it is seldom needed.
        import psutil  # type: ignore[import-untyped]

        children = psutil.Process(self.process.pid).children(recursive=True)
        self.__exit__()
        for child in children:
            with contextlib.suppress(psutil.Error):
                child.kill()
        # Windows cannot remove the files that they have open.
        psutil.wait_procs(children, timeout=5 if sys.platform == "win32" else 0)


def wait_for_exit(parent: int) -> bool:
    """Returns True once the process has ended, or False at once if it cannot be watched."""
    if sys.platform == "win32":
        import _winapi

        # There Jupyter passes a handle, and not an ID.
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
    """However this process ends, its end of a pipe closes, and a shell then kills its group.

    On Windows the launcher's job does that.
    """
    if sys.platform == "win32":
        return None
    # Not every front end gives a kernel a group of its own.
    if os.getpgrp() != os.getpid():
        os.setpgid(0, 0)
    script = "trap '' INT TERM HUP; read -r line; kill -s KILL 0"
    return subprocess.Popen(["/bin/sh", "-c", script], stdin=subprocess.PIPE)
