"""Python 3.9, which is what a Mac comes with."""

import os
import shutil
import subprocess

import pytest
from pypdf import PdfReader

from tests.notebooks.driver import LOAD
from tests.notebooks.handing_in import markdown, ran, save


@pytest.fixture
def old_path(stand_in, lasting_cache):
    """A PATH whose only Pythons are 3.9. The stand-in gets a private environment for them."""
    kept = lasting_cache / "parlor/tests/python-3.9"
    if not (kept / "complete").exists():
        if not shutil.which("micromamba"):
            pytest.skip("there is no micromamba to install Python 3.9 with")
        shutil.rmtree(kept, ignore_errors=True)
        install = ["create", "-y", "-q", "-p", kept / "system", "-c", "conda-forge", "python=3.9"]
        subprocess.run(["micromamba", *install], check=True)
        subprocess.run([kept / "system/bin/python", "-m", "venv", kept / "private"], check=True)
        # Set-up then takes it for its own, and installs Jupyter in it.
        (kept / "private/made").touch()
        (kept / "complete").touch()
    (stand_in.cache / "python").unlink()
    (stand_in.cache / "python").symlink_to(kept / "private")
    return f"{kept / 'system/bin'}{os.pathsep}{os.environ['PATH']}"


def test_it_sets_up_runs_cells_and_hands_in(stand_in, old_path, browser_path):
    stand_in.set_up(PATH=old_path)
    python = stand_in.cache / "python/bin/python"
    assert subprocess.check_output([python, "--version"]).startswith(b"Python 3.9.")

    with stand_in.kernel() as kernel:
        cells = [markdown("Half is $\\frac{1}{2}$."), ran(kernel, LOAD), ran(kernel, "rule()")]
        # A bare kernel would call this a success.
        assert "lost" in kernel.attempt('panic!("lost");').error
    notebook = save(stand_in.project / "notebooks/mine.ipynb", cells)
    status, said = stand_in.run("submit", notebook, PATH=old_path)
    assert status == 0 and "left out" not in said, said
    out = stand_in.project / "hand-in"
    assert "<math" in (out / "mine.html").read_text(encoding="utf-8")
    assert "vaporizes" in PdfReader(out / "mine.pdf").pages[0].extract_text()

    # What only JupyterLab loads.
    subprocess.run([python, "-m", "compileall", "-q", "xtask"], cwd=stand_in.project, check=True)
    status, said = stand_in.run("lab", "--show-config", PATH=old_path)
    assert status == 0 and "lab_config.py" in said and "Exception" not in said, said

    status, said = stand_in.run("verify", PATH=old_path)
    assert status == 1 and said.strip().startswith("Python 3.11 or later is needed"), said
    assert python.exists()
