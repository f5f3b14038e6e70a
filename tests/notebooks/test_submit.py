"""What `cargo submit` accepts and refuses, in real kernels. Each notebook holds many cases."""

import json
import re

import pytest

from tests.notebooks.driver import LOAD, Kernel
from tests.notebooks.handing_in import code, copy_project, ran, save, stream, zipped

WINNER = "rpsls::winner(Move::Spock, Move::Rock)"

# A solution that uses nothing of ours, with all that honestly varies.
OWN_SOLUTION = r"""
:dep evcxr_input = "1"
fn winner(a: usize, b: usize) -> &'static str { ["tie", "win", "lose"][(3 + a - b) % 3] }
let yours = evcxr_input::get_string("Your move?");
let yours = ["rock", "big paper"].iter().position(|name| *name == yours).unwrap();
println!("You {}", winner(yours, 0));
---
let x = dbg!(2 + "3".parse::<i32>()?);
fn unused() {}
---
let luck: u64 = std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), 0);
println!("{:?}", std::time::SystemTime::now());
println!("{:?}", (0..30).collect::<std::collections::HashSet<i32>>());
---
luck / 2
---
std::fs::write("notes.txt", "changed")?;
std::fs::write("new.txt", "made")?;
std::fs::read_to_string("./x.csv")? + &std::fs::read_to_string(["data", "b.csv"].join("/"))?
"""


@pytest.fixture
def submit(cargo, tmp_path):
    def run(cells, *options, folder=tmp_path / "work"):
        path = save(folder / "my #1 work.ipynb", cells)
        before = path.read_bytes()
        result = cargo("submit", path, "--out", tmp_path / "out", *options, PARLOR_BROWSER="none")
        assert path.read_bytes() == before
        return result

    return run


@pytest.fixture(scope="module")
def winner(kernel):
    return ran(kernel, WINNER)


def test_a_solution_wholly_in_cells_is_handed_in_and_its_folder_left_alone(submit, tmp_path):
    work = tmp_path / "work"
    (work / "data").mkdir(parents=True)
    (work / "x.csv").write_text("x")
    (work / "data/b.csv").write_text("b")
    with Kernel(folder=work) as kernel:
        cells = [ran(kernel, cell, "big paper") for cell in OWN_SOLUTION.split("---")]
    (work / "notes.txt").write_text("mine")
    (work / "new.txt").unlink()

    status, said = submit(cells)
    assert status == 0 and "left out" not in said, said
    assert re.search(r"Warning.*Cell 2 .* on stderr", said) and "No cell shows a chart" in said
    assert (work / "notes.txt").read_text() == "mine" and not (work / "new.txt").exists()
    page = (tmp_path / "out/my #1 work.html").read_text(encoding="utf-8")
    assert "Your move? big paper" in page and "You win" in page
    assert "notebooks/x.csv" in zipped(tmp_path / "out")


def test_an_unseeded_game_a_second_seed_and_a_chart_in_a_function_are_accepted(submit, kernel):
    chart = "rpsls::plot_moves(&rpsls::simulate(100, seed)?)"
    cells = [
        code(LOAD),
        ran(kernel, f"fn chart(seed: Seed) -> parlor::Result<parlor::Figure> {{ {chart} }}"),
        ran(kernel, "rpsls::play()?", "spock"),
    ]
    for seed in (1, 2):
        cells.append(ran(kernel, f"let seed = Seed::new({seed});", tags=["parameters"]))
        cells.append(ran(kernel, "chart(seed)?", tags=["chart", "result"]))
    status, said = submit(cells)
    assert status == 0 and said.count("Warning") == 1 and "there is no PDF" in said, said


def test_each_stale_notebook_has_its_first_stale_cell_named(cargo, tmp_path, winner):
    value = winner["outputs"][0] | {"data": {"text/plain": "2"}}
    notebooks = {
        "edited": [code(LOAD), winner | {"source": WINNER.replace("Spock", "Lizard")}, code("1")],
        "broken": [code("1 +* 1", value)],
        "emptied": [code("1 + 1")],
        "early": [code('let n = "x".parse::<u8>()?;', stream("stderr", "invalid digit\n"))],
    }
    paths = [save(tmp_path / f"work/{name}.ipynb", cells) for name, cells in notebooks.items()]
    status, said = cargo("submit", *paths, "--out", tmp_path / "out")
    assert status == 1 and not (tmp_path / "out").exists()
    for report in [
        r"edited.*\n  - Cell 2 .*Spock vaporizes rock.*rock crushes lizard.*Run All Cells.*\n\w",
        r"broken.*\n  - Cell 1 .* ended in an error.*Mend",
        r'emptied.*\n  - Cell 1 .* shows nothing where a fresh run gives "2"',
        r'early.*\n  - Cell 1 .* ended in an error: "invalid digit',
    ]:
        assert re.search(report, said), said


def test_an_edit_to_src_is_caught_and_anyway_hands_in_all_the_same(submit, tmp_path, winner):
    copy_project(tmp_path / "parlor")
    for file in (tmp_path / "parlor/src/rpsls").rglob("*.rs"):
        file.write_bytes(file.read_bytes().replace(b'"vaporizes"', b'"hugs"'))
    status, said = submit([code(LOAD), winner], "--anyway", folder=tmp_path / "parlor/notebooks")
    assert status == 0 and re.search(r"Cell 2 .*Spock hugs rock.*\n.*written anyway", said), said
    assert "notebooks/my #1 work.ipynb" in zipped(tmp_path / "out")


def test_rerun_sets_the_seed_of_a_copy_and_scripts_its_answers(submit, tmp_path):
    cells = [
        code(LOAD),
        code("let names = trapdoors::ask_names(2)?;"),
        code("let seed = Seed::new(2026);", tags=["parameters"]),
        code('format!("{} has seed {seed}", names[1])'),
    ]
    status, said = submit(cells, "--rerun", "--seed", "7")
    assert status == 0 and re.search("Cell 2 .* shows scripted answers", said), said
    cells = json.loads((tmp_path / "out/my #1 work.ipynb").read_bytes())["cells"]
    assert cells[3]["outputs"][0]["data"] == {"text/plain": ['"Hare has seed 7"']}
    assert {output["output_type"] for output in cells[1]["outputs"]} == {"stream"}

    # Scripted answers are given again, so what depends on them is still checked.
    cells[3]["source"] = cells[3]["source"].replace("[1]", "[0]")
    status, said = submit(cells)
    assert status == 1 and re.search("Cell 4 .*Tortoise has seed 7", said), said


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
