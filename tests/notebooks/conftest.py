"""These tests need the environment that `cargo verify` gives them."""

import os
import subprocess

import pytest

from tests.notebooks.driver import LOAD, ROOT, Kernel


def pytest_sessionstart():
    if "PARLOR_CHECKOUT" not in os.environ:
        pytest.exit("Run these through `cargo verify`, as in `cargo verify -k submit`.")


@pytest.fixture(scope="module")
def kernel():
    with Kernel() as running:
        running.run(LOAD)
        yield running


@pytest.fixture(scope="session")
def browser_path():
    if path := os.environ.get("PARLOR_BROWSER"):
        return path
    if os.environ.get("CI"):
        pytest.fail("CI must have a browser.")
    pytest.skip("no Chrome, Chromium or Edge is installed")


@pytest.fixture(scope="session")
def cargo():
    """Runs cargo, and returns its exit status and all that it said."""

    def run(*arguments, folder=ROOT, **env):
        done = subprocess.run(
            ["cargo", *map(str, arguments)],
            cwd=folder,
            env=os.environ | {name: str(value) for name, value in env.items()},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        return done.returncode, done.stdout

    return run
