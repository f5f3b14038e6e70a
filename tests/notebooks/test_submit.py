"""`cargo submit`."""

import json
import re
import zipfile

import pypdf
import pytest

from tests.notebooks.driver import LOAD, NOTEBOOKS, ROOT, read_notebook


def cell_with(notebook, words):
    cells = enumerate(notebook["cells"], 1)
    return next(
        (n, c) for n, c in cells if c["cell_type"] == "code" and words in "".join(c["source"])
    )


@pytest.fixture
def notebook():
    return read_notebook("rpsls.ipynb")


@pytest.fixture
def submit(cargo, tmp_path):
    def run(notebook, *options):
        path = tmp_path / "my #1 work.ipynb"
        path.write_text(json.dumps(notebook))
        result = cargo("submit", path, "--out", tmp_path / "out", *options, PARLOR_BROWSER="none")
        assert path.read_text() == json.dumps(notebook)
        return result

    return run


def stream(name, text):
    return {"outputs": [{"output_type": "stream", "name": name, "text": text}]}


ERROR = {"output_type": "error", "ename": "Error", "evalue": "mismatched types", "traceback": []}


@pytest.mark.parametrize(
    ("words", "change", "cause"),
    [
        ("first_rounds", {"execution_count": None}, "has not been run. Choose Run"),
        ("first_rounds", {"outputs": [ERROR]}, 'ended in an error: "mismatched types"'),
        ("first_rounds", stream("stderr", "No such column.\n"), 'error: "No such column."'),
        ("first_rounds", stream("stderr", "thread panicked at x:1:\nboom\n"), 'panicked: "boom"'),
        ("first_rounds", {"outputs": []}, "shows no result"),
        ("plot_moves", {"outputs": []}, "shows no chart"),
        (
            "play()",
            stream("stdout", "Stopped before a game was finished"),
            "shows no finished game",
        ),
        ("Seed::new", {"source": "let seed = Seed::fresh(); let games = 5;"}, "plain numbers"),
    ],
)
def test_a_faulty_cell_is_named(notebook, submit, tmp_path, words, change, cause):
    number, cell = cell_with(notebook, words)
    cell |= change
    status, said = submit(notebook)
    assert status == 1 and re.search(rf"Cell {number} \(.*{re.escape(cause)}", said), said
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("name", ["rpsls", "trapdoors", "explore"])
@pytest.mark.parametrize(("seed", "games"), [(7, 1000), (2026, 2000), (2026, 100), (202, 1000)])
def test_results_must_match_the_parameters(submit, name, seed, games):
    notebook = read_notebook(f"{name}.ipynb")
    source = f"// Seed::new(2026)\nlet seed = Seed::new({seed});\nlet games: u64 = {games:_};"
    number, cell = cell_with(notebook, "Seed::new")
    cell["source"] = source
    status, said = submit(notebook)
    assert status == 1
    assert f"seed 2026, but cell {number} says {games} games of seed {seed}" in said
    assert f"Select cell {number}," in said


def test_a_variable_set_again_after_its_use_is_warned_of(submit):
    notebook = read_notebook("trapdoors.ipynb")
    number, cell = cell_with(notebook, "let layout")
    cell["execution_count"] = 99
    status, said = submit(notebook)
    assert status == 0 and f"Cell {number} set `setup` again" in said, said


@pytest.mark.parametrize(
    ("code", "is_lost"),
    [
        ('histogram(&results, "rounds")?.titled("Mine");', True),
        ("let few = results.head(Some(9));\nrpsls::plot_moves(&few)?;", True),
        ('rpsls::plot_moves(&results)?.save("moves.png")?;', False),
        ("let chart =\n    rpsls::plot_moves(&results)?;", False),
    ],
)
def test_a_chart_of_ones_own_must_show(notebook, submit, code, is_lost):
    added = {"id": "mine", "metadata": {}, "source": code, "outputs": [], "execution_count": 99}
    notebook["cells"].append(added | {"cell_type": "code"})
    status, said = submit(notebook)
    assert (status, "shows no chart" in said) == (is_lost, is_lost), said


def test_a_deleted_chart_is_missed(notebook, submit):
    notebook["cells"] = [c for c in notebook["cells"] if "plot_moves" not in "".join(c["source"])]
    status, said = submit(notebook)
    assert status == 1 and "`plot_moves` is missing" in said


def test_a_students_own_game_passes_without_warnings_or_a_browser(notebook, submit, tmp_path):
    notebook["cells"][0]["source"] = "# RPSLS\n\n**Name:** Zoë"
    cell_with(notebook, "play()")[1].update(stream("stdout", "You win: paper covers rock.\n"))
    cell_with(notebook, ":dep")[1].update(stream("stderr", "   Compiling polars v0.55.2\n"))
    stale_pdf = tmp_path / "out/my #1 work.pdf"
    stale_pdf.parent.mkdir()
    stale_pdf.touch()
    status, said = submit(notebook)
    assert status == 0 and "Warning" not in said and "there is no PDF" in said, said
    assert not stale_pdf.exists()
    assert stale_pdf.with_suffix(".ipynb").read_text() == json.dumps(notebook)
    page = stale_pdf.with_suffix(".html").read_text(encoding="utf-8")
    assert "Zoë" in page and "You win: paper covers rock." in page and "Compiling" not in page
    assert not re.search(r"""(src|href)=["']?(https?:)?//|<script|@import|url\(["']?http""", page)


def test_both_assignments_get_every_file(cargo, tmp_path, browser_path):
    status, said = cargo("submit", "--out", tmp_path)
    assert status == 0, said
    assert "placeholder" in said and "scripted" in said and "only to be re-run" in said
    assert "out of date" not in said
    names = {f"{name}.{end}" for name in ("rpsls", "trapdoors") for end in ("ipynb", "html", "pdf")}
    assert {path.name for path in tmp_path.iterdir()} == names | {"parlor.zip"}
    for name, charts in [("rpsls", 5), ("trapdoors", 4)]:
        pages = pypdf.PdfReader(tmp_path / f"{name}.pdf").pages
        # A chart cut by a page break would be on two pages.
        assert sum(len(page.images) for page in pages) == charts
    zipped = zipfile.ZipFile(tmp_path / "parlor.zip")
    assert zipped.read("parlor/notebooks/rpsls.ipynb") == (NOTEBOOKS / "rpsls.ipynb").read_bytes()


def test_rerun_sets_the_seed_of_a_copy(notebook, submit, tmp_path):
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell |= {"outputs": [], "execution_count": None}
    cell_with(notebook, ":dep")[1]["source"] = LOAD.replace('".."', json.dumps(str(ROOT)))
    status, said = submit(notebook, "--rerun", "--seed", "7")
    assert status == 0, said
    copy = (tmp_path / "out/my #1 work.ipynb").read_text(encoding="utf-8")
    assert "Seed::new(7)" in copy and "1,000 games of seed 7" in copy and "seed 2026" not in copy
    assert "(scripted answer)" in copy


def test_a_filter_that_leaves_no_rows_is_no_fault(notebook, submit):
    cell_with(notebook, ":dep")[1]["source"] = LOAD.replace('".."', json.dumps(str(ROOT)))
    cell = cell_with(notebook, ".gt(1)")[1]
    cell["source"] = "".join(cell["source"]).replace(".gt(1)", ".gt(99)")
    status, said = submit(notebook, "--rerun")
    assert status == 0, said


def test_bad_arguments_are_refused(cargo):
    for arguments, cause in [
        (["--seed", "7"], "--seed needs --rerun"),
        (["--rerun", "--seed", "x"], "whole number"),
        (["missing.ipynb"], "Could not read missing.ipynb"),
        (["README.md"], "not a Jupyter notebook"),
        (["--out", "notebooks"], "would overwrite"),
        (["notebooks/rpsls.ipynb", "rpsls.ipynb"], "Two of the notebooks"),
    ]:
        status, said = cargo("submit", *arguments)
        assert status == 1 and cause in said, said
