"""Drives a real JupyterLab in a real browser."""

import contextlib
import json
import os
import re
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import psutil  # type: ignore[import-untyped]
from playwright.sync_api import Locator, Page, expect

from tests.notebooks.driver import ROOT

Server = dict[str, Any]

expect.set_options(timeout=120_000)

# Makes JupyterLab render every cell, so that tests can find those that are off the screen.
UNWINDOWED = {"@jupyterlab/notebook-extension/tracker": {"windowingMode": "none"}}

# JavaScript that returns the lowest WCAG contrast of the selected text with its background.
WORST_CONTRAST = """selector => {
    const parse = colour => [...colour.match(/[\\d.]+/g).map(Number), 1];
    const over = (top, under) => under.map((u, i) => top[i] * top[3] + u * (1 - top[3]));
    const behind = e => !e ? [255, 255, 255]
        : over(parse(getComputedStyle(e).backgroundColor), behind(e.parentElement));
    const weights = [0.2126, 0.7152, 0.0722];
    const light = rgb => rgb.reduce((sum, c, i) => sum + weights[i] * (c / 255) ** 2.2, 0.05);
    const texts = document.querySelectorAll(selector);
    return Math.min(...[...texts].map(e => {
        const [a, b] = [over(parse(getComputedStyle(e).color), behind(e)), behind(e)].map(light);
        return Math.max(a / b, b / a);
    }));
}"""

# JavaScript that returns the words in an element that are split between two lines.
BROKEN_WORDS = """element => {
    const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), broken = [];
    while (texts.nextNode()) {
        for (const word of texts.currentNode.data.matchAll(/\\w+/g)) {
            const range = new Range();
            range.setStart(texts.currentNode, word.index);
            range.setEnd(texts.currentNode, word.index + word[0].length);
            const lines = new Set([...range.getClientRects()].map(box => box.top));
            if (lines.size > 1) broken.push(word[0]);
        }
    }
    return broken;
}"""


@contextlib.contextmanager
def serving(
    command: list[str], scratch: Path, settings: dict[str, Any], **variables: object
) -> Iterator[Server]:
    """Starts JupyterLab with settings of its own, and yields its address and token."""
    for plugin, values in {**UNWINDOWED, **settings}.items():
        file = scratch / "settings" / f"{plugin}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(values))
    folders: dict[str, object] = {
        "JUPYTERLAB_SETTINGS_DIR": scratch / "settings",
        "JUPYTERLAB_WORKSPACES_DIR": scratch / "workspaces",
        "JUPYTER_RUNTIME_DIR": scratch / "runtime",
    }
    env = os.environ | {name: str(value) for name, value in (folders | variables).items()}
    server = psutil.Popen([*command, "--no-browser", "--LabApp.news_url="], cwd=ROOT, env=env)
    try:
        while not (
            found := [f for f in scratch.glob("runtime/jpserver-*.json") if f.stat().st_size]
        ):
            assert server.poll() is None
            time.sleep(0.2)
        yield json.loads(found[0].read_text())
    finally:
        children = server.children(recursive=True) if server.poll() is None else []
        for process in [*children, server]:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
        server.wait()


def open_notebook(page: Page, server: Server, path: str) -> None:
    page.goto(f"{server['url']}lab/tree/{path}?reset&token={server['token']}")
    expect(page.locator(".jp-Notebook .jp-Cell").first).to_be_visible()


def choose(page: Page, menu: str, item: str | re.Pattern[str]) -> None:
    page.get_by_role("menuitem", name=menu, exact=True).click()
    page.locator(".lm-Menu-itemLabel").get_by_text(item).click()


def code_cell(page: Page, words: str) -> Locator:
    editor = page.locator(".jp-Cell-inputWrapper", has_text=words)
    return page.locator(".jp-CodeCell").filter(has=editor).first


def prompt(cell: Locator) -> Locator:
    """Finds a cell's open input box. An answered box stays for a moment, so it is excluded."""
    return cell.locator(".jp-OutputArea-stdin-item:not(.jp-OutputArea-stdin-hiding) input")
