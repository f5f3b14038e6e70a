"""The steps that the tests of the hub and of Binder have in common."""

import contextlib
import re
import shutil
import socket
import subprocess
import urllib.request

from playwright.sync_api import expect, sync_playwright

from tests.first_hour import step, wait_until
from tests.notebooks.driver import ROOT
from tests.notebooks.lab_driver import choose

# The first cell compiles the student's parlor.
FIRST_CELL_MILLISECONDS = 600_000


def run(*command, **options):
    """Runs a command in the project, and returns what it printed. It must succeed."""
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(shared):
    """Returns the command that gives the kernel to the hub."""
    step("cargo lab --shared")
    said = run("cargo", "lab", "--shared", shared)
    assert "not work" not in said, said
    return said.splitlines()[-1]


def copy_project(destination):
    """Copies the finished project, without what git ignores."""
    for name in run("git", "ls-files", "--cached", "--others", "--exclude-standard").splitlines():
        (destination / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, destination / name)
    return destination


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@contextlib.contextmanager
def serving(server, url):
    """Waits until the process `server` answers at `url`, and stops it at the end."""

    def is_up():
        assert server.poll() is None, "The server has stopped."
        with contextlib.suppress(OSError), urllib.request.urlopen(url):
            return True

    try:
        wait_until("the server answers", is_up)
        yield
    finally:
        server.terminate()
        server.wait()


@contextlib.contextmanager
def browser_pages(count, folder):
    """Pages that share no cookies. After a failure, a screenshot of each is left in `folder`."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        # The window is tall, since JupyterLab draws only the cells that are in view.
        pages = [browser.new_page(viewport={"width": 1280, "height": 3000}) for _ in range(count)]
        for page in pages:
            page.set_default_timeout(120_000)
        try:
            yield pages
        except Exception:
            for number, page in enumerate(pages):
                page.screenshot(path=folder / f"failure-{number}.png")
            raise


def start_run_all(page, notebook_url):
    """Opens a notebook, which must find its kernel without asking, and chooses Run All."""
    page.goto(f"{notebook_url}?reset")
    expect(page.get_by_text("Rust | Idle")).to_be_visible()
    choose(page, "Run", re.compile("^Run All Cells$"))
