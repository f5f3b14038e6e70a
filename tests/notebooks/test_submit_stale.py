"""Which outputs `cargo submit` takes for fresh and which for stale, in real kernels."""

import contextlib
import copy
import json
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.notebooks.driver import CELL_TIME_LIMIT, Kernel, read_notebook
from tests.notebooks.handing_in import code, markdown, ran, save, stream
from tests.notebooks.lab_driver import choose, code_cell, open_notebook, serving

# A crate laid out like ours, which compiles in a moment.
CRATE = {
    "Cargo.toml": '[package]\nname = "mine"\nedition = "2024"\n',
    "src/lib.rs": "pub mod rpsls;\npub mod trapdoors;\npub const BONUS: u64 = 0;\n",
    "src/rpsls/mod.rs": """// Plays.
pub fn simulate(seed: u64) -> u64 { seed * 2 + crate::BONUS }
pub fn check() -> &'static str { include_str!("verdict.txt") }
""",
    "src/rpsls/verdict.txt": "passed\n",
    "src/trapdoors/mod.rs": "pub const GOAL: u8 = 99;\n",
}
CELLS = {
    "load": ':dep mine = { path = ".." }\n:dep evcxr_input = "1"\nuse mine::rpsls;',
    "check": "rpsls::check()",
    "game": 'println!("You chose {}.", evcxr_input::get_string("Move?"));',
    "seed": "let seed: u64 = 2026;",
    "simulate": "let wins = rpsls::simulate(seed);",
    "report": 'println!("{wins} wins at {:?}", std::time::SystemTime::now());',
}
FROM_SEED = ["seed", "simulate", "report"]


def write_crate(folder):
    for name, text in CRATE.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    (folder / "notebooks").mkdir(exist_ok=True)


class Student:
    """Edits, runs and hands in a notebook, as through a front end that does not name its cells."""

    def __init__(self, folder, cargo):
        self.folder, self.cargo = folder, cargo
        self.kernels = contextlib.ExitStack()
        write_crate(folder)
        self.restart()

    def restart(self):
        self.kernels.close()
        self.kernel = self.kernels.enter_context(Kernel(folder=self.folder / "notebooks"))

    def start_over(self):
        write_crate(self.folder)
        self.cells = {name: code(source) for name, source in CELLS.items()}
        self.run(*CELLS)

    def edit(self, name, old, new):
        assert old in self.cells[name]["source"]
        self.cells[name]["source"] = self.cells[name]["source"].replace(old, new)

    def edit_file(self, name, old, new):
        text = (self.folder / name).read_text()
        assert old in text
        (self.folder / name).write_text(text.replace(old, new))

    def run(self, *names):
        for name in names:
            self.cells[name] = ran(self.kernel, self.cells[name]["source"], "rock")

    def submit(self, *options, metadata=None):
        path = save(self.folder / "notebooks/work.ipynb", list(self.cells.values()), metadata)
        out = self.folder.parent / "out"
        return self.cargo("submit", path, "--out", out, *options, PARLOR_BROWSER="none")

    def is_accepted(self):
        status, said = self.submit()
        assert status == 0 and "could not be checked" not in said, said

    def is_refused(self, name, why):
        status, said = self.submit()
        number = list(self.cells).index(name) + 1
        fault = rf"ready:\n  - Cell {number} .* out of date: .*{why}.*Run All.*\nNothing was"
        assert status == 1 and re.search(fault, said), said


@pytest.fixture(scope="module")
def at_work(tmp_path_factory, cargo):
    student = Student(tmp_path_factory.mktemp("stale") / "project", cargo)
    with student.kernels:
        yield student


@pytest.fixture
def student(at_work):
    """Has just run every cell. The tests share a kernel, so each also shows that Run All mends."""
    at_work.start_over()
    return at_work


def test_a_days_honest_work_is_accepted(student):
    student.kernel.run("let wins_so_far = wins + 1; let x = 3;")
    student.edit("seed", "2026", "7")
    student.run(*FROM_SEED)
    student.cells["loop"] = code('for x in 0..2 { println!("{x}"); };')
    student.run("loop", "game", "check", "seed")
    student.edit("simulate", "let wins =", "// My comment.\nlet wins  =")
    student.cells = {"title": markdown("# My work"), **student.cells, "blank": code("// To do")}
    student.edit_file("src/rpsls/mod.rs", "// Plays.", "/* Plays /* well */. */\n\n/// Twice.")
    student.edit_file("src/trapdoors/mod.rs", "99", "100")
    student.run("simulate")
    for litter in ["src/.DS_Store", "src/.ipynb_checkpoints/lib.rs", "src/lib.rs~", "src/bin/a.rs"]:
        (student.folder / litter).parent.mkdir(exist_ok=True)
        (student.folder / litter).write_text("fn main() {}")
    student.is_accepted()


def test_the_project_may_be_moved_and_its_line_ends_changed(student, tmp_path):
    moved = copy.copy(student)
    moved.folder = shutil.copytree(student.folder, tmp_path / "Zoë's copy")
    for name in CRATE:
        (moved.folder / name).write_text(CRATE[name], newline="\r\n")
    moved.is_accepted()
    assert student.folder.parent.name not in json.dumps(student.cells)
    assert "parlor_run" not in (tmp_path / "out/work.html").read_text(encoding="utf-8")

    # Run All could not bring back a crate that is gone, so that is no reason to refuse.
    moved.folder = tmp_path / "elsewhere"
    status, said = moved.submit()
    assert status == 0 and said.count("could not be checked") == 1, said


def test_code_that_was_edited_since_it_ran_is_refused_unless_the_student_insists(student):
    student.edit("seed", "2026", "5000")
    student.is_refused("seed", "its code has changed")
    status, said = student.submit("--anyway")
    assert status == 0 and re.search(r"Cell 4 .* out of date.*\n.*written anyway", said), said
    student.edit("seed", "5000", "2026")
    student.edit("report", "println", "// println")
    student.is_refused("report", "its code has changed")


def test_a_cell_is_refused_if_one_above_was_changed_added_or_cleared(student):
    student.cells["game"]["outputs"] = []
    student.is_refused("game", "cleared")
    student.edit("game", "You chose", "You took")
    student.run("game")
    student.is_refused("seed", "not run after cell 3")
    student.run(*FROM_SEED)
    student.cells = {"new": ran(student.kernel, "let games = 5;"), **student.cells}
    student.is_refused("load", "not run after cell 1")


def test_a_seed_that_was_changed_and_changed_back_is_refused(student):
    student.edit("seed", "2026", "7")
    student.run(*FROM_SEED)
    student.edit("seed", "7", "2026")
    student.is_refused("seed", "its code has changed")
    student.run("seed")
    student.is_refused("simulate", "another `seed`")
    student.run("report", "simulate")
    student.is_refused("report", "another `wins`")


def test_a_variable_from_a_deleted_cell_is_refused(student):
    student.kernel.run("let (wins, _) = (1_000_000, 0);")
    student.run("report")
    student.is_refused("report", "another `wins`")


def test_a_cell_that_works_through_a_file_is_known_by_the_front_ends_name_for_it(student):
    def run_as_in_jupyterlab(source):
        client = student.kernel.client
        request = client.session.msg("execute_request", {"code": source}, metadata={"cellId": "a"})
        client.shell_channel.send(request)
        run = student.kernel.connection.follow(request["msg_id"], CELL_TIME_LIMIT)
        student.cells["write"] = code(source, *run.outputs)

    for seed in (1, 2):
        run_as_in_jupyterlab(f'std::fs::write("seed.txt", "{seed}")?;')
    student.cells["read"] = ran(student.kernel, 'std::fs::read_to_string("seed.txt")?')
    run_as_in_jupyterlab('std::fs::write("seed.txt", "1")?;')
    student.is_refused("read", "not run after cell 7")


def test_a_change_in_src_is_refused_until_all_that_depends_on_it_has_run(student):
    for name, old, new, where in [
        ("src/lib.rs", "= 0", "= 1", "src/"),
        ("src/rpsls/verdict.txt", "passed", "failed", "src/rpsls"),
    ]:
        student.edit_file(name, old, new)
        student.is_refused("check", rf"now in {where}\.")
        student.edit_file(name, new, old)
    student.edit_file("src/rpsls/mod.rs", "* 2", "* 3")
    student.is_refused("check", "src/rpsls")
    student.run("check", "game", "seed", "report", "simulate")
    student.is_refused("report", "src/rpsls")
    student.run("report")
    student.is_accepted()


def test_a_restart_changes_no_verdict(student):
    student.restart()
    student.run("load", "game", "check")
    student.is_accepted()

    student.edit("seed", "2026", "8")
    student.run("seed")
    student.is_refused("simulate", "not run after cell 4")
    student.run("simulate")
    student.restart()
    student.edit("seed", "8", "2026")
    student.run("load", "seed")
    student.is_refused("simulate", "not run after cell 4")


def test_a_cell_that_ran_only_before_a_restart_does_not_stand_for_its_other_version(student):
    before = dict(student.cells["game"])
    student.restart()
    student.edit("game", "You chose", "You picked")
    student.run("load", "check", "game", "seed")
    student.cells["game"] = before
    student.is_refused("seed", "not run after cell 3")


def test_output_that_varies_is_accepted_and_no_cell_is_run_again(student):
    scores = student.folder / "notebooks/scores.txt"
    scores.write_text("")
    append = """let lines = std::fs::read_to_string(r"{0}")? + "won\\n";
        std::fs::write(r"{0}", &lines)?;
        lines.lines().count()"""
    student.cells["relative"] = code(append.format(scores.name))
    student.cells["full"] = code(append.format(scores))
    student.cells["luck"] = code("(0..9).collect::<std::collections::HashSet<u8>>()")
    student.run("relative", "full", "luck")
    student.is_accepted()
    assert scores.read_text() == "won\n" * 2


def test_a_game_counts_as_played_where_the_front_end_saves_no_answers(student):
    game = student.cells["game"]
    game["outputs"] = [output for output in game["outputs"] if output.get("name") != "stdin"]
    metadata, warning = {"parlor": {"game": "play"}}, "No cell shows a game"
    status, said = student.submit(metadata=metadata)
    assert status == 0 and warning not in said, said
    del student.cells["game"]
    assert warning in student.submit(metadata=metadata)[1]


def test_a_notebook_without_records_gets_one_warning(at_work):
    at_work.cells = {name: code(source, stream("stdout", "5")) for name, source in CELLS.items()}
    status, said = at_work.submit()
    assert status == 0 and said.count("could not be checked") == 1, said


def test_what_nbconvert_ran_is_checked(at_work, cargo, tmp_path):
    path = save(at_work.folder / "notebooks/batch.ipynb", [code("let a = 1;"), code("a + 1")])
    execute = ["--execute", "--inplace", "--ExecutePreprocessor.kernel_name=rust"]
    subprocess.run([sys.executable, "-m", "nbconvert", *execute, path], check=True)
    status, said = cargo("submit", path, "--out", tmp_path, PARLOR_BROWSER="none")
    assert status == 0 and "could not be checked" not in said, said


def test_jupyterlab_saves_the_records_and_shows_nothing_of_them(page, cargo, tmp_path):
    folder = tmp_path / "work"
    cells = [code("let games = 1000;"), code('println!("{games} games");')]
    metadata = {"kernelspec": read_notebook("rpsls.ipynb")["metadata"]["kernelspec"]}
    path = save(folder / "work.ipynb", cells, metadata)

    def save_and_submit():
        expect(page.locator(".jp-InputPrompt", has_text="*")).to_have_count(0)
        with page.expect_response(lambda r: r.request.method == "PUT" and "api/contents" in r.url):
            page.keyboard.press("ControlOrMeta+s")
        return cargo("submit", path, "--out", tmp_path / "out", PARLOR_BROWSER="none")

    with serving(["cargo", "lab", f"--ServerApp.root_dir={folder}"], tmp_path, {}) as lab:
        open_notebook(page, lab, path.name)
        expect(page.get_by_text("Rust | Idle")).to_be_visible()
        first, second = code_cell(page, "let games"), code_cell(page, "println")
        choose(page, "Run", re.compile("^Run All Cells$"))
        expect(second).to_contain_text("1000 games")
        first.locator(".cm-content").fill("let games = 5000;")
        choose(page, "Run", "Run Selected Cell and All Below")
        expect(second).to_contain_text("5000 games")
        status, said = save_and_submit()
        assert status == 0 and "could not be checked" not in said, said
        expect(first.locator(".jp-OutputArea-child")).to_have_count(0)
        assert first.locator(".jp-Cell-outputWrapper").evaluate("area => area.offsetHeight") == 0

        first.locator(".cm-content").fill("let games = 1000;")
        page.keyboard.press("Control+Enter")
        expect(first.locator(".jp-InputPrompt")).to_have_text("[5]:")
        status, said = save_and_submit()
        assert status == 1 and re.search("Cell 2 .* not run after cell 1", said), said
