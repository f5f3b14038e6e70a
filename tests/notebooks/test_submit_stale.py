"""Which outputs `cargo submit` takes for fresh and which for stale, in real kernels."""

import contextlib
import copy
import json
import re
import shutil
import subprocess
import sys

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.notebooks.driver import ROOT, Kernel, read_notebook
from tests.notebooks.handing_in import code, markdown, ran, save, stream, zipped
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

    def is_refused(self, name, why, remedy=""):
        status, said = self.submit()
        number = list(self.cells).index(name) + 1
        fault = (
            rf"ready:\n  - Cell {number} .* out of date: .*{why}.*\n(  - .*\n)*{remedy}.*\nNothing"
        )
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
    student.run("loop", "game", "check", "load")
    student.edit("simulate", "let wins =", "// My comment.\nlet wins  =")
    student.cells = {"title": markdown("# My work"), **student.cells, "blank": code("// To do")}
    student.edit_file("src/rpsls/mod.rs", "// Plays.", "/* Plays /* well */. */\n\n/// Twice.")
    student.edit_file("src/trapdoors/mod.rs", "99", "100")
    student.run("simulate", "report")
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
    assert "parlor_record" not in (tmp_path / "out/work.html").read_text(encoding="utf-8")

    # Run All could not bring back a crate that is gone, so that is no reason to refuse.
    moved.folder = tmp_path / "elsewhere"
    status, said = moved.submit()
    assert status == 0 and said.count("could not be checked") == 1, said


def test_code_that_was_edited_since_it_ran_is_refused_unless_the_student_insists(student):
    student.edit("seed", "2026", "5000")
    student.is_refused("seed", "its code has changed")
    status, said = student.submit("--anyway")
    assert status == 0 and re.findall(r"Cell (\d) .* out of date:", said) == list("456"), said
    page = BeautifulSoup((student.folder.parent / "out/work.html").read_bytes(), "html.parser")
    assert "Cell 4 (let seed: u64 = 5000;) is out of date" in page.main.contents[0].text
    labelled = [label.parent["id"] for label in page.select(".stale-label")]
    assert labelled == ["cell-id=4", "cell-id=5", "cell-id=6"]
    student.edit("seed", "5000", "2026")
    student.edit("report", "println", "// println")
    student.is_refused("report", "its code has changed")


def test_a_cell_that_shares_nothing_makes_no_other_stale(student):
    student.cells["game"]["outputs"] = []
    student.is_refused("game", "cleared", "Run cell 3, then save")
    student.edit("game", "You chose", "You took")
    student.run("game")
    student.cells = {"new": ran(student.kernel, "let games = 5;"), **student.cells}
    student.is_accepted()


def test_a_cell_that_ran_again_makes_its_users_stale_even_with_the_same_value(student):
    student.run("seed")
    why = "cell 4, which sets `seed`, ran again after this one"
    student.is_refused("simulate", why, "Run cells 5 and 6 in that order")
    student.run("report", "simulate")
    student.is_refused("report", "cell 5, which sets `wins`, ran again", "Run cell 6,")


def test_a_variable_from_a_deleted_cell_is_refused(student):
    student.kernel.run("let (wins, _) = (1_000_000, 0);")
    student.run("report")
    student.is_refused("report", "`wins` from a cell that has since been", "Run cells 5 and 6")


def test_a_counting_cell_that_ran_twice_is_refused_also_if_it_first_panicked(student):
    student.cells["zero"] = code("let mut count = 0;")
    student.cells["count"] = code("for _ in 0..505 { count += 1; }\ncount")
    student.run("zero", "count", "count")
    assert "1010" in json.dumps(student.cells["count"])
    student.is_refused("count", "may have changed `count`", "Run cells 7 and 8 in that order")
    student.run("zero")
    assert student.kernel.attempt('count += 1; if count > 0 { panic!("half way"); }').failure
    student.run("count")
    student.is_refused("count", "may have changed `count`")

    # A cell that does not compile has changed nothing.
    student.run("zero")
    assert student.kernel.attempt("count += no_such_name;").failure
    student.run("count")
    student.is_accepted()


def test_a_change_in_src_is_refused_until_all_that_depends_on_it_has_run(student):
    for name, old, new, where in [
        ("src/lib.rs", "= 0", "= 1", "src/"),
        ("src/rpsls/verdict.txt", "passed", "failed", "src/rpsls"),
    ]:
        student.edit_file(name, old, new)
        student.is_refused("check", f"code in {where} has changed", "Select cell 2")
        student.edit_file(name, new, old)
    student.edit_file("src/rpsls/mod.rs", "* 2", "* 3")
    student.run("check", "game", "seed", "report", "simulate")
    student.is_refused("report", "ran again")
    student.run("report")
    student.is_accepted()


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


def test_the_zip_takes_the_files_that_a_pattern_wrote_and_no_others(student):
    for name in ["class list.csv", "data-9.txt"]:
        (student.folder / "notebooks" / name).write_text("private")
    student.cells["save"] = code('for n in 1..3 { std::fs::write(format!("{n}.csv"), "a")?; }')
    student.cells["read"] = code('let n = 9; std::fs::read_to_string(format!("data-{n}.txt"))?')
    student.run("save", "save", "read")
    (student.folder / "notebooks/2.csv").write_text("now private too")
    status, said = student.submit()
    assert status == 0 and "may read data-9.txt," in said and "class list" not in said, said
    taken = {name for name in zipped(student.folder.parent / "out") if "notebooks/" in name[:10]}
    assert taken == {"notebooks/work.ipynb", "notebooks/1.csv"}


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


def test_a_notebook_with_the_first_releases_record_gets_one_warning(cargo, tmp_path):
    saved = json.loads((ROOT / "tests/notebooks/released/saved/first_record.ipynb").read_bytes())
    # As VS Code saves it, so that only the old record shows that a game was played.
    game = saved["cells"][1]
    game["outputs"] = [output for output in game["outputs"] if output.get("name") != "stdin"]
    path = save(tmp_path / "work/old.ipynb", saved["cells"], saved["metadata"])
    status, said = cargo("submit", path, "--out", tmp_path, PARLOR_BROWSER="none")
    assert status == 0 and said.count("could not be checked") == 1, said
    assert "No cell shows a game" not in said and "No cell shows the check's table" in said
    assert "You win: rock crushes lizard" in (tmp_path / "old.html").read_text(encoding="utf-8")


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
        assert status == 1 and re.search("Cell 2 .* cell 1, which sets `games`, ran again", said), (
            said
        )
