"""The speed-ups: broken, untried, switched off, and under a cargo that lays files out anew."""

import os
import shutil
import signal
import sys

import pytest

from tests.notebooks.driver import LOAD

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="they are for Linux")


def has_speed_ups(stand_in, **env):
    """Runs a cell without compiling a crate, and tells which kind of kernel did."""
    with stand_in.kernel(**env) as kernel:
        kernel.run(LOAD)
        assert "vaporizes" in kernel.run("rule()").text
        assert kernel.compiled() == []
        return kernel.run('std::env::var("PARLOR_REAL_CARGO").is_ok()').text == "true"


def path_with_a_linker_that(action, output, folder):
    real = shutil.which("cc")
    script = f'for word; do [ "$last" = -o ] && case "$word" in {output}) {action}; esac'
    (folder / "cc").write_text(f'#!/bin/sh\n{script}; last=$word; done\nexec {real} "$@"')
    (folder / "cc").chmod(0o755)
    return f"{folder}{os.pathsep}{os.environ['PATH']}"


def test_a_broken_speed_up_leaves_a_notebook_that_runs(stand_in, tmp_path):
    path = path_with_a_linker_that("exit 1", "*/libparlor*.so", tmp_path)
    assert stand_in.set_up(PATH=path).count("plain kernel") == 1
    assert not has_speed_ups(stand_in, PATH=path)


def test_a_kernel_that_runs_no_cell_is_never_called_complete(stand_in, tmp_path):
    path = path_with_a_linker_that("exit 1", "*/libctx*.so", tmp_path)
    status, said = stand_in.run("lab", "--setup-only", PATH=path)
    assert status == 1 and "complete" not in said, said
    assert "cannot run a cell" in said and "linking with `cc` failed" in said, said


def test_ctrl_c_during_the_trial_leaves_them_unapproved(stand_in, tmp_path):
    # Only the wrappers link this, and the pipe tells the test that they have come to it.
    os.mkfifo(pipe := tmp_path / "linking")
    path = path_with_a_linker_that(f'echo > "{pipe}"', "*/libparlor*.so", tmp_path)
    with stand_in.start("lab", "--setup-only", PATH=path) as set_up:
        pipe.read_text()
        os.killpg(set_up.pid, signal.SIGINT)
    assert set_up.returncode == -signal.SIGINT
    assert not has_speed_ups(stand_in)


def test_the_switch_and_a_users_own_cargo_settings_compile_nothing(stand_in):
    stand_in.set_up()
    settings = """
        build = { rustflags = ["-Ctarget-cpu=native"], rustc-wrapper = "none", incremental = false }
        profile.dev = { opt-level = 1, debug = 2, panic = "abort", package."*".opt-level = 3 }
    """
    # cargo reads the configuration of every folder above the one that it works in.
    (config := stand_in.kernels_folder() / ".cargo").mkdir()
    (config / "config.toml").write_text(settings)
    variables = {"CARGO_PROFILE_DEV_OPT_LEVEL": "2", "CARGO_INCREMENTAL": "0", "RUSTFLAGS": "-g"}
    assert has_speed_ups(stand_in, **variables)
    assert not has_speed_ups(stand_in, PARLOR_PLAIN="1", **variables)

    # Had they compiled anything, it would have been seen.
    shutil.rmtree(next(stand_in.cache.glob("builds/*/cargo")))
    with stand_in.kernel() as kernel:
        kernel.run(LOAD)
        assert kernel.compiled() == ["rand_core", "rand", "parlor"]


def test_libraries_without_their_metadata_in_the_new_layout(stand_in):
    env = {
        "RUSTC_BOOTSTRAP": "1",
        "CARGO_UNSTABLE_BUILD_DIR_NEW_LAYOUT": "true",
        # Its name up to cargo 1.98, and from 1.99.
        "CARGO_UNSTABLE_NO_EMBED_METADATA": "true",
        "CARGO_UNSTABLE_EMBED_METADATA": "false",
    }
    assert "plain kernel" not in stand_in.set_up(**env)
    assert has_speed_ups(stand_in, **env)
    assert not has_speed_ups(stand_in, PARLOR_PLAIN="1", **env)

    def has_metadata(ending):
        file = next(stand_in.cache.glob(f"builds/*/cargo/**/libparlor-*.{ending}"))
        return b"Only the metadata has this sentence." in file.read_bytes()

    assert has_metadata("rmeta") and not has_metadata("rlib")
    assert not list(stand_in.cache.glob("builds/*/cargo/*/debug/deps"))
