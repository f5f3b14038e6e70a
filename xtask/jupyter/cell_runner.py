"""Runs cells in a fresh kernel for `cargo submit`. Each message is a line of JSON.

In comes a cell, as {"code", "seconds"}. Out goes a {"prompt"} for each question, to which an
{"answer", "note"} comes in, and last {"outputs", "execution_count"} or {"trouble"}.
"""

import contextlib
import json
from typing import Any

from kernel_client import Answer, Client, Trouble


def tell(**message: object) -> None:
    print(json.dumps(message), flush=True)


def hear() -> Any:
    return json.loads(input())


def ask(prompt: str) -> Answer:
    tell(prompt=prompt)
    reply = hear()
    return Answer(reply["answer"], reply["note"])


def main() -> None:
    with contextlib.closing(Client()) as client, contextlib.suppress(EOFError):
        while True:
            try:
                run = client.run(**hear(), ask=ask)
                tell(outputs=run.outputs, execution_count=run.execution_count)
            except Trouble as trouble:
                tell(trouble=str(trouble))


if __name__ == "__main__":
    main()
