"""The manual's examples, run as a reader would run them."""

import re
import shlex
import shutil

import pytest

from tests.notebooks.driver import LINK_AS_STOCK, LOAD, NOTEBOOKS, ROOT, Kernel

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    text = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.S | re.M)


@pytest.fixture
def folder(tmp_path):
    shutil.copytree(ROOT / "boards", tmp_path / "boards")
    return tmp_path


def test_every_cell_runs(folder):
    # Cells that load crates are the other tests' business: `lazy` takes minutes to compile.
    cells = [cell for cell in blocks("rust") if ":dep" not in cell]
    assert len(cells) >= 10
    with Kernel(folder=NOTEBOOKS) as kernel:
        kernel.run(LINK_AS_STOCK)
        kernel.run(LOAD)
        kernel.run(f'std::env::set_current_dir(r"{folder}")?;')
        for cell in cells:
            kernel.run(cell)


def test_every_terminal_example_runs(cargo, folder):
    lines = "\n".join(
        [*blocks("sh"), (ROOT / "src/bin/parlor/help.txt").read_text().split("Examples")[1]]
    )
    examples = re.findall(r"^\s*(?:cargo run --|parlor) ([^#\n]*)", lines, re.M)
    assert len(examples) >= 8
    manifest = ["--manifest-path", ROOT / "Cargo.toml"]
    for example in examples:
        status, said = cargo("run", *manifest, "--", *shlex.split(example), folder=folder)
        assert status == 0, said


def test_every_link_leads_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\(([^:)#]+)[)#]", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
