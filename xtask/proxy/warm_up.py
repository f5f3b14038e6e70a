"""Prepares an evcxr in the background, so that a notebook's first cells are quick.

Half the time of a first Run All goes on starting evcxr and on rust-analyzer's first reading of the
library. Neither depends on the notebook, so both can be done beforehand. This warm-up uses a second
evcxr process, because evcxr cannot stop mid-cell, and a user's cell must never wait for it.
"""

from __future__ import annotations

import contextlib
import json
import threading
from collections import deque
from collections.abc import Callable
from pathlib import Path

import zmq

from proxy.evcxr import Evcxr
from proxy.messages import Wire, address, own_request

# The cell that preloads the library. Its `:dep` is equivalent to the notebooks', so rust-analyzer
# need not read the library again, and its `let` forces that reading. `CLEAR` then drops the `let`.
LOAD = ':dep parlor = {{ path = {} }}\nuse parlor::prelude::*;\nlet frame = df!("turn" => [1]);'
CLEAR = ":clear"
# After an edit, the files must stay unchanged for this long before the warm-up starts over.
SETTLE_SECONDS = 5
POLL_MILLISECONDS = 20


class WarmUp:
    """Keeps an evcxr ready with the library preloaded, and replaces it when the project changes."""

    def __init__(self, project: str, start_evcxr: Callable[[], Evcxr]) -> None:
        self.project, self.start_evcxr = project, start_evcxr
        self.has_begun = False
        self.is_over = threading.Event()
        # Holds the evcxr process that has preloaded the library. The main and background threads
        # both use this queue, and whichever pops the process owns it.
        self.ready: deque[Evcxr] = deque()

    def begin(self, after_seconds: float) -> None:
        if self.project and not self.has_begun:
            self.has_begun = True
            threading.Thread(target=self.keep_warm, args=[after_seconds], daemon=True).start()

    def end(self) -> None:
        self.is_over.set()

    def take(self) -> Evcxr | None:
        """Returns the evcxr that has preloaded the library, if it is ready and up to date."""
        evcxr = self.pop()
        if evcxr and (self.is_outdated(evcxr) or not evcxr.is_alive()):
            evcxr.stop()
            return None
        return evcxr

    def is_outdated(self, evcxr: Evcxr) -> bool:
        """Whether the project's source has changed since this evcxr preloaded the library."""
        return bool(evcxr.warmed_with) and evcxr.warmed_with != snapshot(self.project)

    def pop(self) -> Evcxr | None:
        try:
            return self.ready.pop()
        except IndexError:
            return None

    def keep_warm(self, pause: float) -> None:
        files, last_attempt = snapshot(self.project), None
        while not self.is_over.wait(pause):
            earlier, files = files, snapshot(self.project)
            if files == earlier and files != last_attempt:
                last_attempt = files
                self.discard()
                evcxr = self.start_evcxr()
                evcxr.warmed_with = files
                if self.run_cells(evcxr):
                    self.ready.append(evcxr)
                else:
                    evcxr.stop()
            pause = SETTLE_SECONDS
        self.discard()

    def discard(self) -> None:
        if evcxr := self.pop():
            evcxr.stop()

    def run_cells(self, evcxr: Evcxr) -> bool:
        """Runs the cells that preload the library. Returns False on a failure or after `end`."""
        wire = Wire(evcxr.connection)
        with zmq.Context() as context, context.socket(zmq.DEALER) as shell:
            shell.linger = 0
            shell.connect(address(evcxr.connection, "shell"))
            for code in (LOAD.format(json.dumps(self.project, ensure_ascii=False)), CLEAR):
                shell.send_multipart(wire.pack(own_request("execute_request", code=code)))
                while not shell.poll(POLL_MILLISECONDS):
                    if self.is_over.is_set() or not evcxr.is_alive():
                        return False
                evcxr.remove_file()
                if wire.unpack("shell", shell.recv_multipart()).content["status"] != "ok":
                    return False
        return True


def snapshot(project: str) -> set[object]:
    """Returns a value that changes whenever one of the project's source files does."""
    root, files = Path(project), set[object]()
    for path in [root / "Cargo.toml", root / "Cargo.lock", *root.glob("src/**/*.rs")]:
        # An editor may remove a file at any moment, to save a new one in its place.
        with contextlib.suppress(OSError):
            status = path.stat()
            files.add((path, status.st_size, status.st_mtime_ns, status.st_ctime_ns))
    return files
