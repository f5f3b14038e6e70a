"""An edit to a function that the notebooks show reaches the frame, the tally and the replay.

One copy of the crate holds every edit, each behind a switch, so it is compiled once.
"""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.notebooks.driver import ROOT, code_cells

# Each is a function and the code that goes at its top. `ON` is the edit's switch.
EDITS = {
    "never lizard": ("rpsls::random_move", "if ON { return Move::ALL[rng.below(4) as usize] }"),
    "fond of rock": ("rpsls::random_move", "if ON && rng.random_bool(0.5) { return Move::Rock }"),
    "rarely rock": (
        "rpsls::random_move",
        "if ON && rng.clone().random_ratio(1, 800) { rng.below(5); return Move::Rock }",
    ),
    "rock tears paper": (
        "rpsls::winner",
        'if ON && first == Rock && second == Paper { return Outcome::FirstWins(rule(Rock, "tears", Paper)) }',  # noqa: E501
    ),
    "lizard always ties": (
        "rpsls::winner",
        "if ON && first == Lizard { return Outcome::Tie(first) }",
    ),
    "a move is skipped": ("rpsls::self_play", "if ON { random_move(player1); }"),
    "two dice": ("trapdoors::roll_die", "if ON { return 1 + rng.below(2) + rng.below(3) }"),
    "rarely one": (
        "trapdoors::roll_die",
        "if ON && rng.clone().random_ratio(1, 1000) { rng.below(sides); return 1 }",
    ),
    "past the goal": (
        "trapdoors::take_turn",
        "if ON && from + roll > 12 { return Step { landed: Some(from + roll), to: from + roll } }",
    ),
    "a roll is skipped": ("trapdoors::play_game", "if ON { roll_die(6, &mut dice[0]); }"),
    "one trapdoor": ("trapdoors::set_up", "if ON { return vec![Jump { from: 11, to: 0 }] }"),
    "no catapults": ("trapdoors::place_catapults", "if ON { return Vec::new() }"),
    "lowest spaces": (
        "trapdoors::take_spaces",
        "if ON { return free.drain(..count as usize).collect() }",
    ),
}
BREAKING = {
    "always rock": ("rpsls::random_move", "if ON { return Move::Rock }"),
    "workers panic": (
        "rpsls::random_move",
        'if ON { assert_eq!(std::thread::current().name(), Some("main"), "boom"); rng.below(2); }',
    ),
    "blank die": ("trapdoors::roll_die", "if ON { return 0 }"),
    "nobody moves": ("trapdoors::take_turn", "if ON { return Step { landed: None, to: from } }"),
}
AT_THE_KEYBOARD = {
    name: (name, f'if ON {{ println!("edited {name}") }}')
    for name in [
        "rpsls::winner_code",
        "rpsls::play_game",
        "rpsls::ask_move",
        "trapdoors::ask_names",
        "trapdoors::play",
    ]
}
ALL = EDITS | BREAKING | AT_THE_KEYBOARD
SWITCH = """
static EDIT: std::sync::LazyLock<i32> =
    std::sync::LazyLock::new(|| std::env::var("EDIT").unwrap().parse().unwrap());
"""


@pytest.fixture(scope="module")
def probe(cargo):
    # In a fixed place, and on the dependencies that the Rust tests compile.
    copy = ROOT / "target/edited"
    shutil.rmtree(copy, ignore_errors=True)
    for folder in ["src", "boards", "benches", "xtask"]:
        shutil.copytree(ROOT / folder, copy / folder)
    shutil.copy(ROOT / "Cargo.lock", copy)
    # With the same version, cargo would put the copy's files in place of the real crate's.
    manifest = (ROOT / "Cargo.toml").read_text(encoding="utf-8")
    manifest = re.sub(r'(?m)^version = ".*"', 'version = "0.0.0"', manifest, count=1)
    (copy / "Cargo.toml").write_text(manifest, encoding="utf-8")
    (copy / "examples").mkdir()
    shutil.copy(Path(__file__).with_name("edit_probe.rs"), copy / "examples")
    with (copy / "src/lib.rs").open("a") as lib:
        lib.write(SWITCH)
    for number, (function, code) in enumerate(ALL.values()):
        game, name = function.split("::")
        code = "{ use rand::RngExt; " + code.replace("ON", f"*crate::EDIT == {number}") + " }"
        opening, found = re.compile(rf"^(?:pub\S* )?fn {name}\([^{{]*\{{", re.M), 0
        for file in (copy / "src" / game / "game").iterdir():
            text, times = opening.subn(rf"\g<0> {code}", file.read_text(encoding="utf-8"))
            file.write_text(text, encoding="utf-8")
            found += times
        assert found == 1, function
    options = ["--offline", "--example=edit_probe", "--target-dir", ROOT / "target"]
    status, said = cargo("build", *options, folder=copy)
    assert status == 0, said

    def run(edit, what):
        number = list(ALL).index(edit) if edit else -1
        return subprocess.run(
            [ROOT / "target/debug/examples/edit_probe", what],
            env=os.environ | {"EDIT": str(number), "PARLOR_SCRIPTED": "1"},
            capture_output=True,
            encoding="utf-8",
            timeout=600,
        )

    return run


def results(done):
    assert done.returncode == 0, done.stderr
    lines = (line.split(": ", 1) for line in done.stdout.splitlines())
    return {name: value if name == "test" else json.loads(value) for name, value in lines}


@pytest.fixture(scope="module")
def unedited(probe):
    runs = {game: probe(None, game) for game in ["rpsls", "trapdoors"]}
    assert not any(done.stderr or "edited" in done.stdout for done in runs.values())
    return {game: results(done) for game, done in runs.items()}


def test_every_shown_function_has_an_edit():
    cells = code_cells("rpsls.ipynb") + code_cells("trapdoors.ipynb")
    shown = re.findall(r"\w+::[a-z_]+", " ".join(re.findall(r'source\("(.*?)"', "\n".join(cells))))
    assert set(shown) == {function for function, _ in ALL.values()}


# These fill the look-up tables and the exact answer, so both follow the edit.
FOLLOWED = ["rock tears paper", "past the goal", "one trapdoor", "no catapults", "lowest spaces"]


@pytest.mark.parametrize("edit", EDITS)
def test_the_frame_the_tally_and_the_replay_agree_on_an_edit(probe, unedited, edit):
    game = EDITS[edit][0].split("::")[0]
    done = probe(edit, game)
    after, before = results(done), unedited[game]
    for games in [1000, 30000]:
        assert after[f"frame {games}"] == after[f"tally {games}"] == after[f"replay {games}"]
    assert after["replay 30000"] != before["replay 30000"] and after["huge"] != before["huge"]
    a_game = [count / 30_000 for count in after["replay 30000"]]
    assert [count / 20e6 for count in after["huge"]] == pytest.approx(a_game, 0.02, 0.01)

    assert (
        ("slower" in done.stderr)
        == ("may no longer apply" in after["test"])
        == (edit not in FOLLOWED)
    )
    if edit in FOLLOWED:
        assert "does not apply" not in after["test"]
    if edit in ["never lizard", "two dice"]:
        assert "the exact answer does not apply" in after["test"]
    if edit == "never lizard":
        assert after["huge"][-1] == 0


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ("always rock", "no winner after 10,000 rounds"),
        ("workers panic", "The run ended in a panic"),
        ("blank die", "no winner after 5,000,000 turns"),
        ("nobody moves", "can never reach the goal"),
    ],
)
def test_an_edit_that_breaks_the_game_gets_an_error(probe, edit, message):
    done = probe(edit, BREAKING[edit][0].split("::")[0])
    assert done.returncode == 1 and message in done.stderr


@pytest.mark.parametrize("edit", AT_THE_KEYBOARD)
def test_play_at_the_keyboard_runs_the_shown_code(probe, edit):
    said = probe(edit, "play").stdout
    assert f"edited {edit}\n" in said
    assert "Final score after 1 game" in said and "Seat 2 goes to Hare" in said and "WINS!" in said


def test_the_players_follow_an_edit(probe):
    before = results(probe(None, "players"))
    assert before["lizards"] > 150 and results(probe("never lizard", "players"))["lizards"] == 0
    after = results(probe("rock tears paper", "players"))
    assert after["papers"] < 5 and after["score"] < -990
