"""Runs a notebook in a fresh kernel as Run All would, for `cargo submit --rerun`.

Runs in the notebook's folder, and reads the notebook on stdin. Writes JSON: the `notebook` with its
new outputs, or the `cell` that did not end and `why`.
"""

from __future__ import annotations

import contextlib
import json
import sys

from nbformat import from_dict
from nbformat.v4.rwbase import split_lines
from proxy.client import Answer, Client, Json, Run, Trouble
from proxy.record.run import KEY

CELL_SECONDS = 30 * 60

# This is put after each answer that no person gave, as the library does in its scripted games.
SCRIPTED = " (scripted answer)"
# An unseeded game may ask more often than it did, but a loop may also never stop asking.
MOST_EXTRA_ANSWERS = 30


class Answers:
    """Answers a cell's questions as the student did, or else with 1."""

    def __init__(self, cell: Json) -> None:
        typed = [output for output in cell.get("outputs", []) if output.get("name") == "stdin"]
        lines = "".join("".join(output["text"]) for output in typed).splitlines()
        # JupyterLab saves each question and its answer as one line.
        self.saved = [line for line in lines if not line.endswith(SCRIPTED)]
        self.given = 0

    def to(self, prompt: str) -> Answer:
        index, extra = self.given, self.given - len(self.saved)
        self.given += 1
        if extra >= MOST_EXTRA_ANSWERS:
            raise Trouble("asks for more answers than were saved")
        if not self.saved:
            return Answer("1", SCRIPTED)
        line = self.saved[index % len(self.saved)]
        # A question with a random number differs from the saved one, whose last word must do.
        answer = line.removeprefix(prompt) if line.startswith(prompt) else line.rpartition(" ")[2]
        return Answer(answer.strip(), SCRIPTED if extra >= 0 else "")


def without_progress(outputs: list[Json]) -> list[Json]:
    """Drops the empty outputs that lines of progress leave, since only a slow run has them."""
    kept = Run()
    for output in outputs:
        if output.get("data") != {} or KEY in output["metadata"]:
            kept.add(output["output_type"], output)
    return kept.outputs


def rerun(notebook: Json, client: Client) -> Json:
    has_failed = False
    for number, cell in enumerate(notebook["cells"], 1):
        if cell.get("cell_type") != "code":
            continue
        source, answers = "".join(cell.get("source", "")), Answers(cell)
        cell.update(outputs=[], execution_count=None)
        if has_failed or not source.strip():
            continue
        try:
            run = client.run(source, CELL_SECONDS, answers.to)
        except Trouble as trouble:
            return {"cell": number, "why": str(trouble)}
        cell.update(outputs=without_progress(run.outputs), execution_count=run.execution_count)
        has_failed = run.status != "ok"
    return {"notebook": split_lines(from_dict(notebook))}


if __name__ == "__main__":
    given = json.load(sys.stdin)
    with contextlib.closing(Client()) as kernel:
        json.dump(rerun(given, kernel), sys.stdout)
