"""An edit in `src/` reaches every result, and nothing takes the edited game for the usual one.

The number of moves is fixed when the crate is compiled, so there is a build for three, five and
seven. The builds for five and seven also hold the other edits, each behind a switch. Any edit turns
the look-up tables off, so the build for seven gets the edits that the exact values must follow.
"""

import csv
import functools
import json
import re

import pytest

from tests.notebooks.driver import code_cells
from tests.notebooks.edited_crate import Hunk, Sources, build, edits_in_the_manual, run

MANUAL = edits_in_the_manual()
THREE, SEVEN, VERB = "Plain rock, paper, scissors", "Seven moves", "Another verb"
TWO_WINS, LOADED, TWO_DICE = "Two wins take the game", "A loaded die", "Two dice"
SIX, SENT_BACK = "A six rolls again", "Landing on a player sends them back"
# The manual's other edits, with the function that each changes.
HOUSE_RULES = {
    TWO_WINS: "rpsls::self_play",
    LOADED: "trapdoors::roll_die",
    TWO_DICE: "trapdoors::roll_die",
    SIX: "trapdoors::play_game",
    SENT_BACK: "trapdoors::play_game",
}

DOUBLE = "a six counts double"
# Each is a function and the code that goes at its top.
EDITS = {
    "fair move": ("rpsls::random_move", "return Move::ALL[rng.random_range(0..5)]"),
    "fair die": ("trapdoors::roll_die", "return rng.random_range(1..=sides)"),
    "never lizard": ("rpsls::random_move", "return Move::ALL[rng.below(4) as usize]"),
    "rarely rock": (
        "rpsls::random_move",
        "if rng.clone().random_ratio(1, 800) { rng.below(5); return Move::Rock }",
    ),
    "rock tears paper": (
        "rpsls::winner",
        "if (first, second) == (Rock, Paper) {"
        ' return Outcome::FirstWins(rule(Rock, "tears", Paper)) }',
    ),
    "lizard always ties": ("rpsls::winner", "if first == Lizard { return Outcome::Tie(first) }"),
    "a move is skipped": ("rpsls::self_play", "random_move(player1);"),
    "the loser wins the last round": (
        "rpsls::self_play",
        "if player1.clone().below(5) == 0 {"
        " return vec![(Move::Paper, Move::Rock), (Move::Paper, Move::Rock),"
        " (Move::Rock, Move::Paper)] }",
    ),
    "rarely one": (
        "trapdoors::roll_die",
        "if rng.clone().random_ratio(1, 1000) { rng.below(sides); return 1 }",
    ),
    "past the goal": (
        "trapdoors::take_turn",
        "if from + roll > 12 { return Step { landed: Some(from + roll), to: from + roll } }",
    ),
    "a one is lost, and 7 is unlucky": (
        "trapdoors::take_turn",
        "if roll == 1 && from == 0 { return Step { landed: None, to: from } }"
        " if from + roll == 7 { return Step { landed: Some(7), to: 2 } }",
    ),
    DOUBLE: (
        "trapdoors::take_turn",
        "if roll == 6 { return take_turn(board, Finish::Exact, from, 12) }",
    ),
    "one trapdoor": ("trapdoors::set_up", "return vec![Jump { from: 11, to: 0 }]"),
    "no catapults": ("trapdoors::place_catapults", "return Vec::new()"),
    "lowest spaces": ("trapdoors::take_spaces", "return free.drain(..count as usize).collect()"),
}
BREAKING = {
    "always rock": ("rpsls::random_move", "return Move::Rock"),
    "workers panic": (
        "rpsls::random_move",
        'assert_eq!(std::thread::current().name(), Some("main"), "boom"); rng.below(2);',
    ),
    "seat for a winner": ("trapdoors::play_game", "return Some(0)"),
    "blank die": ("trapdoors::roll_die", "return 0"),
    "nobody moves": ("trapdoors::take_turn", "return Step { landed: None, to: from }"),
}
AT_THE_KEYBOARD = {
    name: (name, f'println!("edited {name}")')
    for name in [
        "rpsls::winner_code",
        "rpsls::play_game",
        "rpsls::ask_move",
        "trapdoors::ask_names",
        "trapdoors::play",
    ]
}
UNSEEDED = {"unseeded die": ("trapdoors::roll_die", "return rand::random_range(1..=sides)")}
# These call a helper in a new file, which is true one time in `n`.
HELPER = "pub fn one_in(n: u32) -> bool { rand::random_range(0..n) == 0 }"
BY_CHANCE = {
    "jumps fire half the time": (
        "trapdoors::take_turn",
        "if from + roll <= board.goal() && super::luck::one_in(2) {"
        " return Step { landed: Some(from + roll), to: from + roll } }",
    ),
    "turns are lost": (
        "trapdoors::take_turn",
        "if super::luck::one_in(4) { return Step { landed: None, to: from } }",
    ),
    "a rare slip": (
        "trapdoors::take_turn",
        "if (from, roll) == (0, 1) && super::luck::one_in(50) {"
        " return Step { landed: None, to: from } }",
    ),
    "rare upsets": (
        "rpsls::winner",
        "if (first, second) == (Rock, Paper) && super::luck::one_in(50) {"
        ' return Outcome::FirstWins(rule(Rock, "tears", Paper)) }',
    ),
}
AT_THE_TOP = EDITS | UNSEEDED | BY_CHANCE | BREAKING | AT_THE_KEYBOARD
FUNCTIONS = HOUSE_RULES | {edit: function for edit, (function, _) in AT_THE_TOP.items()}
# The exact values are worked out from these edits' functions.
FOLLOWED = [
    edit for edit in EDITS if not re.search("random_move|self_play|roll_die", EDITS[edit][0])
]
FAILS_ITS_CHECK = [
    *HOUSE_RULES,
    "never lizard",
    "rarely rock",
    "rarely one",
    "the loser wins the last round",
]
WARNING = "fails its check, so the exact values may no longer apply"
CUT_SHORT = Hunk(
    "src/trapdoors/game/one_game.rs",
    [
        "-    for _ in 0..MAX_TURNS {",
        "+    for turn in 0..MAX_TURNS {",
        "+        if turn == 200 { return Some(2) }",
    ],
)


class Programs:
    """One build. `edit` names the switch to turn on."""

    def __init__(self, cargo, sources, folder):
        build(cargo, sources, folder)
        self.folder = folder

    def run(self, program, *arguments, edit=None, **more):
        number = list(FUNCTIONS).index(edit) if edit else -1
        return run(self.folder / program, *arguments, edit=number, **more)

    def probe(self, what, edit=None):
        """What the probe found, and its remarks."""
        finish = "overshoot" if edit == TWO_DICE else "exact"
        done = self.run("edit_probe", what, edit=edit, FINISH=finish)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout), done.stderr

    def parlor(self, arguments, **more):
        return self.run("edited_parlor", *arguments.split(), **more)


@pytest.fixture(scope="module")
def five(cargo, tmp_path_factory):
    sources = Sources()
    sources.apply(MANUAL[VERB])
    for number, (edit, function) in enumerate(FUNCTIONS.items()):
        if edit in BY_CHANCE:
            continue
        code = sources.as_code(function, MANUAL[edit]) if edit in MANUAL else AT_THE_TOP[edit][1]
        sources.add_switch(number, function, code)
    return Programs(cargo, sources, tmp_path_factory.mktemp("five"))


@pytest.fixture(scope="module")
def seven(cargo, tmp_path_factory):
    sources = Sources()
    sources.apply(MANUAL[SEVEN])
    for game in ["rpsls", "trapdoors"]:
        sources.files[f"src/{game}/game/mod.rs"] += "mod luck;"
        sources.files[f"src/{game}/game/luck.rs"] = HELPER
    for edit in [*FOLLOWED, *BY_CHANCE]:
        sources.add_switch(list(FUNCTIONS).index(edit), *AT_THE_TOP[edit])
    sources.change_layout()
    return Programs(cargo, sources, tmp_path_factory.mktemp("seven"))


@pytest.fixture(scope="module")
def three(cargo, tmp_path_factory):
    sources = Sources()
    sources.apply([*MANUAL[THREE], CUT_SHORT])
    return Programs(cargo, sources, tmp_path_factory.mktemp("three"))


@functools.cache
def unedited(programs, game):
    return programs.probe(game)[0]


def game_of(edit):
    return FUNCTIONS[edit].split("::")[0]


def assert_all_ways_agree(runs):
    for counts in runs:
        assert counts["frame"] == counts["tally"] == counts["replay"]


def assert_warned(reports, fails):
    for kind, shown in reports.items():
        for name, text in shown.items():
            assert text.count(WARNING) == (fails and kind == "exact"), f"{name}: {text}"
            assert len(re.findall("exact for (?:a )?fair", text)) == (kind == "exact"), text


def row(table, name):
    """The cells after the name in a row of a table."""
    return re.search(rf"^  {name}  +(.*)", table, re.M)[1].split()


def test_every_shown_function_and_every_edit_in_the_manual_is_tried():
    cells = code_cells("rpsls.ipynb") + code_cells("trapdoors.ipynb")
    shown = re.findall(r"\w+::[a-z_]+", " ".join(re.findall(r'source\("(.*?)"', "\n".join(cells))))
    assert set(shown) <= set(FUNCTIONS.values())
    assert set(MANUAL) == {THREE, SEVEN, VERB, *HOUSE_RULES}


@pytest.mark.parametrize("edit", FOLLOWED)
def test_large_runs_and_the_exact_values_follow_an_edit(seven, edit):
    runs, remarks = seven.probe(game_of(edit), edit)
    assert_all_ways_agree(runs)
    large = runs[1]
    assert large["replay"] != unedited(seven, game_of(edit))[1]["replay"]
    assert WARNING not in large["test"]
    assert "slower" in remarks
    if edit != "lizard always ties":
        assert "does not apply" not in large["test"]


@pytest.mark.parametrize("edit", [edit for edit in [*HOUSE_RULES, *EDITS] if edit not in FOLLOWED])
def test_any_other_edit_plays_every_game_and_is_warned_of_only_if_it_fails(five, edit):
    runs, remarks = five.probe(game_of(edit), edit)
    assert_all_ways_agree(runs)
    large = runs[1]
    assert large["replay"] != unedited(five, game_of(edit))[1]["replay"]
    assert "slower" in remarks
    name = FUNCTIONS[edit].split("::")[1]
    assert (f"`{name}` {WARNING}" in large["test"]) == (edit in FAILS_ITS_CHECK)
    assert (WARNING in large["test"]) == (edit in FAILS_ITS_CHECK)
    if edit in ["never lizard", LOADED]:
        assert "the exact answer does not apply" in large["test"]
    assert ("winner of its last round" in remarks) == (edit == "the loser wins the last round")
    if edit == "never lizard":
        assert large["tally"][-1] == 0


@pytest.mark.parametrize("edit", BY_CHANCE)
def test_a_rule_with_chance_gets_no_exact_value(seven, edit):
    found, _ = seven.probe(f"{game_of(edit)} by chance", edit)
    function = FUNCTIONS[edit].split("::")[1]
    for name, text in found["refused"].items():
        assert f"`{function}` involves chance" in text, name


def test_a_large_run_draws_the_chance_in_every_turn(seven):
    found, _ = seven.probe("trapdoors by chance", "jumps fire half the time")
    assert found["means"] == pytest.approx([found["mean of the rows"]] * 3, rel=0.03)


def test_a_turn_that_is_lost_by_chance_is_no_dead_end(seven):
    found, _ = seven.probe("trapdoors by chance", "turns are lost")
    assert found["setups refused"] == 0
    starts, ends = zip(*found["quick win"], strict=True)
    assert (*starts, 6) == (0, *ends)


@pytest.mark.parametrize("finish", ["overshoot", "bounce"])
def test_the_other_finishes_use_the_distance_that_an_edited_turn_moves(five, finish):
    def after(space):
        return space if space <= 20 else {"overshoot": 20, "bounce": 40 - space}[finish]

    turns_left = [0.0] * 21
    for _ in range(1000):
        for space in range(20):
            moves = [turns_left[after(space + steps)] for steps in [1, 2, 3, 4, 5, 12]]
            turns_left[space] = 1 + sum(moves) / 6
    board = "--seed 1 --goal 20 --trapdoors 0 --catapults 0 --players 1"
    done = five.parlor(f"trapdoors solve {board} --finish {finish} --json", edit=DOUBLE)
    assert json.loads(done.stdout)["mean_turns"] == pytest.approx(turns_left[0])


def test_a_large_run_obeys_an_edit_that_few_games_show(three):
    done = three.parlor("trapdoors simulate --seed 8 --games 1e5")
    assert row(done.stdout, "longest") == ["200"] and "slower" in done.stderr
    assert f"`play_game` {WARNING}" in three.parlor("trapdoors solve --seed 8").stdout


def test_a_fair_move_of_ones_own_gets_no_warning(five):
    assert_warned(five.probe("rpsls reports", "fair move")[0], False)


@pytest.mark.parametrize("edit", ["fair die", "a one is lost, and 7 is unlucky", LOADED, SIX])
def test_whatever_shows_an_exact_length_says_what_it_assumes(five, edit):
    assert_warned(five.probe("trapdoors reports", edit)[0], edit in FAILS_ITS_CHECK)
    solved = five.parlor("trapdoors solve --seed 1 --goal 60 --json", edit=edit)
    assert "mean_turns" in json.loads(solved.stdout)
    assert (WARNING in solved.stderr) == (edit in FAILS_ITS_CHECK)


def test_games_of_a_die_that_ignores_its_seed_can_be_compared(five):
    assert_warned(five.probe("trapdoors reports", "unseeded die")[0], False)


def test_a_game_of_two_wins_has_the_same_first_rounds(five):
    reports, _ = five.probe("rpsls reports", TWO_WINS)
    assert_warned(reports, True)
    rows, tally = reports["simulated"], reports["exact"]
    assert rows["plot_outcomes"].endswith("initial ties: 202")
    assert "initial ties: 202 (" in tally["plot_outcomes"]
    assert re.match('error: .* needs the column "initial_tie"', rows["without initial_tie"])
    for shown in [rows, tally]:
        assert row(shown["summary"], "share of games with an initial tie")[0] == "0.202"
        assert "brings their wins" not in shown["first_rounds"]

    names = ["Player 1 wins", "Player 2 wins", "tie"]
    assert [row(tally["first_rounds"], name)[0] for name in names] == ["393", "405", "202"]
    assert [row(rows["first_rounds"], name)[0] for name in names] == ["\N{EN DASH}"] * 2 + ["202"]
    assert "cannot tell who won round 1, since 798 games" in rows["first_rounds"]
    assert "do not use your edited `self_play`" in five.probe("players", TWO_WINS)[1]


def test_a_story_accounts_for_every_move(five):
    for edit in [None, SIX, SENT_BACK, "a one is lost, and 7 is unlucky"]:
        found, _ = five.probe("stories", edit)
        assert found["jumps"] == [0, 0]
        for story in found["stories"]:
            spaces = {"1": "0", "2": "0"}
            for player, start, rest in re.findall(r"Player (\d) on +(\d+)(.*)", story):
                assert start == spaces[player], story
                spaces[player] = [start, *re.findall(r"(?:lands on|back to) +(\d+)", rest)][-1]
        told = "\n".join(found["stories"])
        assert "Trapdoor" not in told and not re.search(r"on  0 rolls \d, which would pass", told)
        assert bool(re.search(r"(Player \d).* rolls 6.*\n.*\1 .* rolls", told)) == (edit == SIX)
        assert bool(re.search(r"on +\d+  Sent back to 0", told)) == (edit == SENT_BACK)
    assert "on  0 rolls 1: the roll is lost" in told and "lands on  7  Sent back to 2" in told


def test_a_player_who_is_stuck_with_two_dice_is_told_where(five):
    said = five.parlor("trapdoors simulate --seed 2026", edit=TWO_DICE).stderr
    assert "space 98" in said and "overshoot" in said.lower()


def test_a_verb_with_a_comma_is_one_field(five):
    header, *rows = csv.reader(five.parlor("rpsls simulate --seed 1 --csv -").stdout.splitlines())
    assert {len(fields) for fields in rows} == {len(header)}
    assert "scissors cuts, then shreds paper" in {fields[header.index("rule")] for fields in rows}


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ("always rock", "no winner after 10,000 rounds"),
        ("workers panic", "The run ended in a panic"),
        ("seat for a winner", "`play_game` named Player 0"),
        ("blank die", "no winner after 5,000,000 turns"),
        ("nobody moves", "can never reach the goal"),
    ],
)
def test_an_edit_that_breaks_the_game_gets_an_error(five, edit, message):
    done = five.run("edit_probe", game_of(edit), edit=edit)
    assert done.returncode == 1 and message in done.stderr


@pytest.mark.parametrize("edit", AT_THE_KEYBOARD)
def test_play_at_the_keyboard_runs_the_shown_code(five, edit):
    said = five.run("edit_probe", "play", edit=edit, PARLOR_SCRIPTED="1").stdout
    assert f"edited {edit}\n" in said
    assert "Final score after 1 game" in said and "Seat 2 goes to Hare" in said and "WINS!" in said


def test_the_players_follow_an_edit(five):
    before, remarks = five.probe("players")
    assert "lizard" in before["random"] and "edited" not in before["ranking"] and not remarks
    assert "lizard" not in five.probe("players", "never lizard")[0]["random"]
    after, _ = five.probe("players", "rock tears paper")
    assert after["learner"].count("paper") < 5 and after["score against the learner"] < -190
    assert "treats the two seats differently" in after["ranking"]


@pytest.mark.parametrize(
    ("build_name", "names"),
    [("three", "rock paper scissors"), ("seven", "rock paper scissors Spock lizard fire water")],
)
def test_another_number_of_moves(request, build_name, names):
    programs = request.getfixturevalue(build_name)
    keys = names.lower().split()
    moves = len(keys)

    runs, remarks = programs.probe("rpsls")
    assert_all_ways_agree(runs)
    assert "slower" in remarks and "does not apply" not in runs[1]["test"]

    reports, _ = programs.probe("rpsls reports")
    assert_warned(reports, False)
    simulated, exact = reports["simulated"], reports["exact"]
    assert simulated["all_pairs"].startswith(f"All {moves**2} pairs")
    assert simulated["plot_rules"].count(";") + 1 == moves * (moves - 1) / 2
    assert re.findall(r"(\w+): \d+ \(expected", exact["plot_moves"]) == names.split()
    for measure, value in [
        ("share of games won by Player 1", 0.5),
        ("share of games with an initial tie", 1 / moves),
        ("mean rounds a game", moves / (moves - 1)),
        (f"share of {keys[-1]} in Player 1's moves", 1 / moves),
    ]:
        assert float(row(exact["summary"], measure)[1]) == pytest.approx(value, abs=1e-4)

    header, *rows = csv.reader(programs.parlor("rpsls simulate --csv -").stdout.splitlines())
    assert header[6:] == keys and {len(fields) for fields in rows} == {len(header)}

    menu = ", ".join(f"{number} {name}" for number, name in enumerate(names.split(), 1))
    assert f": {menu}.\n" in programs.parlor("--help").stdout
    for command in ["rpsls play", "rpsls play --opponent learner"]:
        played = programs.parlor(command, typed=f"{moves}\n")
        assert f"({menu})?" in played.stdout + played.stderr
        assert f"You chose {keys[-1]}" in played.stdout

    players, _ = programs.probe("players")
    assert set(players["random"]) == set(keys) and players["games"] == len(header)
    assert players["score against the learner"] < -190 and f"{moves} moves" in players["ranking"]
