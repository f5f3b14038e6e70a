"""In a process of its own, the check reads what `play_game` writes to the real stdout."""

import shutil

import pytest

from tests.notebooks.driver import ROOT
from tests.notebooks.edited_crate import Sources, build, run

GAME = """
    use std::io::{Write, stdout};
    while let Some(yours) = ask_move()? {
        let outcome = winner(yours, random_move(computer));
        match outcome {
            Outcome::Tie(_) => { TIE; continue }
            Outcome::FirstWins(rule) => { WIN }
            Outcome::SecondWins(rule) => { LOSS }
        }
        return Ok(Some(outcome));
    }
    return Ok(None);
"""
# What each game does after a tie, a win and a loss.
GAMES = {
    "right": [
        '_ = writeln!(stdout(), "Again.")',
        'std::print!("You "); print!("win: "); std::print!("{rule}")',
        '_ = writeln!(stdout().lock(), "You lose: {rule}")',
    ],
    "swapped": ["", 'std::println!("You lose: {rule}")', 'std::println!("You win: {rule}")'],
    "false tie": ['std::println!("You lose!")', 'println!("{outcome}")', 'println!("{outcome}")'],
    "silent": ["if false { std::println!() }", "", ""],
    "Spanish": ["", 'std::println!("Pierdes: {rule}")', 'std::println!("Ganas: {rule}")'],
}


@pytest.fixture(scope="module")
def check(cargo, tmp_path_factory):
    sources, folder = Sources(), tmp_path_factory.mktemp("stdout")
    for number, (tie, win, loss) in enumerate(GAMES.values()):
        code = GAME.replace("TIE", tie).replace("WIN", win).replace("LOSS", loss)
        sources.add_switch(number, "rpsls::play_game", code)
    sources.files["check_probe.rs"] = (ROOT / "tests/notebooks/check_probe.rs").read_text("utf-8")
    only_checks = ["--no-default-features", "--features", "checks"]
    build(cargo, sources, folder, {"check_probe": "check_probe.rs"}, only_checks)

    def check(game, *arguments):
        temporary = tmp_path_factory.mktemp("temporary")
        folders = dict.fromkeys(["TMPDIR", "TMP"], str(temporary))
        program = shutil.which("check_probe", path=folder)
        said = run(program, *arguments, edit=list(GAMES).index(game), **folders).stdout
        assert not list(temporary.iterdir())
        return said

    return check


@pytest.mark.parametrize(
    ("game", "status", "words"),
    [
        ("swapped", "failed", "but it printed"),
        ("false tie", "failed", "so nobody wins"),
        ("silent", "failed", "did not print the rule"),
        ("Spanish", "passed", "doubt: the check cannot tell who it says won"),
    ],
)
def test_the_real_output_is_judged(check, game, status, words):
    said = check(game)
    assert said.startswith(status) and words in said


def test_a_right_game_passes_and_its_screens_are_kept_in_order(check):
    verdict, tie, win, loss = check("right").split("\n\n")
    assert verdict == "passed: 2,000 games ask, play ties again and print the result"
    assert tie.startswith("A tie: both chose") and tie.splitlines()[2] == "Again."
    assert win.startswith("A win") and win.splitlines()[2].startswith("You win: ")
    assert loss.startswith("A loss") and loss.splitlines()[2].startswith("You lose: ")


def test_in_a_cell_it_is_not_shown_as_passed(check):
    assert check("swapped", "here").startswith("not checked: the check cannot read")
