"""Parlor away from this checkout: as a package, and as the zip that a grader unpacks."""

import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import zipfile

from tests.notebooks.driver import CACHE, LOAD, ROOT, Kernel

HISTOGRAM = (
    "let results = rpsls::simulate(1000, Seed::new(2026))?;\nrpsls::plot_outcomes(&results)?"
)
SPOCK = "rpsls::winner(Move::Spock, Move::Rock)"
IN_1980 = 315_620_000
COUNTS = "Player 1 wins: 489; Player 2 wins: 511"


def test_the_package_installs_and_loads_in_an_empty_folder(cargo, tmp_path):
    status, said = cargo("package", "--no-verify", "--allow-dirty", "--target-dir", tmp_path)
    assert status == 0, said
    with tarfile.open(next(tmp_path.glob("package/parlor-*.crate"))) as archive:
        archive.extractall(tmp_path / "unpacked", filter="data")
    crate = next((tmp_path / "unpacked").iterdir())
    assert (crate / "LICENSE").exists() and (crate / "FONT-LICENSE").exists()

    # Unoptimized, and on the dependencies that `cargo run` compiles, to be quick.
    options = ["--locked", "--debug", "--root", tmp_path, "--target-dir", ROOT / "target"]
    status, said = cargo("install", "--path", crate, *options)
    assert status == 0, said
    folder = tmp_path / "empty"
    folder.mkdir()

    def parlor(arguments, typed=""):
        command = [tmp_path / "bin/parlor", *arguments.split()]
        return subprocess.check_output(command, cwd=folder, input=typed, encoding="utf-8")

    assert "You win: Spock smashes scissors." in parlor("rpsls play --seed 2026", "spock\n")
    parlor("rpsls simulate --seed 2026 --plots .")
    assert (folder / "outcomes.png").read_bytes().startswith(b"\x89PNG")

    with Kernel(folder=folder) as kernel:
        kernel.run(f":dep parlor = {{ path = {json.dumps(str(crate))} }}\nuse parlor::prelude::*;")
        chart = kernel.run(HISTOGRAM)
        assert chart.chart and COUNTS in chart.text


def test_the_code_in_the_folder_is_the_code_that_runs(cargo, tmp_path, own_cache):
    status, said = cargo("submit", "--anyway", "--out", tmp_path, PARLOR_BROWSER="none")
    assert status == 0, said
    copy = tmp_path / "my downloads/parlor"
    rules = copy / "src/rpsls/game/rules.rs"

    def unpack_a_students(verb):
        shutil.rmtree(copy, ignore_errors=True)
        zipfile.ZipFile(tmp_path / "parlor.zip").extractall(copy.parent)
        rules.write_text(rules.read_text().replace("vaporizes", verb))
        for path in copy.rglob("*"):
            os.utime(path, (IN_1980, IN_1980))

    for verb, plain in [("zaps", "1"), ("hugs", "1"), ("melts", "")]:
        unpack_a_students(verb)
        with Kernel(folder=copy / "notebooks", env={"PARLOR_PLAIN": plain}) as kernel:
            kernel.run(LOAD)
            assert f"Spock {verb} rock" in kernel.run(SPOCK).text
    assert cargo("metadata", "--locked", "--format-version=1", folder=copy)[0] == 0

    with Kernel(folder=copy / "notebooks") as kernel:
        kernel.run(LOAD)
        assert COUNTS in kernel.run(HISTOGRAM).text
        rules.write_text(rules.read_text().replace("melts", "pinches"))
        assert "Spock pinches rock" in kernel.run(SPOCK).text
        if sys.platform == "linux":
            rules.write_text(rules.read_text().replace("pinches", "outwits"))
            os.utime(rules, (IN_1980, IN_1980))
            assert "Spock outwits rock" in kernel.run(SPOCK).text
            rules.write_text(rules.read_text() + "fn broken(")
            assert "rules.rs" in kernel.attempt(SPOCK).error

    # JupyterLab is the student's editor, so it opens all the same; here only to print its version.
    rules.write_text(rules.read_text() + "fn broken(")
    env = {"CARGO_MANIFEST_DIR": copy / "xtask", "PARLOR_CACHE": own_cache, "PARLOR_PLAIN": 1}
    opened = subprocess.run(
        [CACHE / "launcher", "lab", "--version"],
        env=os.environ | {name: str(value) for name, value in env.items()},
        capture_output=True,
        text=True,
    )
    assert "rules.rs" in opened.stderr and "could not compile `parlor`" in opened.stderr
    assert opened.returncode == 0 and re.search(r"Opening JupyterLab.*\n4\.\d", opened.stdout)
