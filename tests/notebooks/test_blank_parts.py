"""The notebooks and the worked solution, while the graded functions are still blank."""

import itertools
import re
import shutil
import tomllib

import pytest

from tests.notebooks.driver import ROOT, Kernel, code_cells
from tests.notebooks.test_docs import OWN_SOLUTION, blocks, sections

EXERCISES = tomllib.loads((ROOT / "xtask/src/starter/exercises.toml").read_text("utf-8"))[
    "exercise"
]
# As `rpsls::winner`, in the order in which a student writes them.
PARTS = [f"{part['file'].split('/')[1]}::{part['function']}" for part in EXERCISES]


@pytest.fixture(scope="module")
def kernel(cargo, tmp_path_factory):
    """In a starter whose parts a variable fills in, so that every stage takes only one build."""
    copy = tmp_path_factory.mktemp("blank")
    status, output = cargo("starter", copy)
    assert status == 0, output
    shutil.copytree(ROOT / "src", copy / "src", dirs_exist_ok=True)
    for name, part in zip(PARTS, EXERCISES, strict=True):
        file = copy / part["file"]
        blank = (
            f'if !std::env::var("WRITTEN").unwrap_or_default().contains("<{name}>") '
            f'{{ todo!("<{name}>") }}'
        )
        head = rf"(?m)^pub fn {part['function']}\([^{{]*\{{"
        text, replaced = re.subn(head, rf"\g<0> {blank}", file.read_text("utf-8"))
        assert replaced == 1, name
        file.write_text(text, "utf-8")
    with Kernel(folder=copy / "notebooks") as running:
        running.leave_parlor_unoptimized()
        running.run(code_cells("rpsls.ipynb")[0])
        yield running


def set_written(kernel, parts):
    names = "".join(f"<{name}>" for name in parts)
    kernel.run(f'unsafe {{ std::env::set_var("WRITTEN", "{names}") }};')


@pytest.mark.parametrize("game", ["rpsls", "trapdoors"])
def test_the_notebook_stops_at_each_part_in_turn_in_a_cell_that_tries_it(kernel, game):
    parts, written = [name for name in PARTS if name.startswith(game)], 0
    set_written(kernel, [])
    for cell in code_cells(f"{game}.ipynb")[1:]:
        cell = cell.replace("// trapdoors::play()", "trapdoors::play()")
        if failure := kernel.attempt(cell, lambda _: "4").failure:
            assert f"<{parts[written]}>" in failure, cell
            assert f"{parts[written]}(" in cell.replace("rpsls::play(", "rpsls::play_game(")
            written += 1
            set_written(kernel, parts[:written])
            kernel.run(cell, lambda _: "4")
    assert written == len(parts)


def test_the_solutions_in_cells_play_both_assignments_with_no_part_written(kernel):
    set_written(kernel, [])
    moves, names = itertools.chain(["banana"], itertools.repeat("4")), iter(["Ada", "Bo"])
    results = [
        # The computer of seed 1 opens with Spock.
        kernel.run(
            cell.replace("Seed::fresh()", "Seed::new(1)"),
            lambda prompt: next(names if "name" in prompt else moves),
        )
        for cell in blocks("rust", sections([OWN_SOLUTION]))
    ]
    printed = "\n".join(result.text for result in results)
    rule = "(You win: Spock (smashes|vaporizes)|computer wins: (lizard poisons|paper disproves))"
    assert re.search(f"That is not a move.*A tie.*{rule}", printed, re.S)
    counts = re.search(r"1 wins: (\d+); Player 2 wins: (\d+); initial ties: (\d+)", printed)
    first, second, ties = map(int, counts.groups())
    assert first + second == 1000 and [first, ties] == pytest.approx([500, 200], abs=45)
    assert "Trapdoor!" in printed and "Catapult!" in printed
    assert re.search("(lands on|Up to) 99. (Ada|Bo) WINS!", printed)
    assert sum(bool(result.chart) for result in results) == 4

    set_written(kernel, PARTS)
    kernel.run("""for first in Move::ALL { for second in Move::ALL {
        let (ours, (code, reason)) = (rpsls::winner(first, second), find_winner(first, second));
        assert!(ours.code() == code && ours.to_string().ends_with(&reason));
    } };""")
