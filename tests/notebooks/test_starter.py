"""A starter as its student and its marker meet it. `xtask/src/starter/tests.rs` searches it."""

import csv
import json
import os
import re
import subprocess
import sys
import zipfile

import pytest

from tests.notebooks.driver import ROOT, Kernel

PARTS = 12
RULES, TURNS = "src/rpsls/game/rules.rs", "src/trapdoors/game/rules.rs"


@pytest.fixture(scope="module")
def starter(cargo, tmp_path_factory):
    folder = tmp_path_factory.mktemp("starter") / "my starter"
    status, said = cargo("starter", folder)
    assert status == 0, said
    return folder


@pytest.fixture(scope="module")
def build(starter):
    """Variables under which the starter builds on the checkout's polars, and disturbs nothing."""
    # With the same version, cargo would put the copy's files in place of the real crate's.
    manifest = (starter / "Cargo.toml").read_text(encoding="utf-8")
    manifest = re.sub(r'(?m)^version = ".*"', 'version = "0.0.20"', manifest, count=1)
    (starter / "Cargo.toml").write_text(manifest, encoding="utf-8")
    with (starter / ".cargo/config.toml").open("a") as config:
        config.write("[profile.dev.package.parlor]\nopt-level = 0\n")
    return {"CARGO_BUILD_BUILD_DIR": str(ROOT / "target"), "CARGO_NET_OFFLINE": "true"}


def game_files(project):
    files = project.glob("src/*/game/**/*.rs")
    return {path.relative_to(project).as_posix(): path.read_text("utf-8") for path in files}


def test_it_compiles_without_warnings_and_no_part_is_written(cargo, starter, build):
    status, said = cargo("run", "--", "check", "--json", folder=starter, **build)
    assert status == 1 and "warning" not in said and "panicked" not in said, said
    assert "Compiling polars" not in said
    parts = json.loads(re.search(r'\{"parts".*', said)[0])["parts"]
    assert [part["status"] for part in parts] == ["not written"] * PARTS
    for part in parts:
        path, line = re.fullmatch(r"a todo! in (\S+), line (\d+)", part["detail"]).groups()
        blank = (starter / path).read_text(encoding="utf-8").splitlines()[int(line) - 1]
        assert f"`{part['name'].split('::')[1]}` in {path}" in blank


def test_the_markers_loop_collects_one_csv(starter, build):
    blank, solved = game_files(starter), game_files(ROOT)
    slips = solved | {
        RULES: solved[RULES].replace("return Outcome::FirstWins", "return Outcome::SecondWins"),
        TURNS: solved[TURNS].replace(
            "let to = board", 'print!("{roll}"); let to = space; _ = board'
        ),
        # Only game/ may be taken, or this would not compile.
        "src/rpsls/check/mod.rs": "all pass",
        "src/rpsls/game/../../lib.rs": "all pass",
    }
    lacking = {name: code for name, code in solved.items() if name != RULES}
    (starter / "zips").mkdir()
    for student, files in {"ada": solved, "bo": slips, "cy": lacking}.items():
        with zipfile.ZipFile(starter / f"zips/{student}.zip", "w") as archive:
            for name, code in files.items():
                archive.writestr(f"parlor/{name}", code)
    (starter / "zips/di.zip").write_text("not a zip")

    page = (ROOT / "docs/teaching.md").read_text(encoding="utf-8")
    script = re.search(r"```python\n(.*?)```", page, re.S)[1]
    subprocess.run([sys.executable, "-c", script], cwd=starter, env=os.environ | build, check=True)

    with (starter / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))

    def marks(student, status):
        own = [row for row in rows if row["zip"] == f"zips/{student}.zip"]
        return {row["part"]: row["detail"] for row in own if row["status"] == status}

    assert len(marks("ada", "passed")) == PARTS
    assert list(marks("bo", "failed")) == ["rpsls::winner", "trapdoors::take_turn"]
    assert "onto the catapult from 4 to 14" in marks("bo", "failed")["trapdoors::take_turn"]
    assert len(marks("bo", "waiting")) == len(marks("bo", "passed")) == 5
    assert "module `rules`" in marks("cy", "not checked")["all"]
    assert "not a zip" in marks("di", "not checked")["all"]
    assert game_files(starter) == blank


def test_a_notebook_leads_from_a_blank_to_a_part_that_passes(starter):
    notebook = json.loads((starter / "notebooks/rpsls.ipynb").read_text(encoding="utf-8"))
    cells = ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == "code"]
    first_use = next(cell for cell in cells if cell.startswith("rpsls::winner("))
    blank = (starter / RULES).read_text(encoding="utf-8")
    with Kernel(folder=starter / "notebooks") as kernel:
        kernel.leave_parlor_unoptimized()
        results = {cell: kernel.run(cell) for cell in cells[: cells.index(first_use)]}
        table = results["rpsls::check()"]
        assert table.data["text/html"].count(">not written<") == 5
        assert "0 of 5 parts pass" in table.data["text/x-parlor-warning"]
        said = kernel.attempt(first_use).failure
        assert f"write `winner` in {RULES}" in said and len(said.strip().splitlines()) <= 2, said

        head = "pub fn winner(first: Move, second: Move) -> Outcome {"
        written = game_files(ROOT)[RULES].replace(head, head + 'print!("{first}? ");')
        try:
            (starter / RULES).write_text(written, encoding="utf-8")
            assert "2 of 5 parts pass" in kernel.run("rpsls::check()").text
            used = kernel.run(first_use)
            assert used.stdout == "Spock? " and "Spock vaporizes rock" in used.text
        finally:
            (starter / RULES).write_text(blank, encoding="utf-8")
