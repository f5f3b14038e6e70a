"""Parlor away from this checkout: as a package, and as the zip that a grader unpacks."""

import json
import subprocess
import tarfile
import zipfile

from tests.notebooks.driver import ROOT, Kernel
from tests.notebooks.handing_in import markdown, save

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
    options += ["--config", "profile.dev.package.parlor.opt-level=0"]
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
        kernel.leave_parlor_unoptimized()
        kernel.run(f":dep parlor = {{ path = {json.dumps(str(crate))} }}\nuse parlor::prelude::*;")
        chart = kernel.run(HISTOGRAM)
        assert chart.chart and COUNTS in chart.text


def test_the_zip_is_a_project_with_its_versions_locked(cargo, tmp_path):
    notebook = save(tmp_path / "mine.ipynb", [markdown("Mine")])
    out = tmp_path / "out"
    status, said = cargo("submit", notebook, "--anyway", "--out", out, PARLOR_BROWSER="none")
    assert status == 0, said
    zipfile.ZipFile(out / "parlor.zip").extractall(tmp_path)
    status, said = cargo("metadata", "--locked", "--format-version=1", folder=tmp_path / "parlor")
    assert status == 0, said
