"""What `cargo submit` accepts and refuses, in real kernels. Each notebook holds many cases."""

import json
import re
import subprocess
import sys

import pytest

from tests.notebooks.driver import LOAD, Kernel
from tests.notebooks.handing_in import code, ran, save, value, zipped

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


def test_an_unseeded_game_a_second_seed_and_a_chart_in_a_function_are_accepted(
    submit, kernel, tmp_path
):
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

    # Jupyter's own way to a PDF, through LaTeX, finds the charts too.
    export = [sys.executable, "-m", "nbconvert", "--to=latex", "--output=paper"]
    subprocess.run([*export, tmp_path / "out/my #1 work.ipynb"], check=True)
    assert (tmp_path / "out/paper.tex").read_text().count(".png}") == 2


def test_an_edit_to_a_crate_is_caught_and_anyway_hands_in_all_the_same(submit, tmp_path):
    """A stale cell takes ten kernels, so the other kinds are tested in Rust, on a toy kernel."""
    (tmp_path / "work/src").mkdir(parents=True)
    (tmp_path / "work/Cargo.toml").write_text('[package]\nname = "mine"\nedition = "2024"')
    (tmp_path / "work/src/lib.rs").write_text("pub const EDITED: u8 = 25;")
    cell = code(':dep mine = { path = "." }\nmine::EDITED', value({"text/plain": "125"}))
    status, said = submit([cell], "--anyway")
    assert not re.findall(".*left out.*", said)
    assert status == 0 and said.count("That may be chance") == 1, said
    fault = r'ready:\n  - Cell 1 .* shows "125" where a fresh run gives "25".*\n.*written anyway'
    assert re.search(fault, said), said
    assert "notebooks/my #1 work.ipynb" in zipped(tmp_path / "out")


def test_rerun_sets_the_seed_of_a_copy_scripts_its_answers_and_names_failures(submit, tmp_path):
    cells = [
        code(LOAD),
        code("let names = trapdoors::ask_names(2)?;"),
        code("let seed = Seed::new(2026);", tags=["parameters"]),
        code('format!("{} has seed {seed}", names[1])'),
        code("1 +* 1"),
        code('let n = "x".parse::<u8>()?;'),
    ]
    status, said = submit(cells, "--rerun", "--seed", "7", "--anyway")
    assert status == 0 and re.search("Cell 2 .* shows scripted answers", said), said
    faults = r'ready:\n  - Cell 5 .* in an error.*Mend.*\n  - Cell 6 .* in an error: "invalid digit'
    assert re.search(faults, said), said
    cells = json.loads((tmp_path / "out/my #1 work.ipynb").read_bytes())["cells"]
    assert cells[3]["outputs"][0]["data"] == {"text/plain": ['"Hare has seed 7"']}
    assert {output["output_type"] for output in cells[1]["outputs"]} == {"stream"}


def test_after_a_fault_nothing_is_written(submit, tmp_path):
    status, said = submit([code("rpsls::play()?") | {"execution_count": None}])
    assert status == 1 and "waiting for your answer" in said and not (tmp_path / "out").exists()


def test_bad_arguments_are_refused(cargo):
    for arguments, cause in [
        (["--seed", "7"], "--seed needs --rerun"),
        (["--rerun", "--seed", "x"], "whole number"),
        (["missing.ipynb"], "There is no notebook missing.ipynb"),
        (["README.md"], "not a Jupyter notebook"),
        (["--out", "notebooks"], "would overwrite"),
        (["notebooks/rpsls.ipynb", "rpsls.ipynb"], "Two of the notebooks"),
    ]:
        status, said = cargo("submit", *arguments)
        assert status == 1 and cause in said, said
