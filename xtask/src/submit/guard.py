"""Runs the browser given in the arguments, and makes sure that it does not outlive `cargo submit`.

`pdf.rs` holds the other end of this script's stdin. That pipe closes when printing is over, and
also when `cargo submit` is killed, as by Ctrl+C. Then the browser and its children are killed.
"""

import contextlib
import os
import signal
import subprocess
import sys
import threading

import psutil  # type: ignore[import-untyped]


def kill_when_stdin_closes(browser: psutil.Popen) -> None:
    os.read(0, 1)
    with contextlib.suppress(psutil.Error):
        for process in [*browser.children(recursive=True), browser]:
            with contextlib.suppress(psutil.Error):
                process.kill()


if __name__ == "__main__":
    # Ignore Ctrl+C and a closed terminal, since this script must survive to kill the browser.
    for name in {"SIGINT", "SIGHUP", "SIGTERM"}.intersection(dir(signal)):
        signal.signal(getattr(signal, name), lambda *_: None)
    # Start the browser in its own session, out of reach of Ctrl+C. If it exited first, its child
    # processes could no longer be found and killed.
    started = psutil.Popen(sys.argv[1:], stdin=subprocess.DEVNULL, start_new_session=True)
    threading.Thread(target=kill_when_stdin_closes, args=[started], daemon=True).start()
    sys.exit(started.wait())
