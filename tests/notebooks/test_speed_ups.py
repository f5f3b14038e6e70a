"""The speed-ups: broken, switched off, and on a cargo that lays its files out another way."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from tests.notebooks.driver import CACHE, LOAD, Kernel

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="they are for Linux")


def draws_with_speed_ups(cache, **env):
    """Draws without compiling a crate, and tells which kind of kernel did."""
    with Kernel(specs=cache / "parlor/jupyter/kernels", env=env) as kernel:
        assert kernel.run(LOAD).stderr == ""
        kernel.run("let results = rpsls::simulate(1000, Seed::new(2026))?;")
        assert kernel.run("rpsls::plot_outcomes(&results)?").chart
        is_quick = kernel.run('std::env::var("PARLOR_REAL_CARGO").is_ok()').text
        return is_quick == "true"


def path_with_a_linker_that_refuses(output, folder):
    real = shutil.which("cc")
    refusal = f'for word; do [ "$last" = -o ] && case "$word" in {output}) exit 1; esac'
    (folder / "cc").write_text(f'#!/bin/sh\n{refusal}; last=$word; done\nexec {real} "$@"')
    (folder / "cc").chmod(0o755)
    return f"{folder}{os.pathsep}{os.environ['PATH']}"


def test_a_broken_speed_up_leaves_a_notebook_that_runs(cargo, own_cache, tmp_path):
    path = path_with_a_linker_that_refuses("*/libparlor*.so", tmp_path)
    status, said = cargo("lab", "--setup-only", PARLOR_CACHE=own_cache, PATH=path)
    assert status == 0 and "complete" in said, said
    assert len([line for line in said.splitlines() if "plain kernel" in line]) == 1
    assert not draws_with_speed_ups(own_cache, PATH=path)


def test_a_kernel_that_runs_no_cell_is_never_called_complete(cargo, own_cache, tmp_path):
    path = path_with_a_linker_that_refuses("*/libctx*.so", tmp_path)
    status, said = cargo("lab", "--setup-only", PARLOR_CACHE=own_cache, PATH=path)
    assert status == 1 and "complete" not in said, said
    assert "cannot run a cell" in said and "linking with `cc` failed" in said, said


def test_the_switch_and_a_users_own_cargo_settings_compile_nothing(cargo, own_cache):
    assert cargo("lab", "--setup-only", PARLOR_CACHE=own_cache)[0] == 0
    settings = """
        build = { rustflags = ["-Ctarget-cpu=native"], rustc-wrapper = "none", incremental = false }
        profile.dev = { opt-level = 1, debug = 2, panic = "abort", package."*".opt-level = 3 }
    """
    # cargo reads the configuration of every folder above the one that it works in.
    above = Path((own_cache / "parlor/kernels-are-in").read_text())
    (config := above / ".cargo").mkdir()
    (config / "config.toml").write_text(settings)
    variables = {"CARGO_PROFILE_DEV_OPT_LEVEL": "2", "CARGO_INCREMENTAL": "0", "RUSTFLAGS": "-g"}
    assert draws_with_speed_ups(own_cache, **variables)
    assert not draws_with_speed_ups(own_cache, PARLOR_PLAIN="1", **variables)


@pytest.mark.parametrize(
    "unstable",
    [[], pytest.param(["NO_EMBED_METADATA"], marks=pytest.mark.on_request)],
    ids=["as is", "bare libraries"],
)
def test_the_new_build_layout_from_an_empty_cache(cargo, tmp_path, unstable):
    env = {f"CARGO_UNSTABLE_{name}": "true" for name in ["BUILD_DIR_NEW_LAYOUT", *unstable]}
    env |= {"RUSTC_BOOTSTRAP": "1", "CARGO_TARGET_DIR": tmp_path / "target"}
    # Set-up finds this kernel, and so builds none.
    installed = next(CACHE.glob("evcxr-*/bin"))
    env |= {"PARLOR_CACHE": tmp_path, "PATH": f"{os.environ['PATH']}{os.pathsep}{installed}"}
    status, said = cargo("submit", "--rerun", "--out", tmp_path / "out", **env)
    assert status == 0 and "plain kernel" not in said and "its Rust kernel" not in said, said
    assert not list(tmp_path.glob("parlor/builds/*/cargo/*/debug/deps"))
    for name in ("rpsls", "trapdoors"):
        page = (tmp_path / f"out/{name}.html").read_text(encoding="utf-8")
        assert page.count("data:image/png") >= 4 and "games of seed 2026" in page
    shutil.rmtree(tmp_path)
