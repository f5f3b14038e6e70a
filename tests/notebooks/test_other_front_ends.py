"""The kernel without its proxy, and under a Jupyter that is not ours."""

import json
import os
import re
import subprocess
import sys

from tests.notebooks.driver import CACHE, Kernel, read_notebook
from tests.notebooks.waiting import family


def test_the_switch_gives_the_bare_evcxr():
    with Kernel(env={"PARLOR_BARE": "1"}) as kernel:
        assert "--control_file" in family(kernel)[0].cmdline()
        assert kernel.attempt('panic!("boom");').status == "ok"


def test_another_jupyter_meets_the_same_kernel_beside_its_own(tmp_path):
    specs = {
        "rust": json.dumps({"argv": ["their-own"], "display_name": "Rust", "language": "rust"}),
        "parlor": (CACHE / "jupyter/kernels/rust/kernel.json").read_text(),
    }
    for name, spec in specs.items():
        (tmp_path / "kernels" / name).mkdir(parents=True)
        (tmp_path / "kernels" / name / "kernel.json").write_text(spec)
    cell = {"cell_type": "code", "id": "a", "metadata": {}, "outputs": [], "execution_count": None}
    notebook = read_notebook("rpsls.ipynb") | {"cells": [cell | {"source": 'panic!("boom");'}]}
    (tmp_path / "theirs.ipynb").write_text(json.dumps(notebook))
    env = {name: value for name, value in os.environ.items() if not re.match("PARLOR|JUPY", name)}
    options = ["--execute", "--to=notebook", "--ExecutePreprocessor.kernel_name=parlor"]
    done = subprocess.run(
        [sys.executable, "-m", "nbconvert", *options, tmp_path / "theirs.ipynb"],
        env=env | {"JUPYTER_DATA_DIR": str(tmp_path), "PYTHONSAFEPATH": "1"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1 and "The cell panicked: boom" in done.stderr, done.stderr
    assert (tmp_path / "kernels/rust/kernel.json").read_text() == specs["rust"]
