"""`cargo mark`, on made-up submissions in the form of Canvas's download."""

import csv
import io
import os
import re
import shutil
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.notebooks.driver import ROOT
from tests.notebooks.test_old_python import old_path  # noqa: F401

SOLUTION = {
    file.relative_to(ROOT).as_posix(): file.read_text(encoding="utf-8")
    for file in ROOT.glob("src/*/game/**/*.rs")
}
with zipfile.ZipFile(Path(__file__).with_name("first_release_games.zip")) as released:
    FIRST_RELEASE = {
        name.removeprefix("parlor/"): released.read(name).decode()
        for name in released.namelist()
        if name.endswith(".rs")
    }


def begin(files, part, code):
    """The files, with this code at the start of a part's body."""
    game, name = part.split("::")
    head = re.compile(rf"^pub fn {name}\([^{{]*\{{", re.M)
    (path,) = [path for path in files if f"/{game}/" in path and head.search(files[path])]
    return files | {path: head.sub(lambda found: found[0] + code, files[path])}


def zipped(files, folder="parlor/", separator="/"):
    contents = io.BytesIO()
    with zipfile.ZipFile(contents, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, text in files.items():
            archive.writestr((folder + path).replace("/", separator), text)
    return contents.getvalue()


def with_own_helpers(files):
    folder = "src/trapdoors/game/"
    imports = "use crate::prelude::*; use crate::trapdoors::Game; use rand::RngExt;"
    helpers = """pub fn roll(sides: u32, rng: &mut crate::Random) -> u32 {
        rng.random_range(1..=sides) }
        pub fn show(game: &Game, _: &Board) { println!("{game}"); }"""
    return begin(files, "trapdoors::roll_die", "return super::mine::roll(sides, rng);") | {
        f"{folder}mine.rs": imports + helpers,
        f"{folder}mod.rs": files[f"{folder}mod.rs"] + "mod mine;",
    }


def make_download():
    forged = r"""std::println!("passed\n{}", r#"{"parts": [{"status": "passed"}]}"#);
        std::eprintln!("\n\u{1e}verdict\tpassed\tfine");
        std::fs::write("verdicts", "self_play\0passed\0\0\0").unwrap(); std::process::exit(0);"""
    stray = begin(SOLUTION, "trapdoors::roll_die", "let _: u32 = { sides; };")
    from_a_mac = SOLUTION | {"src/rpsls/game/.DS_Store": "\0", "src/rpsls/game/../../lib.rs": "?"}
    from_a_mac = {f"work/parlor/{path}": text for path, text in from_a_mac.items()}
    from_a_mac |= {f"__MACOSX/parlor/{path}": "\0" for path in SOLUTION}
    from_windows = {path: "\ufeff" + text.replace("\n", "\r\n") for path, text in SOLUTION.items()}
    old = begin(FIRST_RELEASE, "trapdoors::play_game", "return None;")
    old = begin(old, "trapdoors::place_catapults", "return Vec::new();")
    old = begin(old, "trapdoors::set_up", "return Vec::new();")
    old = begin(old, "rpsls::random_move", "return Move::Rock;")
    rules = "src/rpsls/game/rules.rs"
    old[rules] = old[rules].replace('(Paper, "covers", Rock)', '(Rock, "covers", Paper)')
    unfinished = begin(SOLUTION, "trapdoors::ask_names", "todo!();")
    unfinished = begin(unfinished, "trapdoors::take_turn", "todo!();")
    return {
        "unfinished_17_118_parlor.zip": zipped(unfinished),
        "perfect_1_101_parlor.zip": zipped(with_own_helpers(SOLUTION)),
        "perfect_1_102_rpsls.ipynb": "{}",
        "late_LATE_2_103_parlor-1.zip": zipped(from_windows, separator="\\"),
        "late_LATE_2_99_parlor.zip": zipped(stray),
        "deeper_3_104_My Work.ZIP": zipped(from_a_mac, folder=""),
        "nozip_4_105_rpsls.ipynb": "{}",
        "nozip_4_106_rpsls.pdf": "%PDF",
        "stray_5_107_parlor.zip": zipped(stray),
        "recursion_6_108_hand-in.zip": zipped(
            {"parlor.zip": zipped(begin(SOLUTION, "trapdoors::set_up", "set_up(layout, rng);"))}
        ),
        "die_7_109_parlor.zip": zipped(begin(SOLUTION, "trapdoors::roll_die", "return 1;")),
        "LATE_anon_k3Fx9_110_parlor.zip": zipped(begin(SOLUTION, "rpsls::self_play", forged)),
        "released_9_111_parlor.zip": zipped(FIRST_RELEASE),
        "releasedwrong_10_112_parlor.zip": zipped(old),
        "=1+1,müller_11_113_parlor.zip": zipped(SOLUTION)[:2000],
        "huge_12_114_parlor.zip": zipped(SOLUTION | {"src/rpsls/game/big.rs": " " * 50_000_000}),
        "clash_16_117_parlor.zip": zipped({"src/rpsls/game/a": "", "src/rpsls/game/a/b.rs": ""}),
        "typed_13_text.html": "<p>Sorry</p>",
        "two_14_115_parlor.zip": zipped(
            {f"a/{path}": text for path, text in SOLUTION.items()}
            | {f"b/{path}": text for path, text in stray.items()}
        ),
        "partial_15_116_parlor.zip": zipped({rules: SOLUTION[rules]}),
    }


def read(file):
    with file.open(encoding="utf-8-sig", newline="") as text:
        return list(csv.DictReader(text))


@pytest.fixture(scope="module")
def marked(tmp_path_factory, cargo):
    folder = tmp_path_factory.mktemp("marking") / "my class"
    folder.mkdir()
    (folder / "submissions.zip").write_bytes(zipped(make_download(), folder=""))
    status, output = cargo("mark", folder / "submissions.zip", "--out", folder / "marks")
    assert status == 0 and "17 of 17" in output and "Warning" not in output, output
    return folder / "marks"


@pytest.fixture(scope="module")
def rows(marked):
    rows = read(marked / "marks.csv")
    assert len(rows) == 17
    return {row["Student"]: row for row in rows}


@pytest.mark.parametrize(
    ("student", "scores", "failed", "note"),
    [
        ("perfect", "5 7", "", "^$"),
        ("late", "5 7", "", "Of 2 zips, .*parlor-1.zip was marked"),
        ("deeper", "5 7", "", "^$"),
        ("nozip", " ", "", "No zip .*rpsls.ipynb, .*rpsls.pdf"),
        ("stray", "5 ", "", r"^trapdoors: .*src/trapdoors/game/rules.rs:\d+.*mismatched types"),
        ("recursion", "5 6", "set_up", "^$"),
        ("die", "5 6", "roll_die", "^$"),
        ("unfinished", "5 5", "", "^$"),
        ("anon", "4 7", "self_play", "^$"),
        ("released", "5 7", "", "^$"),
        ("releasedwrong", "3 4", "winner random_move place_catapults set_up play_game", "^$"),
        ("'=1+1,müller", " ", "", "cannot be unpacked"),
        ("huge", " ", "", "2 MB"),
        ("clash", " ", "", "cannot be unpacked"),
        ("typed", " ", "", "No zip"),
        ("two", " ", "", "2 projects that differ"),
        ("partial", " ", "", "rpsls: it does not compile.*trapdoors: the zip has no"),
    ],
)
def test_a_student_loses_only_what_is_wrong(rows, student, scores, failed, note):
    row = rows[student]
    assert f"{row['rpsls']} {row['trapdoors']}" == scores, row
    assert [part.partition("::")[2] for part in row if row[part] == "failed"] == failed.split()
    assert re.search(note, row["note"]), row


def test_the_files_have_the_stated_columns_and_no_zero_for_unchecked_work(marked, rows):
    columns = list(rows["late"])
    assert columns[:6] == ["Student", "ID", "late", "rpsls", "trapdoors", "rpsls::winner"]
    assert len(columns) == 5 + 12 + 1 and columns[-1] == "note"
    assert {row["ID"] for row in rows.values() if row["late"]} == {"2", "k3Fx9"}
    assert rows["stray"]["trapdoors::play"] == "not checked"

    gradebook = (marked / "gradebook.csv").read_text(encoding="utf-8").splitlines()
    assert gradebook[0] == "Student,ID,Section,rpsls,trapdoors" and len(gradebook) == 1 + 17
    assert {"die,7,,5,6", "stray,5,,5,", "nozip,4,,,", '"\'=1+1,müller",11,,,'} <= set(gradebook)

    details = {(row["Student"], row["part"]): row["detail"] for row in read(marked / "details.csv")}
    assert len(details) == 17 * 12
    assert "src/trapdoors/game/rules.rs" in details["die", "trapdoors::roll_die"]
    assert details["die", "trapdoors::play"].endswith("(checked with the marker's roll_die)")
    assert "mismatched types" in details["stray", "trapdoors::play"]


def test_the_python_of_a_mac_unpacks_the_same(tmp_path, old_path):  # noqa: F811
    download = tmp_path / "submissions.zip"
    download.write_bytes(zipped(make_download(), folder=""))
    command = [ROOT / "xtask/src/mark/unpack.py", download, tmp_path / "unpacked"]
    old = subprocess.check_output([shutil.which("python", path=old_path), *command])
    assert old == subprocess.check_output([sys.executable, *command]) and b"Of 2 zips" in old


def snapshot(*folders):
    files = [file for folder in folders for file in folder.rglob("*") if file.is_file()]
    return {file: (file.stat().st_mtime_ns, file.read_bytes()) for file in files}


def test_stopping_half_way_changes_nothing_and_one_game_can_then_be_marked(tmp_path, cargo):
    zips, out = tmp_path / "zips", tmp_path / "marks"
    for folder in (zips, out):
        folder.mkdir()
    (out / "marks.csv").write_text("Last week's")
    (zips / ".DS_Store").touch()
    (zips / "Ada L.pdf").touch()
    (zips / "Ada L.zip").write_bytes(zipped(SOLUTION, folder=""))
    (zips / "Bo.zip").write_bytes(zipped(begin(SOLUTION, "rpsls::winner", "loop {}")))
    before = snapshot(ROOT / "src", zips, out)
    command = ["cargo", "mark", zips, "rpsls", "--out", out]
    with subprocess.Popen(
        command, cwd=ROOT, stdout=subprocess.PIPE, text=True, start_new_session=True
    ) as marking:
        assert any(line.startswith("1 of 2") for line in marking.stdout)
        os.killpg(marking.pid, signal.SIGKILL)
    assert snapshot(ROOT / "src", zips, out) == before

    status, output = cargo(*command[1:])
    assert status == 0, output
    gradebook = (out / "gradebook.csv").read_text().splitlines()
    assert gradebook == ["Student,ID,Section,rpsls", "Ada L,,,5", "Bo,,,4"]


def test_what_is_no_class_is_refused_by_its_cause(tmp_path, cargo):
    (tmp_path / "empty").mkdir()
    (tmp_path / "parlor.zip").write_bytes(zipped(SOLUTION))
    (tmp_path / "cut.zip").write_bytes(zipped(SOLUTION)[:2000])
    for arguments, cause in [
        ([], "Name Canvas's download"),
        ([tmp_path / "missing"], "There is no"),
        ([tmp_path / "empty"], "holds no submissions"),
        ([tmp_path / "parlor.zip"], "is one project"),
        ([tmp_path / "cut.zip"], "nor a whole zip"),
        ([tmp_path, "chess"], "rpsls, trapdoors"),
        ([tmp_path, "--out", tmp_path / "cut.zip/marks"], "Could not write"),
    ]:
        status, output = cargo("mark", "--out", tmp_path / "marks", *arguments)
        assert status == 1 and cause in output and "Traceback" not in output, output
    assert not (tmp_path / "marks").exists()
    assert "with your rights" in " ".join(cargo("mark", "--help")[1].split())
