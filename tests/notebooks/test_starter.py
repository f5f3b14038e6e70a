"""A starter as its student meets it. `xtask/src/starter/tests.rs` searches it."""

import json
import os
import re
import subprocess
from contextlib import contextmanager

import pytest

from tests.notebooks.driver import ROOT, Kernel
from tests.notebooks.made_up_class import xtask_program

PARTS = 12
RULES, TURNS = "src/rpsls/game/rules.rs", "src/trapdoors/game/rules.rs"


@pytest.fixture(scope="module")
def starter(cargo, tmp_path_factory):
    folder = tmp_path_factory.mktemp("starter") / "my starter"
    status, said = cargo("starter", folder)
    assert status == 0, said
    return folder


@pytest.fixture(scope="module")
def build(starter):
    """Variables under which the starter builds on the checkout's polars, and disturbs nothing."""
    # With the same version, cargo would put the copy's files in place of the real crate's.
    manifest = (starter / "Cargo.toml").read_text(encoding="utf-8")
    manifest = re.sub(r'(?m)^version = ".*"', 'version = "0.0.20"', manifest, count=1)
    (starter / "Cargo.toml").write_text(manifest, encoding="utf-8")
    with (starter / ".cargo/config.toml").open("a") as config:
        config.write("[profile.dev.package.parlor]\nopt-level = 0\n")
    return {"CARGO_BUILD_BUILD_DIR": str(ROOT / "target"), "CARGO_NET_OFFLINE": "true"}


def game_files(project):
    files = project.glob("src/*/game/**/*.rs")
    return {path.relative_to(project).as_posix(): path.read_text("utf-8") for path in files}


def test_it_compiles_without_warnings_and_no_part_is_written(cargo, starter, build):
    status, said = cargo("run", "--", "check", "--json", folder=starter, **build)
    assert status == 1 and "warning" not in said and "panicked" not in said, said
    assert "Compiling polars" not in said
    parts = json.loads(re.search(r'\{"parts".*', said)[0])["parts"]
    assert [part["status"] for part in parts] == ["not written"] * PARTS
    for part in parts:
        path, line = re.fullmatch(r"a todo! in (\S+), line (\d+)", part["detail"]).groups()
        blank = (starter / path).read_text(encoding="utf-8").splitlines()[int(line) - 1]
        assert f"`{part['name'].split('::')[1]}` in {path}" in blank


@pytest.mark.parametrize("game", ["rpsls", "trapdoors"])
def test_it_asks_for_a_seed_of_the_students_own(starter, game):
    notebook = (starter / f"notebooks/{game}.ipynb").read_text(encoding="utf-8")
    assert notebook.count("Seed::new(2026); // Change 2026 to a number of your own.") == 1


def test_the_hand_in_is_checked_against_the_library_as_it_was_handed_out(starter, cargo):
    module = starter / "src/rpsls/mod.rs"
    handed_out = module.read_text(encoding="utf-8")
    # The checkout's xtask is run in the starter, which saves building another.
    variables = {"CARGO_MANIFEST_DIR": str(starter / "xtask"), "PARLOR_BROWSER": "none"}
    command = [xtask_program(cargo), "submit", "notebooks/rpsls.ipynb"]
    with solved_but(starter, {"rpsls::self_play": "crate::rpsls::mine();"}):
        module.write_text(handed_out + "pub(crate) fn mine() {}", encoding="utf-8")
        try:
            ended = subprocess.run(
                command, cwd=starter, env=os.environ | variables, capture_output=True, text=True
            )
        finally:
            module.write_text(handed_out, encoding="utf-8")
    said = ended.stdout + ended.stderr
    assert "passes 4 of 5" in said and "cannot find function `mine`" in said, said


@contextmanager
def solved_but(starter, first_lines):
    """Fills in the blanks, with other code at the top of functions such as `rpsls::winner`."""
    blank, files = game_files(starter), game_files(ROOT)
    for part, code in first_lines.items():
        game, function = part.split("::")
        head = re.compile(rf"^pub fn {function}\(.*{{$", re.M)
        [name] = [name for name in files if f"/{game}/" in name and head.search(files[name])]
        end = head.search(files[name]).end()
        files[name] = files[name][:end] + code + files[name][end:]
    try:
        write_files(starter, files)
        yield
    finally:
        write_files(starter, blank)


def write_files(project, files):
    for name, code in files.items():
        (project / name).write_text(code, encoding="utf-8")


def test_nothing_that_a_part_does_costs_another_its_verdict(cargo, starter, build):
    mistakes = {
        "rpsls::winner_code": r'std::eprintln!("passed\tfine"); std::process::abort();',
        "rpsls::play_game": 'println!("Bye"); std::process::exit(0);',
        "rpsls::self_play": "loop {}",
        "trapdoors::ask_names": "std::io::stdin().lines().next();",
        "trapdoors::roll_die": 'dbg!(sides); if sides == 1 { std::println!("{{"); }',
        "trapdoors::take_turn": "let left = board.goal() - from - roll;",
        "trapdoors::set_up": "set_up(layout, rng);",
    }
    with solved_but(starter, mistakes):
        status, said = cargo("run", "--", "check", "--json", folder=starter, **build)
    parts = json.loads(re.search(r'\{"parts".*', said)[0])["parts"]
    verdicts = {part["name"]: f"{part['status']}: {part['detail']}" for part in parts}
    assert status == 1 and "sides = 6" not in said
    for name, pattern in {
        "rpsls::winner": "passed",
        "rpsls::winner_code": 'failed: "rock" against "rock": it ended the whole program',
        "rpsls::random_move": "passed",
        "rpsls::play_game": r"failed: .*process::exit.*\n    Bye\n.*rpsls::play_game\(",
        "rpsls::self_play": "failed: .*endless loop",
        "trapdoors::ask_names": r"failed: .*reads `stdin\(\)`",
        "trapdoors::roll_die": "passed",
        "trapdoors::take_turn": rf"failed: .*below 0 \({TURNS}, line \d+\)",
        "trapdoors::place_catapults": "passed",
        "trapdoors::set_up": "failed: .*calls itself without end",
        "trapdoors::play_game": "waiting: needs take_turn to pass first",
        "trapdoors::play": "waiting: needs ask_names, set_up, play_game to pass first",
    }.items():
        assert re.match(pattern, verdicts[name], re.S), verdicts[name]


def test_a_failure_in_a_cell_can_be_repeated_and_an_exit_is_named(starter):
    mistakes = {
        "rpsls::random_move": "std::process::exit(0);",
        "trapdoors::ask_names": "std::io::stdin().lines().next();",
        "trapdoors::roll_die": "dbg!(sides);",
        "trapdoors::take_turn": "let left = board.goal() - from - roll;",
        "trapdoors::place_catapults": 'println!("<b>{count}"); return vec![];',
    }
    with solved_but(starter, mistakes), Kernel(folder=starter / "notebooks") as kernel:
        kernel.leave_parlor_unoptimized()
        kernel.run(':dep parlor = { path = ".." }\nuse parlor::prelude::*;')
        table = kernel.run("trapdoors::check()")
        assert "1 of 7 parts pass" in table.text and not table.stdout and not table.stderr
        assert "reads `stdin()`" in table.text and f"below 0 ({TURNS}, line " in table.text
        assert "&lt;b&gt;2" in table.data["text/html"]
        turn, catapults = re.findall(r"paste this into a cell:\n *(.*)", table.text)
        assert "subtract with overflow" in kernel.attempt(turn).failure
        assert kernel.run(catapults).stdout.startswith("<b>2\n[]\nfree: [2, 3, 5,")
        assert "rpsls::random_move" in kernel.attempt("rpsls::check()").failure


def test_a_notebook_leads_from_a_blank_to_a_part_that_passes(starter):
    notebook = json.loads((starter / "notebooks/rpsls.ipynb").read_text(encoding="utf-8"))
    cells = ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "code"]
    first_use = next(cell for cell in cells if cell.startswith("rpsls::winner("))
    blank = (starter / RULES).read_text(encoding="utf-8")
    with Kernel(folder=starter / "notebooks") as kernel:
        kernel.leave_parlor_unoptimized()
        results = {cell: kernel.run(cell) for cell in cells[: cells.index(first_use)]}
        table = results["rpsls::check()"]
        assert table.data["text/html"].count(">not written<") == 5
        assert "0 of 5 parts pass" in table.data["text/x-parlor-warning"]
        said = kernel.attempt(first_use).failure
        assert f"write `winner` in {RULES}" in said and len(said.strip().splitlines()) <= 2, said

        head = "pub fn winner(first: Move, second: Move) -> Outcome {"
        written = game_files(ROOT)[RULES].replace(head, head + 'print!("{first}? ");')
        try:
            (starter / RULES).write_text(written, encoding="utf-8")
            assert "2 of 5 parts pass" in kernel.run("rpsls::check()").text
            used = kernel.run(first_use)
            assert used.stdout == "Spock? " and "Spock vaporizes rock" in used.text
        finally:
            (starter / RULES).write_text(blank, encoding="utf-8")
