"""The code cells of the notebooks that release 0.1.0 handed out, on today's library."""

import json

import pytest

from tests.notebooks.driver import ROOT, Kernel

RELEASED = ROOT / "tests/release/notebooks"


@pytest.mark.parametrize("name", ["rpsls.ipynb", "trapdoors.ipynb", "explore.ipynb"])
def test_a_released_notebook_still_runs(name):
    cells = json.loads((RELEASED / name).read_text(encoding="utf-8"))["cells"]
    with Kernel() as kernel:
        for cell in cells:
            code = "".join(cell["source"])
            result = kernel.run(code)
            if "chart" in cell["metadata"].get("tags", []):
                assert result.chart, code
            if not code.endswith(";"):
                assert result.data, code
