"""Starts evcxr with our proxy in front of it.

The arguments are Jupyter's connection file, then evcxr's command with `{connection_file}` in it.
"""

from __future__ import annotations

import json
import os
import sys
from functools import partial
from pathlib import Path
from typing import Any

from proxy.evcxr import Evcxr, end_children_with_us, end_with_the_front_end

# A spare kernel, started in advance for the next restart, waits this long before it preloads the
# library, so that it does not slow down a Run All in the active kernel.
SPARE_PAUSE_SECONDS = 5


def read_connection(file: str) -> Any:
    return json.loads(Path(file).read_text(encoding="utf-8"))


def main() -> None:
    # kernel/proxy.rs and lab/spare_kernel.py set these variables. Remove them so that cells and
    # their subprocesses do not inherit them.
    project = os.environ.pop("PARLOR_WARM_UP", "")
    is_spare = os.environ.pop("PARLOR_IS_SPARE", "")
    _watchdog = end_children_with_us()
    end_with_the_front_end()
    connection = read_connection(sys.argv[1])
    start_evcxr = partial(Evcxr, sys.argv[2:], connection)
    if is_spare and not project:
        return
    evcxr = None if is_spare else start_evcxr()

    # These imports are slow, so they are done while evcxr starts.
    from proxy.relay import Relay
    from proxy.warm_up import WarmUp

    warm_up = WarmUp(project, start_evcxr)
    if is_spare:
        warm_up.begin(SPARE_PAUSE_SECONDS)
        # Wait until JupyterLab needs this spare kernel and sends the path of a connection file. An
        # empty read means that it closed the pipe without needing the kernel.
        if not (line := sys.stdin.readline()):
            return
        connection = read_connection(json.loads(line))
    Relay(connection, evcxr or warm_up.take() or start_evcxr(), warm_up).run()


if __name__ == "__main__":
    main()
