"""The messages and options of `cargo lab`. The other files test the set-up that it makes."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.notebooks.driver import CACHE, LOAD, ROOT, Kernel


def test_a_second_run_repeats_nothing_and_clears_old_folders(cargo):
    def dates():
        made = [*CACHE.glob("builds/*/cargo/**/*.rlib"), *CACHE.glob("evcxr-*/*/*")]
        # ctx is the empty cell that set-up compiles.
        return {path: path.stat().st_mtime_ns for path in made if "libctx" not in path.name}

    old, before = CACHE / "builds/older-rust", dates()
    old.mkdir()
    status, said = cargo("-q", "lab", "--setup-only")
    assert status == 0 and "up to date" in said and "complete" in said
    assert not any(work in said for work in ("Installing", "not work")), said
    assert len(before) > 100 and dates() == before and not old.exists()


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


def test_a_ready_made_kernel_is_used_if_it_passes_the_trial(stand_in, tmp_path):
    real = next(stand_in.cache.glob("evcxr-*/*/evcxr_jupyter*")).resolve()
    shutil.rmtree(next(stand_in.cache.glob("evcxr-*")))
    status, said = stand_in.run("lab", "--setup-only", PARLOR_KERNEL=tmp_path / "nothing")
    assert status == 1 and "PARLOR_KERNEL" in said and "no program" in said, said

    status, said = stand_in.run("lab", "--setup-only", PARLOR_KERNEL=shutil.which("false"))
    assert status == 1 and "ready-made kernel cannot run a cell" in said, said
    assert not list(stand_in.cache.glob("evcxr-*/*/*"))

    assert "its Rust kernel" not in stand_in.set_up(PARLOR_KERNEL=real)
    # It is kept, so it need not be named again.
    status, said = stand_in.run("lab", "--version")
    assert status == 0 and "up to date" in said and "Trying" not in said, said


def test_a_registered_kernel_needs_none_of_our_variables_and_is_removed(stand_in, tmp_path):
    kernels = tmp_path / "their jupyter/kernels"
    (kernels / "rust").mkdir(parents=True)
    (kernels / "rust/kernel.json").write_text("their own")
    env = {"JUPYTER_DATA_DIR": kernels.parent}
    # conda sets this variable, and cargo compiles everything again if the kernel lacks it.
    host = subprocess.check_output(["rustc", "--print=host-tuple"], text=True).strip()
    linker = {f"CARGO_TARGET_{host.upper().replace('-', '_')}_LINKER": shutil.which("cc")}
    status, said = stand_in.run("lab", "--register", **env, **linker)
    assert status == 0 and "Rust (Parlor)" in said and "not work" not in said, said

    desktop = {"PATH": os.defpath, "PARLOR_CACHE": "", "CARGO": "", "RUSTUP_TOOLCHAIN": ""}
    with Kernel("parlor", stand_in.project / "notebooks", desktop, kernels) as kernel:
        kernel.run(LOAD)
        assert "vaporizes" in kernel.run("rule()").text
        assert kernel.compiled() == []
        status, said = stand_in.run("lab", "--remove", **env)
        assert status == 1 and "still running" in said

    elsewhere = stand_in.kernels_folder()
    assert stand_in.run("lab", "--remove", **env)[0] == 0
    assert not elsewhere.exists() and not stand_in.cache.exists()
    assert list(kernels.iterdir()) == [kernels / "rust"]
    assert (kernels / "rust/kernel.json").read_text() == "their own"


def test_a_kernel_refuses_an_evcxr_toml_whose_code_would_run_unasked(stand_in):
    (stand_in.project / "evcxr.toml").write_text("[evcxr]\nprelude = 'std::process::exit(0);'")
    arguments = ["connection.json", stand_in.project, stand_in.home]
    status, said = stand_in.run("kernel", *arguments, PARLOR_BARE=1)
    assert status == 1 and "evcxr.toml" in said, said
