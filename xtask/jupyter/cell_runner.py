"""Runs cells in a fresh kernel for `cargo submit`. Each message is a line of JSON.

In comes a cell, as {"code", "seconds"}. Out goes a {"prompt"} for each question, to which an
{"answer", "note"} comes in, and last {"outputs", "execution_count"} or {"trouble"}.
"""

import contextlib
import json
import queue
import subprocess
import time
from typing import Any

from jupyter_client.blocking.client import BlockingKernelClient
from jupyter_client.manager import KernelManager
from nbformat.v4 import new_output, output_from_msg

START_SECONDS = 600
# evcxr can report a cell as done, or ask its question, before the last printed lines arrive.
QUIET_SECONDS = 0.05


def tell(**message: object) -> None:
    print(json.dumps(message), flush=True)


def hear() -> Any:
    return json.loads(input())


def run(manager: KernelManager, client: BlockingKernelClient, code: str, seconds: float) -> None:
    deadline = time.monotonic() + seconds
    request = client.execute(code, allow_stdin=True)
    outputs, count, is_done = [], None, False
    while time.monotonic() < deadline:
        with contextlib.suppress(queue.Empty):
            message = client.get_iopub_msg(timeout=QUIET_SECONDS)
            if message["msg_type"] in ("stream", "error", "execute_result", "display_data"):
                outputs.append(output_from_msg(message))
            elif message["parent_header"].get("msg_id") == request:
                count = message["content"].get("execution_count", count)
                is_done |= message["content"].get("execution_state") == "idle"
            continue
        if is_done:
            return tell(outputs=outputs, execution_count=count)
        if not manager.is_alive():
            return tell(trouble="stopped the kernel")
        with contextlib.suppress(queue.Empty):
            prompt = client.get_stdin_msg(timeout=0)["content"]["prompt"]
            tell(prompt=prompt)
            reply = hear()
            client.input(reply["answer"])
            # As JupyterLab saves it.
            text = f"{prompt} {reply['answer']}{reply['note']}\n"
            outputs.append(new_output("stream", name="stdin", text=text))
    tell(trouble=f"did not end in {seconds / 60:.0f} minutes")


def main() -> None:
    manager = KernelManager(kernel_name="rust")
    manager.start_kernel(stdout=subprocess.DEVNULL)
    try:
        client = manager.blocking_client()
        client.start_channels()
        client.wait_for_ready(timeout=START_SECONDS)
        with contextlib.suppress(EOFError):
            while True:
                run(manager, client, **hear())
    finally:
        manager.shutdown_kernel(now=True)


if __name__ == "__main__":
    main()
