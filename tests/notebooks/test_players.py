"""A player of one's own, from a cell to the hand-in."""

import re
from itertools import cycle

import pytest

from tests.notebooks.driver import ROOT, Kernel, code_cells
from tests.notebooks.handing_in import ran, save

LOAD = code_cells("tournament.ipynb")[0]
PLAYER = """fn my_move(history: &History, _: &mut Random) -> Move {
    history.last().map_or(Move::Spock, |(_, theirs)| history.best_against(theirs)[0])
}
let mine = Player::new("<b>Ada</b>", my_move);"""
TOURNAMENT = """let rivals = [Player::named("constant")?, Player::named("random")?];
let matches = Tournament::new(&rivals, Seed::new(1)).with(&mine).matches(3).frame()?;
rpsls::ranking(&matches)?"""


def test_a_player_from_a_cell_enters_a_tournament_and_is_handed_in(cargo, tmp_path):
    load = LOAD.replace('".."', f'"{ROOT.as_posix()}"')
    with Kernel() as kernel:
        sources = [load, PLAYER, TOURNAMENT, "rpsls::plot_tournament(&matches)?"]
        notebook = save(tmp_path / "mine.ipynb", [ran(kernel, source) for source in sources])
    status, said = cargo("submit", notebook, "--out", tmp_path / "out")
    assert status == 0, said
    page = (tmp_path / "out/mine.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;Ada&lt;/b&gt; against constant: +1,000" in page


@pytest.mark.parametrize(
    "body", ["Move::Rock", "*history.theirs().last().unwrap_or(&Move::Rock)"], ids=["rock", "copy"]
)
def test_a_first_player_reaches_the_ranking(kernel, body):
    """These two tie for ever with any player that keeps its move after a tie."""
    for cell in code_cells("tournament.ipynb"):
        if "fn my_move" in cell:
            cell, replaced = re.subn(r"(?s)-> Move \{\n.*?\n\}", f"-> Move {{ {body} }}", cell)
            assert replaced == 1
        shown = kernel.run(cell.replace(".with(&mine)", ".with(&mine).rounds(50)")).text
        if "rpsls::ranking" in cell:
            break
    assert re.search(r"^ +\d+  mine ", shown, re.M)


def test_a_duel_and_a_panic_leave_the_kernel_working():
    with Kernel() as kernel:
        kernel.run(LOAD)
        kernel.run('let hasty = Player::new("hasty", |history, _| history.theirs()[0]);')
        entry = "Tournament::new(&Player::built_in(), Seed::new(1)).with(&hasty).frame()?"
        assert 'The player "hasty" panicked in round 1' in kernel.attempt(entry).failure

        answers = cycle(["rock", "2"])
        duel = 'Duel::new(&Player::named("learner")?).seed(Seed::new(1)).best_of(41).play()?'
        result = kernel.run(duel, lambda _: next(answers))
        assert "learner 21 (seed 1).\nYou have a habit." in result.text


def test_renaming_the_player_takes_one_edit():
    assert "\n".join(code_cells("tournament.ipynb")).count('"mine"') == 1
