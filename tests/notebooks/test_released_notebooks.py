"""The code cells of the notebooks that the last release handed out, on today's library."""

import json

import pytest

from tests.notebooks.driver import ROOT

RELEASED = sorted((ROOT / "tests/notebooks/released").glob("*.ipynb"))


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: path.name)
def test_a_released_notebook_still_runs(kernel, path):
    # As good as a restart, which takes longer than the notebook.
    kernel.run(":clear")
    for cell in json.loads(path.read_text(encoding="utf-8"))["cells"]:
        code = "".join(cell["source"])
        result = kernel.run(code)
        if "chart" in cell["metadata"].get("tags", []):
            assert result.chart, code
        if not code.endswith((";", "}")):
            assert result.data, code
