"""Runs the cells in its argument, a JSON list, in a new kernel. A student's user runs this script.

It prints a JSON object with each cell's status and outputs, the crates that were compiled, the TCP
ports on which the kernel listens, and the processor time that the kernel and its compilers took.
"""

import contextlib
import json
import re
import sys
import tempfile

import psutil
from proxy.client import Client

with tempfile.TemporaryFile("a+") as stderr, contextlib.closing(Client(stderr=stderr)) as client:
    runs = []
    for cell in json.loads(sys.argv[1]):
        runs.append(client.run(cell, 1200))
        # Run All stops at a cell that fails.
        if runs[-1].status != "ok":
            break
    processes = psutil.Process().children(recursive=True)
    times = [process.cpu_times() for process in processes]
    sockets = [socket for process in processes for socket in process.net_connections("tcp")]
    stderr.seek(0)
    report = {
        "statuses": [run.status for run in runs],
        "outputs": [str(run.outputs) for run in runs],
        "compiled": re.findall(r"Compiling (\S+) v", stderr.read()),
        "tcp_listeners": [socket.laddr for socket in sockets if socket.status == "LISTEN"],
        "seconds": sum(it.user + it.system + it.children_user + it.children_system for it in times),
    }
print(json.dumps(report))
