"""The manual's examples, run as a reader would run them."""

import itertools
import re
import shlex
import shutil

import pytest

from tests.notebooks.driver import LINK_AS_STOCK, LOAD, NOTEBOOKS, ROOT, Kernel

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
OWN_SOLUTION = ROOT / "docs/own-solution.md"


def sections(pages):
    """Each page's text, cut at its second-level headings."""
    return [part for page in pages for part in page.read_text(encoding="utf-8").split("\n## ")]


def blocks(language, texts):
    return re.findall(rf"^```{language}\n(.*?)^```", "\n".join(texts), re.S | re.M)


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.fixture
def folder(tmp_path):
    shutil.copytree(ROOT / "boards", tmp_path / "boards")
    return tmp_path


def test_every_cell_runs(folder):
    # A section that turns on polars' features has a test of its own, for the minutes of its build.
    pages = [page for page in PAGES if page != OWN_SOLUTION]
    texts = [text for text in sections(pages) if not re.search(r"^:dep .*features", text, re.M)]
    cells = [cell for cell in blocks("rust", texts) if ":dep" not in cell]
    assert len(cells) >= 10
    with Kernel(folder=NOTEBOOKS) as kernel:
        kernel.run(LINK_AS_STOCK)
        kernel.run(LOAD)
        kernel.run(f'std::env::set_current_dir(r"{folder}")?;')
        for cell in cells:
            result = kernel.run(cell)
            if re.search(r"(histogram|_chart|scatter|plot_\w+)\(.*[^;]$", cell.splitlines()[-1]):
                assert result.chart, cell


def test_the_solutions_in_cells_play_both_assignments(kernel):
    moves, names = itertools.chain(["banana"], itertools.repeat("4")), iter(["Ada", "Bo"])
    results = [
        kernel.run(cell, lambda prompt: next(names if "name" in prompt else moves))
        for cell in blocks("rust", sections([OWN_SOLUTION]))
    ]
    said = "\n".join(result.text for result in results)
    assert re.search(
        r"That is not a move.*(You win: Spock beats|wins: \w+ beats Spock)", said, re.S
    )
    counts = re.search(r"Player 1: (\d+); Player 2: (\d+); tie: (\d+)", said).groups()
    assert list(map(int, counts)) == pytest.approx([400, 400, 200], abs=60)
    assert "Trapdoor!" in said and "Catapult!" in said and re.search("(Ada|Bo) WINS!", said)
    assert re.search(r"(\w+) rolls 6 .*\n\1 rolls", said), "a six earns another roll"
    assert sum(bool(result.chart) for result in results) == 4


def test_every_terminal_example_runs(cargo, folder):
    in_help = (ROOT / "src/bin/parlor/help.txt").read_text().split("Examples")[1]
    lines = "\n".join([*blocks("sh", sections(PAGES)), in_help])
    examples = re.findall(r"^\s*(?:cargo run --|parlor) ([^#\n]*)", lines, re.M)
    assert len(examples) >= 8
    manifest = ["--manifest-path", ROOT / "Cargo.toml"]
    for example in examples:
        status, said = cargo("run", *manifest, "--", *shlex.split(example), folder=folder)
        assert status == 0, said


def test_every_link_leads_somewhere():
    for page in PAGES:
        links = re.findall(r"\]\(([^:)#]*)(?:#([^)]+))?\)", page.read_text(encoding="utf-8"))
        for name, anchor in links:
            target = page.parent / (name or page.name)
            assert target.exists(), f"{page.name}: {name}"
            assert not anchor or anchor in anchors(target), f"{page.name}: {name}#{anchor}"
