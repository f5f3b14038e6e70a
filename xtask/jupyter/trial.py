"""Runs cells that keep a DataFrame and draw it in our kernel, and fails with the cause if no chart comes."""

import json
import sys
from typing import Any

from jupyter_client.manager import start_new_kernel

# No game is played, since its functions may be blank or half written.
CELLS = [
    ':dep parlor = { path = "." }\nuse parlor::prelude::*;',
    'let rolls = copy_of(&df!("roll" => [1, 2, 2])?);',
    'histogram(&rolls, "roll")?',
]
SECONDS_A_STEP = 300


def main() -> None:
    outputs: list[dict[str, Any]] = []
    try:
        manager, client = start_new_kernel(kernel_name="rust", startup_timeout=SECONDS_A_STEP)
    except RuntimeError as error:
        sys.exit(str(error))
    try:
        for cell in CELLS:
            reply = client.execute_interactive(
                cell,
                timeout=SECONDS_A_STEP,
                output_hook=lambda message: outputs.append(message["content"]),
            )
            if reply["content"]["status"] != "ok":
                break
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    if not any("image/png" in json.dumps(output.get("data")) for output in outputs):
        said = (output.get("text", "") + output.get("evalue", "") for output in outputs)
        sys.exit("\n".join(filter(None, said)) or "It showed no chart.")


if __name__ == "__main__":
    main()
