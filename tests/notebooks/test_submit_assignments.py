"""One step beside Run All in the two assignments' notebooks, in the real kernel."""

import copy
import json
import os
import re
import subprocess
from pathlib import Path

import pytest

from tests.notebooks.driver import LOAD, ROOT, Kernel, read_notebook
from tests.notebooks.handing_in import number_of, ran, run_below, save, shift_enter

BELOW = "and choose Run > Run Selected Cell and All Below"
RULES = "src/rpsls/game/rules.rs"


@pytest.fixture
def submit(cargo, tmp_path):
    """The notebook is saved outside the project, where `..` still means the project."""

    def run(cells):
        path = save(tmp_path / "work/work.ipynb", cells)
        return cargo("submit", path, "--out", tmp_path / "out", PARLOR_BROWSER="none")

    return run


def edit(cell, old, new):
    source = "".join(cell["source"])
    assert old in source
    cell["source"] = source.replace(old, new)


def test_other_names_or_a_fresh_seed_must_reach_the_cells_below(kernel, submit):
    cells = read_notebook("trapdoors.ipynb")["cells"]
    names, seed, board, story = (
        number_of(cells, words) for words in ["let names", "let seed", "let setup", ".named("]
    )
    edit(cells[seed - 1], "Seed::new(2026)", "Seed::fresh()")
    assert run_below(kernel, cells, 1, "Mria", "Tom")

    shift_enter(kernel, cells[names - 1], "Maria", "Tom")
    status, said = submit(cells)
    why = f"Cell {story} .*: cell {names}, which sets `names`, ran again after this one.\n"
    assert status == 1 and re.search(f"{why}Run cell {story}, then save", said), said

    shift_enter(kernel, cells[seed - 1])
    shift_enter(kernel, cells[board - 1])
    status, said = submit(cells)
    assert status == 1 and f"Select cell {story} {BELOW}" in said, said
    run_below(kernel, cells, story)
    status, said = submit(cells)
    assert status == 0 and "could not be checked" not in said, said


def test_after_a_restart_other_seeds_a_scratch_cell_and_a_series_keep_the_game(kernel, submit):
    cells = read_notebook("rpsls.ipynb")["cells"]
    load, game, seed = (number_of(cells, words) for words in [":dep", "::play()", "let seed"])
    assert run_below(kernel, cells, 1)
    played = copy.deepcopy(cells[game - 1])
    with Kernel() as restarted:
        shift_enter(restarted, cells[load - 1])
        for old, new in [("2026", "3"), ("(3)", "(4)")]:
            edit(cells[seed - 1], old, new)
            assert run_below(restarted, cells, seed)
        restarted.run("let scratch = results.height(); let first = 1;")
        status, said = submit(cells)
        assert status == 0 and "could not be checked" not in said, said
        assert cells[game - 1] == played

        edit(cells[game - 1], "play()", "play_series()")
        assert shift_enter(restarted, cells[game - 1], "rock", "quit")
        assert shift_enter(restarted, cells[number_of(cells, "(first, second)") - 1])
        status, said = submit(cells)
        assert status == 0 and "could not be checked" not in said, said

        # With stale cells on both sides of the game, the remedy steps over it.
        above = number_of(cells, "rpsls::winner(Move")
        edit(cells[above - 1], "Spock", "Paper")
        edit(cells[seed - 1], "(4)", "(5)")
        assert f"Run cell {above}, then select cell {seed} {BELOW}" in submit(cells)[1]


def test_a_board_file_that_was_edited_after_it_was_solved_is_refused(submit, tmp_path):
    board = tmp_path / "work/mine.csv"
    board.parent.mkdir()
    board.write_bytes((ROOT / "boards/classic.csv").read_bytes())
    with Kernel(folder=board.parent) as kernel:
        cells = [
            ran(kernel, LOAD.replace('".."', json.dumps(ROOT.as_posix()))),
            ran(kernel, 'let mine = Board::read("mine.csv")?;'),
            ran(kernel, "trapdoors::solve(&Setup::new(&mine, Rules::new())?)?"),
        ]
        board.write_text(board.read_text().replace("38", "37"))
        status, said = submit(cells)
        assert status == 1 and re.search('Cell 2 .*"mine.csv" has changed.*\n.* Cell 3 ', said), (
            said
        )
        run_below(kernel, cells, 2)
        assert submit(cells)[0] == 0


class Starter:
    """A starter in which `winner`, `winner_code` and `random_move` are written."""

    def __init__(self, root):
        self.root, self.notebook = root, json.loads((root / "notebooks/rpsls.ipynb").read_bytes())
        self.cells = self.notebook["cells"]
        (root / RULES).write_bytes((ROOT / RULES).read_bytes())
        pick = "*rand::seq::IndexedRandom::choose(&Move::ALL[..], rng).unwrap()"
        self.edit("src/rpsls/game/one_game.rs", r'todo!\("write `random_move`.*', pick)

    def edit(self, name, pattern, new):
        text, count = re.subn(pattern, new, (self.root / name).read_text("utf-8"), count=1)
        assert count
        (self.root / name).write_text(text, "utf-8")

    def submit(self, *options):
        save(self.root / "notebooks/rpsls.ipynb", self.cells, self.notebook["metadata"])
        xtask = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "debug/xtask"
        env = os.environ | {"CARGO_MANIFEST_DIR": self.root / "xtask", "PARLOR_BROWSER": "none"}
        command = [xtask, "submit", "rpsls", *options]
        done = subprocess.run(
            command, cwd=self.root, env=env, capture_output=True, encoding="utf-8"
        )
        return done.returncode, done.stdout + done.stderr


def test_unfinished_work_is_handed_in_as_what_it_is(cargo, tmp_path):
    assert cargo("starter", tmp_path / "starter")[0] == 0
    student = Starter(tmp_path / "starter")
    cells, head = student.cells, r"pub fn winner_code\(.*\{"
    with Kernel(folder=student.root / "notebooks") as kernel:
        kernel.leave_parlor_unoptimized()
        assert not run_below(kernel, cells, 1)
        status, said = student.submit()
        assert status == 1 and "Your code passes 3 of 5 parts" in said, said
        assert "needs a part of src/rpsls/game/play.rs" in said and "delete" not in said, said

        # The advice, followed to the end, leaves no cell that has not run.
        while advice := re.search(r"select cell (\d+) and", said):
            run_below(kernel, cells, int(advice[1]))
            said = student.submit()[1]
        assert not re.search("has not been run|out of date|delete", said), said

        student.edit(RULES, head, r"\g<0> return Ok(7);")
        status, said = student.submit("--anyway")
        table = number_of(cells, "::check()")
        assert status == 0 and "passes 2 of 5" in said and "winner_code, failed" in said, said
        assert re.search(rf"out of date: the code in src/rpsls has .* cells {table}, ", said), said
        assert "still has the seed 2026" in said and "has no words of your own" in said
        page = (student.root / "hand-in/rpsls.html").read_text("utf-8")
        assert "Some outputs are out of date" in page and f"Cell {table} is out of date" in page

        student.edit(RULES, r"Ok\(7\)", "seven")
        assert not run_below(kernel, cells, 1)
    line = (student.root / RULES).read_text("utf-8").partition("return seven")[0].count("\n") + 1
    status, said = student.submit()
    assert status == 1 and f"{RULES}, line {line}: " in said and "delete" not in said, said
    assert "put `todo!()` back as the whole body of `winner_code`" in said and "2 of 5" in said
    assert "All Below" not in said, said

    # A helper outside game/ compiles at home, but not for the marker.
    (student.root / "src/rpsls/helpers.rs").write_text("pub fn nothing() {}")
    student.edit("src/rpsls/mod.rs", "mod game;", "mod game;\nmod helpers;")
    student.edit(RULES, "return seven;", "")
    student.edit(RULES, r"pub fn winner\(.*\{", r"\g<0> crate::rpsls::helpers::nothing();")
    said = student.submit()[1]
    assert "Only src/rpsls/game/ is marked" in said and "may still earn its mark" in said, said
