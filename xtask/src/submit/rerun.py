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

# The text added after an answer to an input prompt if this script, and no person, made it up.
SCRIPTED = " (scripted answer)"
# How many prompts a cell may show beyond those with saved answers. A game with a random seed may
# need more than last time, but the limit stops a loop that would prompt for ever.
MOST_EXTRA_ANSWERS = 30


class Answers:
    """Answers a cell's input prompts with the student's saved answers, or with "1" if none."""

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
        # The saved line is the prompt followed by the answer. If the prompt has changed, as when it
        # shows a random number, take the line's last word as the answer.
        answer = line.removeprefix(prompt) if line.startswith(prompt) else line.rpartition(" ")[2]
        return Answer(answer.strip(), SCRIPTED if extra >= 0 else "")


def without_progress(outputs: list[Json]) -> list[Json]:
    """Drops the empty outputs that progress messages leave, which only a slow run would have."""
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
