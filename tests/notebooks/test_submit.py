"""The options of `cargo submit`, and whole notebooks handed in from real kernels."""

import json
import re
import subprocess
import sys

import pytest

from tests.notebooks.driver import LOAD, ROOT, Kernel
from tests.notebooks.handing_in import code, ran, save, stream, zipped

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
    assert status == 0 and "could not be checked" not in said, said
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
        ran(kernel, LOAD),
        ran(kernel, f"fn chart(seed: Seed) -> parlor::Result<parlor::Figure> {{ {chart} }}"),
        ran(kernel, "rpsls::play()?", "spock"),
    ]
    for seed in (1, 2):
        cells.append(ran(kernel, f"let seed = Seed::new({seed});", tags=["parameters"]))
        cells.append(ran(kernel, "chart(seed)?", tags=["chart", "result"]))
    # The notebook is saved outside the project, where `..` still means the project.
    status, said = submit(cells)
    assert status == 0 and said.count("Warning") == 1 and "there is no PDF" in said, said
    assert said.splitlines()[-1].startswith("Upload parlor.zip")

    # Jupyter's own way to a PDF, through LaTeX, finds the charts too.
    export = [sys.executable, "-m", "nbconvert", "--to=latex", "--output=paper"]
    subprocess.run([*export, tmp_path / "out/my #1 work.ipynb"], check=True)
    assert (tmp_path / "out/paper.tex").read_text().count(".png}") == 2


def test_rerun_runs_each_cell_once_in_the_notebooks_folder_until_one_fails(submit, tmp_path):
    append = (
        'std::io::Write::write_all(&mut std::fs::File::options().append(true).open("log")?, b"x")?;'
    )
    cells = [
        code(LOAD.replace('".."', json.dumps(ROOT.as_posix()))),
        code("let names = trapdoors::ask_names(2)?;"),
        code("let seed = Seed::new(2026);", tags=["parameters"]),
        code('format!("{} has seed {seed}", names[1])'),
        code(append),
        code(
            ':dep evcxr_input = "1"\n[0; 3].map(|_| evcxr_input::get_string("Who?"))',
            stream("stdin", "Who? Zoë King\nYou rolled 4. Go on? yes\n"),
        ),
        code('let n = "x".parse::<u8>()?;'),
        code(append, stream("stdout", "from an earlier run")),
    ]
    (tmp_path / "work").mkdir()
    (tmp_path / "work/log").touch()
    status, said = submit(cells, "--rerun", "--seed", "7", "--anyway")
    assert status == 0 and re.search("Cell 2 .* shows scripted answers", said), said
    assert re.search(r'ready:\n  - Cell 7 .* error: "invalid digit.*\n  - Cell 8 .* not been', said)
    assert (tmp_path / "work/log").read_text() == "x"
    cells = json.loads((tmp_path / "out/my #1 work.ipynb").read_bytes())["cells"]
    assert cells[3]["outputs"][0]["data"] == {"text/plain": ['"Hare has seed 7"']}
    questions, answers, _record = cells[5]["outputs"]
    assert answers["data"] == {"text/plain": ['["Zoë King", "yes", "Zoë King"]']}
    assert ["scripted" in line for line in questions["text"]] == [False, False, True]
    assert cells[7]["outputs"] == [] and cells[7]["execution_count"] is None


def test_a_seed_is_refused_if_a_cell_below_would_undo_it(submit):
    first = code("let seed = Seed::new(1);", tags=["parameters"])
    local = code("for n in 0..2 {\n    let seed = Seed::new(n);\n}")
    second = code("let games = 5; let seed = Seed::new(2026);")
    status, said = submit([first, local, second], "--rerun", "--seed", "7")
    assert status == 1 and re.search("but Cell 3 .* sets `seed` again", said), said


def test_rerun_gives_up_on_a_cell_that_never_stops_asking(submit, tmp_path):
    asking = ':dep evcxr_input = "1"\nwhile evcxr_input::get_string("Word?") != "please" {};'
    status, said = submit([code(asking)], "--rerun")
    assert status == 1 and re.search("Cell 1 .* asks for more answers", said), said
    assert not (tmp_path / "out").exists()


def test_after_a_fault_nothing_is_written(submit, tmp_path):
    status, said = submit([code("rpsls::play()?") | {"execution_count": None}])
    assert status == 1 and "waiting for your answer" in said and not (tmp_path / "out").exists()


def test_bad_arguments_are_refused(cargo):
    for arguments, cause in [
        (["--seed", "7"], "--seed needs --rerun"),
        (["--rerun", "--seed", "x"], "whole number"),
        (["missing.ipynb"], "There is no notebook missing.ipynb"),
        (["src"], "no notebook src, here or in notebooks/. That folder has: explore, rpsls, "),
        (["README.md"], "not a Jupyter notebook"),
        (["--out", "notebooks"], "would overwrite"),
        (["notebooks/rpsls", "rpsls.ipynb"], "Two of the notebooks"),
    ]:
        status, said = cargo("submit", *arguments)
        assert status == 1 and cause in said, said
