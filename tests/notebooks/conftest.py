"""These tests need the environment that `cargo verify` gives them."""

import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.notebooks import worker_cache

# The worker's cache must be chosen before `driver` is imported, since that reads PARLOR_CACHE.
LASTING_CACHE = os.environ.get("PARLOR_CACHE")
WORKERS_CACHE = worker_cache.move_in() if "PYTEST_XDIST_WORKER" in os.environ else None

from tests.notebooks.driver import LOAD, ROOT, Kernel  # noqa: E402
from tests.notebooks.stand_in import StandIn  # noqa: E402

# These start first, so that neither worker is left with a long file at the end.
LONGEST_FILES = [
    "edits",
    "features",
    "first_hour",
    "mark",
    "new_layout",
    "notebooks",
    "shared",
    "speed_ups",
    "starter",
    "submit",
]


def pytest_sessionstart():
    if not LASTING_CACHE:
        pytest.exit("Run these through `cargo verify`, as in `cargo verify -k submit`.")
    # A shell's background job ignores SIGINT, and child processes inherit that. Restore the
    # default, since some tests send Ctrl+C to the programs that they start.
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_unconfigure():
    if WORKERS_CACHE:
        shutil.rmtree(WORKERS_CACHE, ignore_errors=True)


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: item.path.stem.removeprefix("test_") not in LONGEST_FILES)


@pytest.fixture(scope="session")
def lasting_cache():
    """The real PARLOR_CACHE and not a worker's copy, for slow builds to keep between runs."""
    return Path(LASTING_CACHE)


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


@pytest.fixture
def page(browser_path):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=browser_path)
        yield browser.new_page(viewport={"width": 1280, "height": 1000})
        browser.close()


@pytest.fixture
def stand_in(tmp_path):
    """A tiny project with a cache of its own. A test may change or break both."""
    with StandIn(tmp_path) as project:
        yield project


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
