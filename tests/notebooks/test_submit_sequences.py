"""The real record and freshness code on random sequences of a student's actions. No kernel runs."""

import os
import re
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from tests.notebooks.model_notebook import LIBRARY, Notebook

# isort: split
from freshness import check

SITTINGS = int(os.environ.get("PARLOR_SITTINGS", 1000))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    LIBRARY.parent.mkdir(parents=True)
    Path("mine/Cargo.toml").touch()


def after_a_sitting(seed):
    LIBRARY.write_text("const RULE: u8 = 0;")
    notebook = Notebook(Random(seed))
    notebook.run(notebook.cells)
    for _ in range(notebook.random.randint(1, 5)):
        notebook.act()
    return notebook


def is_accepted(notebook):
    return check(notebook.json()) == {"stale": []} and not notebook.has_failure()


def follow(notebook, advice):
    """Does as the first sentence of the advice says."""
    sentence = advice.partition(". ")[0]
    if "Restart" in sentence:
        notebook.restart()
        notebook.run(notebook.cells)
        return
    cells = [int(number) - 1 for number in re.findall(r"\d+", sentence)]
    below = notebook.cells[cells.pop() :] if "All Below" in sentence else []
    for index in cells:
        notebook.run([notebook.cells[index]])
    notebook.run(below)


def test_no_stale_output_is_accepted_and_every_remedy_works():
    seen = Counter()
    for seed in range(SITTINGS):
        notebook = after_a_sitting(seed)
        found, untrue = check(notebook.json()), notebook.untrue_cells()
        listing = seed, [cell.source for cell in notebook.cells], found
        # `--anyway` relies on this: each untrue output is named, and not only the first.
        assert set(untrue) <= {stale["cell"] for stale in found["stale"]}, listing
        seen["untrue"] += bool(untrue)
        seen["accepted"] += is_accepted(notebook)

        # A failed cell has advice of its own, and no remedy helps code that cannot compile.
        can_run = notebook.from_the_top(notebook.cells) and not notebook.has_failure()
        if "remedy" in found and can_run:
            is_hidden = notebook.hides_kernel_state()
            follow(notebook, found["remedy"])
            seen["short remedy" if is_accepted(notebook) else "second remedy"] += 1
            if is_hidden and not is_accepted(notebook):
                follow(notebook, found["remedy"].rpartition(". ")[2])
            assert is_accepted(notebook) and not notebook.untrue_cells(), listing
            seen["short remedy"] -= found["remedy"].startswith("Choose Run > Restart")
    print(dict(seen))
    assert min(seen[kind] for kind in ("untrue", "accepted", "short remedy")) > SITTINGS / 6, seen


def test_run_all_is_accepted_also_the_second_time_in_one_kernel():
    for seed in range(SITTINGS // 5):
        LIBRARY.write_text("")
        notebook = Notebook(Random(seed))
        for _ in range(2) if notebook.from_the_top(notebook.cells) else []:
            notebook.run(notebook.cells)
            assert is_accepted(notebook), (seed, [cell.source for cell in notebook.cells])
