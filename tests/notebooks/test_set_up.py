"""What `cargo lab` says and removes. Every other test depends on what it makes."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.notebooks.driver import CACHE, LOAD, ROOT, Kernel


def test_a_second_run_repeats_nothing_and_clears_old_folders(cargo):
    old = CACHE / "builds/older-rust"
    old.mkdir()
    status, said = cargo("-q", "lab", "--setup-only")
    assert status == 0 and "up to date" in said and "complete" in said
    assert not any(work in said for work in ("Installing", "plain kernel")), said
    assert not old.exists()


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins are shell scripts")
@pytest.mark.parametrize(
    ("tools", "remedy"),
    [
        ({}, "build-essential"),
        ({"cc": ""}, "python.org"),
        ({"cc": "", "python3": 'case "$2" in *venv*) exit 1; esac'}, "python3-venv"),
    ],
)
def test_what_cannot_be_installed_is_named_first(tmp_path, tools, remedy):
    (tmp_path / "rustc").symlink_to(shutil.which("rustc"))
    for name, script in tools.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}")
        (tmp_path / name).chmod(0o755)
    env = os.environ | {
        "PATH": str(tmp_path),
        "PARLOR_CACHE": str(tmp_path),
        "CARGO_MANIFEST_DIR": str(ROOT / "xtask"),
        "CC": "cc",
        "CONDA_PREFIX": str(tmp_path),
    }
    done = subprocess.run(
        [CACHE / "launcher", "lab"], cwd=ROOT, env=env, capture_output=True, text=True
    )
    assert done.returncode == 1 and remedy in done.stderr and "==>" not in done.stdout


def test_remove_takes_only_what_set_up_made(cargo, tmp_path):
    for file in (
        "parlor/setup.lock",
        "parlor/python/made",
        "parlor/kernels/0.lock",
        "parlor/kernels/0/x",
        "mine.txt",
    ):
        (tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / file).touch()
    status, said = cargo("lab", "--remove", PARLOR_CACHE=tmp_path)
    assert status == 0, said
    assert [path.name for path in tmp_path.iterdir()] == ["mine.txt"]


@pytest.mark.parametrize("option", ["--remove", "--setup-only"])
def test_a_clone_is_never_taken_for_the_cache(cargo, tmp_path, option):
    work = tmp_path / "parlor/my game.ipynb"
    work.parent.mkdir()
    work.touch()
    status, said = cargo("lab", option, PARLOR_CACHE=tmp_path)
    assert status == 1 and "files that it did not make" in said, said
    assert list(work.parent.iterdir()) == [work]


def test_a_registered_kernel_needs_none_of_our_variables_and_is_removed(cargo, own_cache, tmp_path):
    kernels = tmp_path / "their jupyter/kernels"
    (kernels / "rust").mkdir(parents=True)
    (kernels / "rust/kernel.json").write_text("their own")
    env = {"PARLOR_CACHE": own_cache, "JUPYTER_DATA_DIR": kernels.parent}
    status, said = cargo("lab", "--register", **env)
    assert status == 0 and "Rust (Parlor)" in said and "plain kernel" not in said, said

    desktop = {"PATH": os.defpath, "PARLOR_CACHE": "", "CARGO": "", "RUSTUP_TOOLCHAIN": ""}
    with Kernel("parlor", env=desktop, specs=kernels) as kernel:
        assert kernel.run(LOAD).stderr == ""
        assert kernel.run('rpsls::winner_code("rock", "paper")?').text == "2"
        status, said = cargo("lab", "--remove", **env)
        assert status == 1 and "still running" in said

    # The cache has a space in its path, so the kernel worked elsewhere.
    elsewhere = Path((own_cache / "parlor/kernels-are-in").read_text())
    assert cargo("lab", "--remove", **env)[0] == 0
    assert not elsewhere.exists() and not (own_cache / "parlor").exists()
    assert list(kernels.iterdir()) == [kernels / "rust"]
    assert (kernels / "rust/kernel.json").read_text() == "their own"
