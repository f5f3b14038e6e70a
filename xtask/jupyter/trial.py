"""Runs cells that keep a DataFrame and draw it, and fails with the cause if no chart comes."""

import contextlib
import json
import sys

from kernel_client import Client, Trouble

# No game is played, since its functions may be blank or half written.
CELLS = [
    ':dep parlor = { path = "." }\nuse parlor::prelude::*;',
    'let rolls = copy_of(&df!("roll" => [1, 2, 2])?);',
    'histogram(&rolls, "roll")?',
]
SECONDS_A_STEP = 300


def main() -> None:
    with contextlib.closing(Client()) as client:
        for cell in CELLS:
            run = client.run(cell, SECONDS_A_STEP)
            if run.status != "ok":
                break
    if not any("image/png" in json.dumps(output.get("data")) for output in run.outputs):
        said = (output.get("text", "") + output.get("evalue", "") for output in run.outputs)
        sys.exit("\n".join(filter(None, said)) or "It showed no chart.")


if __name__ == "__main__":
    try:
        main()
    except Trouble as trouble:
        sys.exit(f"A cell {trouble}.")
    except RuntimeError as error:
        sys.exit(str(error))
