"""A stand-in kernel for when evcxr cannot start. It answers every cell with the reason.

On a JupyterHub server, students cannot see the terminal where a failed kernel prints its error. The
arguments are Jupyter's connection file and the reason.
"""

import json
import sys
from pathlib import Path

import zmq
from jupyter_client.session import Session

KERNEL_INFO = {"status": "ok", "protocol_version": "5.3", "language_info": {"name": "Rust"}}


def main() -> None:
    connection, reason = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8")), sys.argv[2]
    session, context = Session(key=connection["key"].encode()), zmq.Context()
    shell, iopub = context.socket(zmq.ROUTER), context.socket(zmq.PUB)
    place = f"{connection['transport']}://{connection['ip']}"
    shell.bind(f"{place}:{connection['shell_port']}")
    iopub.bind(f"{place}:{connection['iopub_port']}")
    error = {"ename": "Error", "evalue": reason, "traceback": reason.splitlines()}
    while True:
        sender, request = session.recv(shell, mode=0)
        assert request is not None
        kind = request["msg_type"].removesuffix("_request")
        session.send(iopub, "status", {"execution_state": "busy"}, request)
        if kind == "execute":
            session.send(iopub, "error", error, request)
        failure = {"status": "error", "execution_count": 0, **error}
        reply = KERNEL_INFO if kind == "kernel_info" else failure
        session.send(shell, f"{kind}_reply", reply, request, sender)
        session.send(iopub, "status", {"execution_state": "idle"}, request)


if __name__ == "__main__":
    main()
