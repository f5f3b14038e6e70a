"""The speed-ups: broken, untried, switched off, and under a cargo that lays files out anew."""

import os
import shutil
import signal
import subprocess
import sys

import pytest

from tests.notebooks.driver import LOAD, ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the linker is a shell script")

ALL = {"PARLOR_REAL_CARGO", "PARLOR_SHARED_LIBRARIES"}


def speed_ups(stand_in, **env):
    """Runs a cell without compiling a crate, and returns the variables of its speed-ups."""
    with stand_in.kernel(**env) as kernel:
        kernel.run(LOAD)
        assert "vaporizes" in kernel.run("rule()").text
        assert kernel.compiled() == []
        return {name for name in ALL if kernel.run(f'option_env!("{name}")').text != "None"}


def path_with_a_linker_that(action, output, folder):
    real = shutil.which("cc")
    script = f'for word; do [ "$last" = -o ] && case "$word" in {output}) {action}; esac'
    (folder / "cc").write_text(f'#!/bin/sh\n{script}; last=$word; done\nexec {real} "$@"')
    (folder / "cc").chmod(0o755)
    return f"{folder}{os.pathsep}{os.environ['PATH']}"


NO_SHARED_LIBRARY = 'case "$word" in */libparlor*) exit 1; esac'
NO_CARGO_WRAPPER = '[ -z "$PARLOR_REAL_CARGO" ] || exit 1'


@pytest.mark.parametrize(
    ("fault", "said", "left"),
    [
        (NO_SHARED_LIBRARY, "shared library does not work", {"PARLOR_REAL_CARGO"}),
        (NO_CARGO_WRAPPER, "cargo wrapper does not work", {"PARLOR_SHARED_LIBRARIES"}),
        (f"{NO_SHARED_LIBRARY}; {NO_CARGO_WRAPPER}", "plain kernel", set()),
    ],
)
def test_a_broken_speed_up_costs_only_itself(stand_in, tmp_path, fault, said, left):
    path = path_with_a_linker_that(fault, "*.so", tmp_path)
    assert stand_in.set_up(PATH=path).count(said) == 1
    assert speed_ups(stand_in, PATH=path) == left


def test_the_trial_notices_cells_that_each_have_a_polars_of_their_own():
    trial = [sys.executable, "xtask/src/setup/trial.py", "--one-polars"]
    env = os.environ | {"PARLOR_ON_TRIAL": "cargo wrapper", "PYTHONPATH": "xtask"}
    done = subprocess.run(trial, cwd=ROOT, env=env, capture_output=True, text=True)
    assert done.returncode == 1 and "not found" in done.stderr, done.stderr


def test_an_edit_does_not_link_the_dependencies_again(stand_in):
    def linked():
        return {path.name for path in stand_in.cache.glob("builds/*/shared/*.so")}

    stand_in.set_up()
    before = linked()
    stand_in.library.write_text(stand_in.library.read_text().replace("vaporizes", "zaps"))
    with stand_in.kernel() as kernel:
        kernel.run(LOAD)
    assert [name.split("-")[0] for name in linked() & before] == ["libdependencies"]
    assert [name.split("-")[0] for name in linked() - before] == ["libparlor"]


def test_a_kernel_that_runs_no_cell_is_never_called_complete(stand_in, tmp_path):
    path = path_with_a_linker_that("exit 1", "*/libctx*.so", tmp_path)
    status, said = stand_in.run("lab", "--setup-only", PATH=path)
    assert status == 1 and "complete" not in said, said
    assert "cannot run a cell" in said and "linking with `cc` failed" in said, said


def test_ctrl_c_during_the_trial_leaves_them_unapproved(stand_in, tmp_path):
    # Only the trial links the shared library, so the pipe tells the test that the trial has begun.
    os.mkfifo(pipe := tmp_path / "linking")
    path = path_with_a_linker_that(f'echo > "{pipe}"', "*/libparlor*.so", tmp_path)
    with stand_in.start("lab", "--setup-only", PATH=path) as set_up:
        pipe.read_text()
        os.killpg(set_up.pid, signal.SIGINT)
    assert set_up.returncode == -signal.SIGINT
    assert not speed_ups(stand_in)


def test_the_switch_and_a_users_own_cargo_settings_compile_nothing(stand_in):
    stand_in.set_up()
    settings = """
        build = { rustflags = ["-Ctarget-cpu=native"], rustc-wrapper = "none", incremental = false }
        profile.dev = { opt-level = 1, debug = 2, panic = "abort", package."*".opt-level = 3 }
    """
    # cargo reads the configuration of every folder above the one that it works in.
    home = stand_in.kernels_folder()
    (home / ".cargo/config.toml").write_text(settings)
    (home / "lower").mkdir()
    (stand_in.cache / "kernels-are-in").write_text(str(home / "lower"))
    variables = {"CARGO_PROFILE_DEV_OPT_LEVEL": "2", "CARGO_INCREMENTAL": "0", "RUSTFLAGS": "-g"}
    assert speed_ups(stand_in, **variables) == ALL
    assert not speed_ups(stand_in, PARLOR_PLAIN="1", **variables)

    # Check that `compiled` does notice a compile, so that the assertions above can fail.
    shutil.rmtree(next(stand_in.cache.glob("builds/*/cargo")))
    with stand_in.kernel() as kernel:
        kernel.run(LOAD)
        assert set(kernel.compiled()) == {"evcxr_input", "rand_core", "rand", "parlor"}
    (stand_in.cache / "kernels-are-in").write_text(str(home))


def test_libraries_without_their_metadata_in_the_new_layout(stand_in):
    env = {
        "RUSTC_BOOTSTRAP": "1",
        "CARGO_UNSTABLE_BUILD_DIR_NEW_LAYOUT": "true",
        # This option has the first name up to cargo 1.98, and the second from 1.99.
        "CARGO_UNSTABLE_NO_EMBED_METADATA": "true",
        "CARGO_UNSTABLE_EMBED_METADATA": "false",
    }
    assert "not work" not in stand_in.set_up(**env)
    assert speed_ups(stand_in, **env) == ALL
    assert not speed_ups(stand_in, PARLOR_PLAIN="1", **env)

    def has_metadata(ending):
        file = next(stand_in.cache.glob(f"builds/*/cargo/**/libparlor-*.{ending}"))
        return b"Only the metadata has this sentence." in file.read_bytes()

    assert has_metadata("rmeta") and not has_metadata("rlib")
    assert not list(stand_in.cache.glob("builds/*/cargo/*/debug/deps"))
