"""The notebooks, cell by cell, in the real kernel."""

import json
import re
import subprocess
import sys

import pytest

from tests.notebooks.driver import NOTEBOOKS, ROOT, Kernel, code_cells, read_notebook

NAMES = ["rpsls.ipynb", "trapdoors.ipynb", "explore.ipynb", "tournament.ipynb"]


def run_all(kernel, cells, answers=()):
    answers = iter(answers)
    return {cell: kernel.run(cell, lambda _: next(answers)) for cell in cells}


def showing(results, call):
    return next(result for cell, result in results.items() if call in cell)


def from_parameters(cells, seed, games="1000"):
    start = next(index for index, cell in enumerate(cells) if cell.startswith("let seed"))
    parameters = cells[start].replace("2026", str(seed)).replace("1000", games)
    return [parameters, *cells[start + 1 :]]


def charts(results):
    """Each chart's picture and its values."""
    return [(result.chart, result.text.splitlines()[-1]) for result in results if result.chart]


def all_differ(charts, others):
    """In their values, since a picture differs anyway by the seed in its heading."""
    return all(one[1] != other[1] for one, other in zip(charts, others, strict=True))


def test_rpsls_with_a_person_at_the_keyboard():
    # The computer of seed 2026 opens with scissors.
    cells = [
        cell.replace("rpsls::play()", "rpsls::Opponent::random(Seed::new(2026)).play()")
        for cell in code_cells("rpsls.ipynb")
    ]
    with Kernel() as kernel:
        results = run_all(kernel, cells, ["banana", " SC ", "1", "1", "1"])
        assert kernel.compiled() == [], "set-up left work to do"

        game = showing(results, ".play()")
        assert game.prompts[0] == "Your move (1 rock, 2 paper, 3 scissors, 4 Spock, 5 lizard)? "
        assert '"banana" is not a move' in game.text
        assert "You chose scissors. The computer chose scissors.\nA tie" in game.text
        assert re.search(r"(You win|The computer wins): \w+ \w+ \w+\.\nFinal score", game.text)
        assert "rock: 263; paper: 236" in showing(results, "plot_moves").text
        assert "Player 1 wins: 489; Player 2 wins: 511" in showing(results, "plot_outcomes").text
        assert "<table" in showing(results, "first_rounds").data["text/html"]
        answer = showing(results, "conclusion").text
        assert "No move comes out ahead" in answer and "Player 2 won 511" in answer

        other = run_all(kernel, from_parameters(cells, 7))
        assert "games of seed 7" in showing(other, "conclusion").text
        again = charts(run_all(kernel, from_parameters(cells, 2026)).values())
        assert again == charts(results.values())[1:]
        assert len(again) == 2 and all_differ(charts(other.values()), again)


def test_trapdoors_with_people_at_the_keyboard():
    cells = code_cells("trapdoors.ipynb")
    with Kernel() as kernel:
        results = run_all(kernel, cells, ["<b>Ada</b>", "小明"])
        story = showing(results, ".named(")
        assert story.text.endswith("WINS!\n\n小明 wins after 88 turns.")
        assert "Trapdoor! Down to" in story.text and "Catapult! Up to" in story.text
        assert "&lt;b&gt;Ada" in story.data["text/html"]
        assert "61.8 turns on average" in showing(results, "plot_lengths").text
        assert "A game takes 61.8 turns on average" in showing(results, "conclusion").text
        assert "landed: Some(4), to: 14" in showing(results, "take_turn(").text

        # Nothing from the parameters on asks again, and a single game breaks nothing.
        other = charts(run_all(kernel, from_parameters(cells, 7, "1")).values())
        assert len(other) == 3 and all_differ(other, charts(results.values())[1:])


@pytest.mark.parametrize(
    ("name", "ending"),
    [("rpsls.ipynb", "Stopped before a game was finished"), ("trapdoors.ipynb", "Player 2 wins")],
)
def test_nbconvert_runs_it_with_stdin_not_allowed(name, ending):
    command = [sys.executable, "-m", "nbconvert", "--to=notebook", "--execute", "--stdout", name]
    done = subprocess.run(command, cwd=NOTEBOOKS, capture_output=True, check=True)
    cells = [cell for cell in json.loads(done.stdout)["cells"] if cell["cell_type"] == "code"]
    outputs = [output for cell in cells for output in cell["outputs"]]
    assert not [o for o in outputs if o["output_type"] == "error" or o.get("name") == "stderr"]
    assert ending in json.dumps(outputs)
    for cell in cells:
        if "chart" in cell["metadata"].get("tags", []):
            assert "image/png" in json.dumps(cell["outputs"])


def test_explore_follows_its_games_and_rules():
    changed = "let rules = Rules::new().players(4).finish(Finish::Bounce);"
    cells = [
        cell.replace("u64 = 1000;", "u64 = 300;")
        .replace("10_000_000", "5000")
        .replace("let rules = Rules::new();", changed)
        for cell in code_cells("explore.ipynb")
    ]
    with Kernel() as kernel:
        results = run_all(kernel, cells)
        assert "600 games" in showing(results, "let mut both").text
        assert "6,300 games" in showing(results, "let mut sweep").text
        assert "4 players" in showing(results, "let mine").text
        for frame in ("both", "sweep"):
            assert kernel.run(f'{frame}.column("players")?.u32()?.min()').text == "Some(4)"
    assert not any("1,000 games" in result.text for result in results.values())


def test_the_shipped_game_shows_a_tie_played_again():
    cells = read_notebook("rpsls.ipynb")["cells"]
    game = next(cell for cell in cells if cell["source"] == ["rpsls::play()?"])
    assert re.search("A tie.*You chose.*wins?: ", json.dumps(game["outputs"]))


def test_explore_shows_the_classic_figures():
    saved = (NOTEBOOKS / "explore.ipynb").read_text(encoding="utf-8")
    for figure in ["39.225122308", "25.224957", "35.834938", "23.353802", "0.507912", "0.508784"]:
        assert figure in saved


@pytest.mark.parametrize("name", NAMES)
def test_the_committed_file_is_fit_to_hand_out(name):
    text = (NOTEBOOKS / name).read_text(encoding="utf-8")
    notebook = json.loads(text)
    assert notebook["metadata"]["kernelspec"]["name"] == "rust"
    assert str(ROOT) not in text
    for cell in notebook["cells"]:
        if "source(" in "".join(cell["source"]) and cell["cell_type"] == "code":
            code = cell["outputs"][0]["data"]["text/markdown"]
            assert len(code) <= 50, "a piece of source should fit on a screen"
