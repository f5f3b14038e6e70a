"""Who gets a row in the marks, and under which ID, however the submissions are named and laid out.

These run the script that sorts the submissions, and compile nothing.
"""

import json
import random
import shutil
import subprocess
import sys

import pytest

from tests.notebooks.made_up_class import ROOT, zipped
from tests.notebooks.test_old_python import old_path  # noqa: F401

SCRIPT = ROOT / "xtask/src/mark/submissions.py"
FILE = "src/rpsls/game/rules.rs"


def project(code):
    return zipped({FILE: code})


def lay_out(files, place, as_zip):
    if as_zip:
        place.with_suffix(".zip").write_bytes(zipped(files, folder=""))
        return place.with_suffix(".zip")
    for path, contents in files.items():
        (place / path).parent.mkdir(parents=True, exist_ok=True)
        (place / path).write_bytes(contents if isinstance(contents, bytes) else contents.encode())
    return place


def rows_of(submissions, python=sys.executable):
    command = [python, "-B", SCRIPT, submissions, submissions.with_name("notebooks")]
    return json.loads(subprocess.check_output(command))


@pytest.mark.parametrize("as_zip", [False, True])
@pytest.mark.parametrize(
    "expected",
    [
        {"cs_101_02_ann.zip": "cs_101_02_ann|", "cs_101_02_bob.zip": "cs_101_02_bob|"},
        {"2027_01_02_cy.zip": "2027_01_02_cy|", "2027_11_12_di.zip": "2027_11_12_di|"},
        {"ann/parlor.zip": "ann|", "ann/rpsls.pdf": None},
        {"ann/work.zip": "ann|", "ann/report.pdf": None, "bob/hand-in/parlor.zip": "bob|"},
        {"all/a/ann/parlor.zip": "a/ann|", "all/a/bo/parlor.zip": "a/bo|", "all/cy.zip": "cy|"},
        {"Ann Lee_12_assignsubmission_file_/parlor.zip": "Ann Lee_12|", "b.zip": "b|"},
        {"hw_1_2026_ann.zip": "hw_1_2026_ann|"},
        {"team_3_1815_90210_parlor.zip": "team_3|1815"},
        {"20231234_1815_90210_parlor.zip": "20231234|1815"},
        {"lovelace_ada1815_question_77_90210_parlor.zip": "lovelace_ada|1815"},
        {"202312341815_question_77_90210_p.zip": "202312341815_question_77_90210_p|"},
        {"ada_1815_90210_20231234_parlor.zip": "ada_1815_90210_20231234_parlor|"},
        {"ada_1815_90210_20231234_p.zip": "ada|1815", "ada_1815_90211_rpsls.pdf": None},
        {"team_101_1815_90210_p.zip": "team_101|1815", "team_101_1815_90211_rpsls.pdf": None},
        {"ada_1815_901_a.zip": "ada (ada_1815_901_a.zip)|1815"}
        | {"ada_1815_902_b.zip": "ada (ada_1815_902_b.zip)|1815"},
        {"ann/parlor.zip": "ann (parlor.zip)|", "ann/parlor-2.zip": "ann (parlor-2.zip)|"}
        | {"ann/rpsls.pdf": None},
    ],
    ids=lambda expected: next(iter(expected)),
)
def test_each_zip_is_marked_under_its_own_name_and_id(tmp_path, expected, as_zip):
    files = {path: project(path) if row else "%PDF" for path, row in expected.items()}
    rows = rows_of(lay_out(files, tmp_path / "class", as_zip))
    found = sorted((row["code"].get(FILE, ""), f"{row['name']}|{row['id']}") for row in rows)
    assert found == sorted((path, row) for path, row in expected.items() if row)


def test_a_project_is_found_however_it_was_packed(tmp_path, old_path):  # noqa: F811
    files = {
        "ann.zip": zipped({"PARLOR.ZIP": project("ann")}),
        f"bob/parlor/{FILE}": "bob",
        "bob/parlor/tests/released.zip": project("part of the project"),
        f"cy/{FILE}": "edited after the hand-in",
        "cy/hand-in/parlor.zip": project("cy"),
        "di.zip": zipped({f"first/{FILE}": "di 1", f"second/{FILE}": "di 2"}),
        "ed.zip": project("ed")[:50],
    }
    download = lay_out(files, tmp_path / "class", as_zip=True)
    rows = rows_of(download)
    assert [row["code"].get(FILE) for row in rows] == ["ann", "bob", "cy", "di 1", "di 2", None]
    assert "ed.zip cannot be unpacked" in rows[-1]["notes"][0]
    assert rows == rows_of(download, shutil.which("python", path=old_path))


def test_a_section_with_one_zip_keeps_its_other_students(tmp_path):
    files = {"Wed/Zed/parlor.zip": project("zed"), "Wed/Al/rpsls.ipynb": "{}"}
    files |= {"Mon/sue.zip": project("sue"), "Mon/ned.ipynb": "{}"}
    files |= {"cy/cy_parlor.zip": project("cy"), "cy/cy_rpsls.ipynb": "{}"}
    rows = {row["name"]: row for row in rows_of(lay_out(files, tmp_path / "class", False))}
    assert list(rows) == ["Mon", "Wed/Al", "Wed/Zed", "cy"]
    assert not rows["Wed/Zed"]["notebooks"] and not rows["Wed/Al"]["code"]
    assert "ned.ipynb" in rows["Mon"]["notes"][0] and not rows["cy"]["notes"]


def test_a_project_inside_another_gets_a_row_unless_it_is_the_same(tmp_path):
    inside = {FILE: "blank", f"mine/{FILE}": "done", f"mine/backup/{FILE}": "done"}
    rows = rows_of(lay_out({"ann.zip": zipped(inside)}, tmp_path / "class", False))
    assert [row["code"][FILE] for row in rows] == ["blank", "done"]


def random_class(chance):
    """Returns the files, and for each project's code its true ID, which is "" outside Canvas."""
    files, truth, upload = {}, {}, chance.randrange(100, 10**8)
    ids = chance.sample(range(100, 10 ** chance.randrange(3, 8)), chance.randrange(1, 9))
    for number, id_ in enumerate(ids):
        name = chance.choice(["lee", "müller", "o_neil", "team_3", "team_101", "20231234", "cs"])
        late = chance.choice(["", "", "LATE_"])
        own = chance.choice([f"{name}{number}", f"cs_101_02_{number}", f"2027_11_{number}_{name}"])
        start, is_canvas = chance.choice(
            [
                (f"{name}_{late}{id_}_{{}}_", True),
                (f"{name}_{late}{id_}_{{}}_", True),
                (f"{name}{id_}_question_77_{{}}_", not name[-1].isdigit()),
                (f"{own}/", False),
                (f"section {number % 2}/{own}/hand-in/", False),
                (f"{own}-", False),
            ]
        )
        # A digit at the end of a name runs into a quiz's ID, and nothing can tell the two apart.
        if "question" in start and not is_canvas and name != "20231234":
            continue
        stems = chance.sample(
            ["parlor", "PARLOR-1", "2027_01_02", "20231234_hw"], chance.choice([1, 1, 1, 2])
        )
        for stem in stems:
            code, upload = f"project {len(truth)}", upload + 1
            truth[code] = str(id_) if is_canvas else ""
            packed = chance.choice([project(code), zipped({"Parlor.Zip": project(code)})])
            files[start.format(upload) + stem + chance.choice([".zip", ".ZIP"])] = packed
        if chance.random() < 0.5:
            upload += 1
            files[start.format(upload) + "rpsls.pdf"] = "%PDF"
    around = chance.choice(["", "", "submissions/"])
    return {around + path: contents for path, contents in files.items()}, truth


def test_in_random_classes_each_project_has_one_row_and_no_id_is_anothers(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(SCRIPT.parent)
    import submissions

    with_id = found_id = 0
    for seed in range(600):
        chance = random.Random(seed)
        files, truth = random_class(chance)
        if not files:
            continue
        tree = submissions.list_files(lay_out(files, tmp_path / str(seed), chance.random() < 0.5))
        owners = submissions.by_owner(tree, "class").items()
        rows = [row for owner in owners for row in submissions.rows_of(*owner) if row["code"]]
        assert sorted(row["code"][FILE] for row in rows) == sorted(truth), (seed, list(files))
        for row in rows:
            true_id = truth[row["code"][FILE]]
            assert row["id"] in ("", true_id), (seed, row["source"], list(files))
            with_id += bool(true_id)
            found_id += bool(row["id"])
    assert found_id > 0.9 * with_id > 1000
