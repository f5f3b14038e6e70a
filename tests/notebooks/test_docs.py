"""The manual's examples, run as a reader would run them."""

import re
import shlex
import shutil

import pytest
from playwright.sync_api import expect

from tests.notebooks.driver import LOAD, NOTEBOOKS, ROOT, Kernel, read_notebook
from tests.notebooks.lab_driver import open_notebook, serving

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
HOW_TO = ROOT / "docs/how-to.md"
# test_blank_parts.py runs this page.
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


def cells_of(pages):
    # A section that turns on polars' features has a test of its own, for the minutes of its build.
    texts = [text for text in sections(pages) if not re.search(r"^:dep .*features", text, re.M)]
    return [cell for cell in blocks("rust", texts) if ":dep" not in cell]


def load_in(kernel, folder):
    kernel.run(f'{LOAD}\nstd::env::set_current_dir(r"{folder}").unwrap();')


def run_example(kernel, cell):
    result = kernel.run(cell)
    if re.search(r"(histogram|_chart|scatter|plot_\w+)\(.*[^;]$", cell.splitlines()[-1]):
        assert result.chart, cell
    return result


def test_each_recipe_stands_alone(folder):
    recipes = cells_of([HOW_TO])
    assert len(recipes) >= 10
    with Kernel() as kernel:
        for recipe in recipes:
            # Pasted into an assignment, it must not replace what the cells below it use.
            assert not re.search(r"let (mut )?(seed|games|results|setup|names)\b", recipe)
            kernel.run(":clear")
            load_in(kernel, folder)
            run_example(kernel, recipe)


def test_the_other_pages_cells_run_in_order(folder):
    cells = cells_of([page for page in PAGES if page not in (HOW_TO, OWN_SOLUTION)])
    assert len(cells) >= 8
    with Kernel() as kernel:
        load_in(kernel, folder)
        for cell in cells:
            run_example(kernel, cell)


@pytest.mark.parametrize(
    "cell",
    [
        'table(&rows).save("no-such-folder/rows.csv");',
        'for _ in 0..2 { rows.clone().vstack_mut(&df!("other" => [1])?); };',
        'fn keep() { std::fs::write("no-such-folder/notes.txt", ""); }\nkeep();',
    ],
    ids=["ours", "polars in a loop", "std in a function"],
)
def test_an_error_that_a_cell_throws_away_is_seen(kernel, cell):
    kernel.run("let rows = rpsls::simulate(10, Seed::new(1))?;")
    shown = " ".join(kernel.attempt(cell).failure.split())
    assert "`Result` that must be used" in shown and "Put `?` before its semicolon" in shown


def test_an_error_can_be_ignored_on_purpose(kernel):
    assert kernel.run('let _ = std::fs::write("no-such-folder/notes.txt", "");\n1').text == "1"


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


@pytest.mark.parametrize("name", sorted(path.name for path in NOTEBOOKS.glob("*.ipynb")))
def test_a_notebook_links_the_how_to_page_and_its_links_lead_somewhere(name):
    cells = [cell for cell in read_notebook(name)["cells"] if cell["cell_type"] == "markdown"]
    text = "\n".join("".join(cell["source"]) for cell in cells)
    # As JupyterLab makes them.
    own_anchors = [heading.replace(" ", "-") for heading in re.findall(r"^#+ (.*)", text, re.M)]
    links = re.findall(r"\]\(([^:)#]*)(?:#([^)]+))?\)", text)
    assert ("../docs/how-to.md", "") in links
    for file, anchor in links:
        assert (NOTEBOOKS / file).exists(), file
        assert not anchor or anchor in (anchors(NOTEBOOKS / file) if file else own_anchors), anchor


def test_in_jupyterlab_a_requirement_leads_to_its_section_and_the_manual_is_rendered(
    page, tmp_path
):
    for name in ("notebooks", "docs"):
        shutil.copytree(ROOT / name, tmp_path / "work" / name)
    command = ["cargo", "lab", f"--ServerApp.root_dir={tmp_path / 'work'}"]
    with serving(command, tmp_path, {}) as server:
        open_notebook(page, server, "notebooks/trapdoors.ipynb")
        heading = page.get_by_role("heading", name="Part 5. The win")
        expect(heading).not_to_be_in_viewport()
        page.get_by_role("link", name="The win", exact=True).click()
        expect(heading).to_be_in_viewport()

        page.get_by_role("link", name="docs/how-to.md").click()
        expect(page.locator(".jp-MarkdownViewer h1")).to_contain_text("How do I")
