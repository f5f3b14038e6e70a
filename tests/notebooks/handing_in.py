"""Students' notebooks for the tests of `cargo submit`."""

import itertools
import json
import shutil
import subprocess
import zipfile

from tests.notebooks.driver import CELL_TIME_LIMIT, ROOT, Answer


def markdown(source, **more):
    return {"cell_type": "markdown", "metadata": {}, "source": source, **more}


def code(source, *outputs, tags=()):
    cell = {"cell_type": "code", "metadata": {"tags": list(tags)}, "source": source}
    return cell | {"execution_count": 1, "outputs": list(outputs)}


def stream(name, text):
    return {"output_type": "stream", "name": name, "text": text}


def value(forms):
    return {"output_type": "execute_result", "execution_count": 1, "metadata": {}, "data": forms}


def ran(kernel, source, answer=None, tags=()):
    """A cell that was run, with its questions answered, as JupyterLab saves it."""
    run = kernel.connection.run(source, CELL_TIME_LIMIT, lambda _: Answer(answer))
    assert run.status == "ok", run.outputs
    return code(source, *run.outputs, tags=tags)


def shift_enter(kernel, cell, *answers):
    """Runs a saved cell again, whether or not it fails. Returns whether it succeeded."""
    replies = itertools.cycle(answers or ["rock"])
    source = "".join(cell["source"])
    run = kernel.connection.run(source, CELL_TIME_LIMIT, lambda _: Answer(next(replies)))
    cell.update(outputs=run.outputs, execution_count=run.execution_count)
    return run.status == "ok"


def run_below(kernel, cells, number, *answers):
    """As JupyterLab's Run Selected Cell and All Below, which stops at a cell that fails."""
    below = [cell for cell in cells[number - 1 :] if cell["cell_type"] == "code"]
    for cell in below:
        cell.update(outputs=[], execution_count=None)
    return all(shift_enter(kernel, cell, *answers) for cell in below)


def number_of(cells, words):
    """The number of the first code cell that holds these words."""
    sources = ("".join(cell["source"]) * (cell["cell_type"] == "code") for cell in cells)
    return next(number for number, source in enumerate(sources, 1) if words in source)


def save(path, cells, metadata=None):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(
        json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": metadata or {}, "cells": cells})
    )
    return path


def copy_project(to):
    """Copies the files that git knows of, and returns their names."""
    names = subprocess.check_output(["git", "ls-files"], cwd=ROOT, text=True).splitlines()
    for name in names:
        (to / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(ROOT / name, to / name)
    return set(names)


def zipped(out):
    with zipfile.ZipFile(out / "parlor.zip") as archive:
        files = [entry for entry in archive.infolist() if not entry.is_dir()]
        return {entry.filename.removeprefix("parlor/"): entry for entry in files}
