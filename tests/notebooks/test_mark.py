"""`cargo mark`, on made-up submissions in the form of Canvas's download."""

import csv
import os
import re
import shutil
import signal
import subprocess
import zipfile
from pathlib import Path

import pytest

from tests.notebooks.made_up_class import (
    PARTS,
    PLAY,
    ROOT,
    SOLUTION,
    begin,
    in_spanish_and_swapped,
    notebook,
    xtask_program,
    zipped,
)

# The `game/` folders of commit 42c854d.
with zipfile.ZipFile(Path(__file__).with_name("released_games.zip")) as released:
    RELEASED = {
        name.removeprefix("parlor/"): released.read(name).decode()
        for name in released.namelist()
        if name.endswith(".rs")
    }
NOTEBOOKS = {f"notebooks/{game}.ipynb": notebook(game) for game in ("rpsls", "trapdoors")}
# Each would run a script or load something, were it not inert. The address is this machine's.
ACTIVE = (
    "<script>document.title = 'ran'</script><img src=x onerror=\"document.title = 'ran'\">"
    "</article><style>body { display: none }</style> ![](http://127.0.0.1:9/a.png) "
    "[link](javascript:alert(1))"
)


def handed_in(files, **options):
    return zipped(NOTEBOOKS | files, **options)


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
    old = begin(RELEASED, "trapdoors::play_game", "return None;")
    old = begin(old, "trapdoors::place_catapults", "return Vec::new();")
    old = begin(old, "trapdoors::set_up", "return Vec::new();")
    old = begin(old, "rpsls::random_move", "return Move::Rock;")
    rules = "src/rpsls/game/rules.rs"
    old[rules] = old[rules].replace('(Paper, "covers", Rock)', '(Rock, "covers", Paper)')
    unfinished = begin(SOLUTION, "trapdoors::ask_names", "todo!();")
    unfinished = begin(unfinished, "trapdoors::take_turn", "todo!();")
    typo = begin(SOLUTION, "rpsls::self_play", "let round = rounds_so_far;")
    typo = begin(typo, "trapdoors::take_turn", "if roll > 3 {")
    helper = begin(SOLUTION, "rpsls::play_game", "greet();")
    helper[PLAY] += 'fn greet() { println!("{nobody}"); }'
    helper = begin(helper, "trapdoors::play", "crate::trapdoors::helpers::greet();")
    helper["src/trapdoors/helpers.rs"] = "pub fn greet() {}"
    older = {path: text.replace("::output::", "::tell::") for path, text in RELEASED.items()}
    retyped = SOLUTION | {
        rules: SOLUTION[rules].replace("fn winner_code(", "fn winner_code(_: bool, ")
    }
    blank = SOLUTION
    for part in PARTS:
        blank = begin(blank, part, "todo!();")
    loud = begin(SOLUTION, "rpsls::play_game", f'println!("{{}}", r#"{ACTIVE}"#);')
    return {
        "unfinished_17_118_parlor.zip": handed_in(unfinished),
        "perfect_1_101_parlor.zip": zipped(with_own_helpers(SOLUTION)),
        "perfect_1_102_rpsls-1.ipynb": notebook("rpsls", "Ada Perfect", "It is **luck**."),
        "perfect_1_103_renamed.ipynb": notebook("trapdoors"),
        "twice_LATE_2_104_parlor-1.zip": handed_in(from_windows, separator="\\"),
        "twice_LATE_2_105_parlor.zip": handed_in(stray),
        "deeper_3_106_My Work.ZIP": zipped(from_a_mac, folder=""),
        "deeper_3_107_rpsls.ipynb": notebook("rpsls")[:5000],
        "deeper_3_108_trapdoors.ipynb": " " * 21_000_000,
        "nozip_4_105_rpsls.ipynb": notebook("rpsls", conclusion=None),
        "nozip_4_106_rpsls.pdf": "%PDF",
        "typo_5_107_parlor.zip": handed_in(typo),
        "recursion_6_108_hand-in.zip": zipped(
            {"PARLOR.ZIP": zipped(begin(SOLUTION, "trapdoors::set_up", "set_up(layout, rng);"))}
        ),
        "die_7_109_parlor.zip": handed_in(
            begin(in_spanish_and_swapped(SOLUTION), "trapdoors::roll_die", "return 1;")
        ),
        "LATE_anon_k3Fx9_110_parlor.zip": zipped(begin(SOLUTION, "rpsls::self_play", forged)),
        "released_9_111_parlor.zip": handed_in(RELEASED),
        "releasedwrong_10_112_parlor.zip": zipped(old),
        "=1+1,müller_11_113_parlor.zip": zipped(SOLUTION)[:2000],
        "huge_12_114_parlor.zip": zipped(SOLUTION | {"src/rpsls/game/big.rs": " " * 50_000_000}),
        "clash_16_117_parlor.zip": zipped({"src/rpsls/game/a": "", "src/rpsls/game/a/b.rs": ""}),
        "typed_13_text.html": "<p>Sorry</p>",
        "helper_14_115_parlor.zip": handed_in(helper),
        "partial_15_116_parlor.zip": zipped({rules: SOLUTION[rules]}),
        "retyped_20_122_parlor.zip": zipped(retyped),
        "retyped_20_123_rpsls.ipynb": notebook("rpsls", conclusion="Suerte.").replace(
            "My conclusion", "Conclusiones"
        ),
        "older_18_119_parlor.zip": handed_in(older),
        "incells_19_120_parlor.zip": zipped(blank),
        "incells_19_121_rpsls.ipynb": notebook("rpsls", cell="fn winner(a: Move) -> u32 { 1 }"),
        "<b onclick=x>loud.zip": zipped(
            {path: text for path, text in loud.items() if "rpsls" in path}
            | {"notebooks/rpsls.ipynb": notebook("rpsls", ACTIVE, ACTIVE, f"fn f() {{}} {ACTIVE}")}
        ),
    }


ROWS = 22


def read(file):
    with file.open(encoding="utf-8-sig", newline="") as text:
        return list(csv.DictReader(text))


@pytest.fixture(scope="module")
def marked(tmp_path_factory, cargo):
    folder = tmp_path_factory.mktemp("marking") / "my class"
    folder.mkdir()
    (folder / "submissions.zip").write_bytes(zipped(make_download(), folder=""))
    status, output = cargo("mark", folder / "submissions.zip", "--out", folder / "marks")
    assert status == 0 and f"{ROWS} of {ROWS}" in output and "Warning" not in output, output
    (folder / "output").write_text(output, encoding="utf-8")
    return folder / "marks"


@pytest.fixture(scope="module")
def rows(marked):
    rows = read(marked / "marks.csv")
    assert len(rows) == ROWS
    return {row["Student"]: row for row in rows}


@pytest.mark.parametrize(
    ("student", "scores", "failed", "note"),
    [
        ("perfect", "5 7", "", "^$"),
        ("twice (twice_LATE_2_104_parlor-1.zip)", "5 7", "", "^This is one of 2 projects[^:]*$"),
        ("twice (twice_LATE_2_105_parlor.zip)", "5 6", "roll_die", r"rules.rs, line \d+: mismatch"),
        ("deeper", "5 7", "", "rpsls.ipynb is damaged.*trapdoors.ipynb .* larger than 20 MB"),
        ("nozip", " ", "", "No zip .*rpsls.ipynb, .*rpsls.pdf.*still the prompt"),
        ("typo", "4 6", "self_play take_turn", "self_play does not compile.*do not pair up"),
        ("helper", "4 6", "play_game play", "greet does not .*`nobody`.*play does not .*`helpers`"),
        ("recursion", "5 6", "set_up", "^rpsls: there is no notebook. trapdoors: there is no"),
        ("die", "5 6", "roll_die", "read what play_game prints.*(Ganas|Pierdes)"),
        ("unfinished", "5 5", "", 'table differs.*ask_names is "passed" there and "not written"'),
        ("anon", "4 7", "self_play", "no notebook"),
        ("released", "5 7", "", "^$"),
        ("releasedwrong", "3 4", "winner random_move place_catapults set_up play_game", "no note"),
        ("retyped", "4 7", "winner_code", "winner_code does not compile.*must keep"),
        ("older", " ", "", "does not compile.*`tell`.*be marked with the release that made"),
        ("incells", "0 0", "", "the code of winner is in the notebook alone"),
        ("'=1+1,müller", " ", "", "cannot be unpacked"),
        ("huge", " ", "", "2 MB"),
        ("clash", " ", "", "rpsls: Could not"),
        ("typed", " ", "", "No zip"),
        ("partial", " ", "", "rpsls: it does not compile.*trapdoors: the project has no"),
    ],
)
def test_a_student_loses_only_what_is_wrong(rows, student, scores, failed, note):
    row = rows[student]
    assert f"{row['rpsls']} {row['trapdoors']}" == scores, row
    assert [part.partition("::")[2] for part in row if row[part] == "failed"] == failed.split()
    assert re.search(note, row["note"]), row


def test_the_files_have_the_stated_columns_and_no_zero_for_unchecked_work(marked, rows):
    columns = list(rows["perfect"])
    assert columns == ["Student", "ID", "late", "rpsls", "trapdoors", *PARTS, "note"]
    assert {row["ID"] for row in rows.values() if row["late"]} == {"2", "k3Fx9"}
    assert rows["older"]["trapdoors::play"] == "not checked"

    details = {(row["Student"], row["part"]): row["detail"] for row in read(marked / "details.csv")}
    assert len(details) == ROWS * 12
    assert "src/trapdoors/game/rules.rs" in details["die", "trapdoors::roll_die"]
    assert details["die", "trapdoors::play"].endswith("(checked with the marker's roll_die)")
    assert "cannot find value `rounds_so_far`" in details["typo", "rpsls::self_play"]
    assert "`nobody`" in details["helper", "rpsls::play_game"]


def test_the_gradebook_has_only_certain_ids_with_one_whole_mark(marked):
    gradebook = (marked / "gradebook.csv").read_text(encoding="utf-8").splitlines()
    assert gradebook[0] == "Student,ID,Section,rpsls,trapdoors" and "die,7,,5,6" in gradebook
    ids = sorted(int(row["ID"]) for row in read(marked / "gradebook.csv"))
    assert ids == [1, 3, 5, 6, 7, 9, 10, 14, 17, 19, 20]
    left_out = (marked.parent / "output").read_text(encoding="utf-8").partition("Left out")[2]
    assert len(re.findall(r"^  \S", left_out, re.M)) == ROWS - len(ids)
    assert all(name in left_out for name in ["nozip 4", "anon k3Fx9", "twice", "loud"])


def test_each_student_has_feedback_with_nothing_of_anothers(marked):
    assert len(list((marked / "feedback").iterdir())) == ROWS
    feedback = (marked / "feedback/typo_5.txt").read_text(encoding="utf-8")
    assert "rpsls: 4 of 5" in feedback and "`rounds_so_far`" in feedback
    assert not re.search("perfect|nobody|Ganas", feedback)


def test_the_review_shows_the_work_and_nothing_of_a_students_acts(marked, rows, page):
    requests = []
    # Without its policy, so that the escaping alone is tested.
    html = (marked / "review.html").read_text(encoding="utf-8")
    page.route("**/*", lambda route: (requests.append(route.request.url), route.abort()))
    page.set_content(html.replace("Content-Security-Policy", "off"))
    assert page.title() == "The class's work" and not requests
    active = "script, body style, [onerror], [onclick], a:not([href^='#']), img:not([src^=data])"
    assert page.locator(active).count() == 0 and page.locator("body > article").count() == ROWS
    loud = page.locator("article", has_text="<b onclick=x>loud")
    for place in [".name", "blockquote", "figure", "details:last-child"]:
        assert "<script>" in loud.locator(place).first.text_content()

    noted = [row["note"].lstrip("'") for row in rows.values() if row["note"]]
    listed = page.locator(".attention td").all()
    assert [" ".join(cell.locator("p").all_text_contents()) for cell in listed] == noted
    assert "Suerte." in page.locator("article", has_text="retyped 20").text_content()
    perfect = page.locator("article", has_text="Ada Perfect")
    assert "Seed: 2026" in perfect.text_content() and perfect.locator(".passed").count() == 12
    assert perfect.locator("blockquote strong").text_content() == "luck"
    widths = perfect.locator("img").evaluate_all("all => all.map(image => image.naturalWidth)")
    assert len(widths) == 5 and all(widths)
    tie, win, loss = perfect.locator("figure pre").all_text_contents()
    assert "A tie" in tie and "You win" in win and "The computer wins" in loss
    folded = perfect.locator("details:not([open]) summary").all_text_contents()
    assert folded == [part.partition("::")[2] for part in PARTS] + ["roll", "show"]


def snapshot(*folders):
    files = [file for folder in folders for file in folder.rglob("*") if file.is_file()]
    return {file: (file.stat().st_mtime_ns, file.read_bytes()) for file in files}


def test_no_earlier_marking_is_lost(tmp_path, cargo):
    zips, out = tmp_path / "zips", tmp_path / "zips/marks"
    zips.mkdir()

    def mark():
        status, output = cargo("mark", zips, "rpsls", "--out", out)
        assert status == 0, output
        return {file.name: [row["Student"] for row in read(file)] for file in out.glob("marks*")}

    (zips / ".DS_Store").touch()
    (zips / "Ada L.pdf").touch()
    assert mark() == {"marks.csv": ["Ada L"]}
    (zips / "Bo.pdf").touch()
    first = {"marks.csv": ["Ada L", "Bo"]}
    assert mark() == first

    # The teacher's remark keeps the whole first set. The second is kept for its marks of Ada's.
    with (out / "details.csv").open("a") as details:
        details.write("Ada L,,,,See me\n")
    before = snapshot(out)
    assert mark() == first | {"marks-2.csv": ["Ada L", "Bo"]}
    (zips / "Ada L.pdf").unlink()
    assert mark() == first | {"marks-2.csv": ["Ada L", "Bo"], "marks-3.csv": ["Bo"]}
    assert {file.name for file, held in before.items() if snapshot(out)[file] != held} == {
        ".parlor.json"
    }
    assert [file.name for file in (out / "feedback-3").iterdir()] == ["Bo.txt"]


@pytest.fixture
def two_students(tmp_path):
    zips, out = tmp_path / "zips", tmp_path / "marks"
    for folder in (zips, out):
        folder.mkdir()
    (out / "marks.csv").write_text("Last week's")
    (zips / "Ada.zip").write_bytes(zipped(begin(SOLUTION, "rpsls::winner", "/* Ada's */")))
    (zips / "Bo.zip").write_bytes(zipped(begin(SOLUTION, "rpsls::winner", "loop {}")))
    return zips, out


def test_stopping_half_way_changes_nothing(two_students):
    zips, out = two_students
    before = snapshot(ROOT / "src", zips, out)
    command = ["cargo", "mark", zips, "rpsls", "--out", out]
    with subprocess.Popen(
        command, cwd=ROOT, stdout=subprocess.PIPE, text=True, start_new_session=True
    ) as marking:
        assert any(line.startswith("1 of 2") for line in marking.stdout)
        os.killpg(marking.pid, signal.SIGKILL)
    assert snapshot(ROOT / "src", zips, out) == before


def test_a_fault_of_the_machine_stops_the_marking_and_blames_nobody(two_students, tmp_path, cargo):
    zips, out = two_students
    # Like cargo on a full disk, this fails without a word, from the first student's code on.
    failing, full = tmp_path / "cargo", tmp_path / "full"
    failing.write_text(
        f'#!/bin/sh\ngrep -q "Ada\'s" src/rpsls/game/rules.rs && touch {full}\n'
        f'test -e {full} && exit 101\nexec {shutil.which("cargo")} "$@"\n'
    )
    failing.chmod(0o755)
    variables = os.environ | {"CARGO": str(failing), "CARGO_MANIFEST_DIR": str(ROOT / "xtask")}
    command = [xtask_program(cargo), "mark", zips, "rpsls", "--out", out]
    ended = subprocess.run(command, env=variables, capture_output=True, text=True)
    assert ended.returncode == 1 and "no student's" in ended.stderr, ended
    assert [file.read_text() for file in out.iterdir()] == ["Last week's"]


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
