"""Parlor away from this checkout: as a package, and as the zip that a grader unpacks."""

import json
import subprocess
import tarfile
import zipfile

from tests.notebooks.driver import ROOT, Kernel

HISTOGRAM = (
    "let results = rpsls::simulate(1000, Seed::new(2026))?;\nrpsls::plot_outcomes(&results)?"
)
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


def test_the_zip_runs_from_a_path_with_a_space_and_shows_edits(cargo, tmp_path):
    status, said = cargo("submit", "--out", tmp_path, PARLOR_BROWSER="none")
    assert status == 0, said
    zipfile.ZipFile(tmp_path / "parlor.zip").extractall(tmp_path / "my downloads")
    copy = tmp_path / "my downloads/parlor"
    status, said = cargo("metadata", "--locked", "--format-version=1", folder=copy)
    assert status == 0, said

    with Kernel(folder=copy / "notebooks", env={"PARLOR_CHECKOUT": str(copy)}) as kernel:
        kernel.run(':dep parlor = { path = ".." }\nuse parlor::prelude::*;')
        assert COUNTS in kernel.run(HISTOGRAM).text
        rules = copy / "src/rpsls/game/rules.rs"
        rules.write_text(rules.read_text().replace("vaporizes", "zaps"))
        assert "Spock zaps rock" in kernel.run("rpsls::winner(Move::Spock, Move::Rock)").text
