"""A real JupyterLab in a real browser, as the student and as the grader."""

import json
import re
import shutil
import sys
import urllib.error
import urllib.request
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.notebooks.driver import NOTEBOOKS
from tests.notebooks.lab_driver import (
    WORST_CONTRAST,
    choose,
    code_cell,
    open_notebook,
    prompt,
    serving,
)


@pytest.fixture
def own_copy():
    """Beside the original, so that `:dep` finds the crate."""
    path = Path(shutil.copy(NOTEBOOKS / "rpsls.ipynb", NOTEBOOKS / "browser-test.ipynb"))
    yield path
    path.unlink()
    (NOTEBOOKS / ".ipynb_checkpoints/browser-test-checkpoint.ipynb").unlink(missing_ok=True)


def test_a_student_plays_changes_the_seed_and_hands_in(page, tmp_path, own_copy, cargo):
    with serving(["cargo", "lab"], tmp_path, {}) as server:
        assert server["hostname"] == "localhost" and len(server["token"]) >= 32
        open_notebook(page, server, f"notebooks/{own_copy.name}")
        with pytest.raises(urllib.error.HTTPError, match="403"):
            urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
                f"{server['url']}api/contents"
            )
        charts = [code_cell(page, call).locator("img") for call in ("plot_moves", "plot_outcomes")]
        before = [chart.get_attribute("src") for chart in charts]

        expect(page.get_by_text("Rust | Idle")).to_be_visible()
        choose(page, "Run", re.compile("^Run All Cells$"))
        game = code_cell(page, "rpsls::play()")
        box = prompt(game)
        score = game.get_by_text("Final score")
        expect(box).to_be_visible()
        for round_ in range(1, 20):
            box.fill("spock")
            box.press("Enter")
            expect(game).to_contain_text(re.compile(f"(You chose Spock.*){{{round_}}}", re.S))
            expect(box.or_(score)).to_be_visible()
            if score.count():
                break
        rules = "Spock (smashes|vaporizes)|(poisons|disproves) Spock"
        expect(game).to_contain_text(re.compile(rules))
        last = code_cell(page, "test_wins")
        expect(last).to_contain_text("games of seed 2026")

        code_cell(page, "Seed::new").locator(".cm-content").fill(
            "let seed = Seed::new(7);\nlet games: u64 = 1000;"
        )
        choose(page, "Run", "Run Selected Cell and All Below")
        expect(last).to_contain_text("games of seed 7")
        expect(page.get_by_text("Rust | Idle")).to_be_visible()
        for chart, old in zip(charts, before, strict=True):
            assert chart.get_attribute("src") != old and "seed 7" in chart.get_attribute("alt")

        with page.expect_response(lambda r: r.request.method == "PUT" and "api/contents" in r.url):
            page.keyboard.press("ControlOrMeta+s")
    status, said = cargo("submit", own_copy, "--out", tmp_path / "out")
    assert status == 0 and "scripted" not in said and "left out" not in said, said
    handed_in = (tmp_path / "out/browser-test.html").read_text(encoding="utf-8")
    assert re.search(r"5 lizard\)\? +spock", handed_in) and "You chose Spock" in handed_in


@pytest.mark.parametrize("theme", ["Light", "Dark"])
def test_a_grader_without_rust_sees_everything(page, tmp_path, theme):
    folder = shutil.copytree(NOTEBOOKS, tmp_path / "downloads")
    command = [sys.executable, "-m", "jupyterlab", "--allow-root", f"--ServerApp.root_dir={folder}"]
    settings = {"@jupyterlab/apputils-extension/themes": {"theme": f"JupyterLab {theme}"}}
    # A new data folder has no Rust kernel, and trusts no notebook.
    empty = dict.fromkeys(["JUPYTER_PATH", "JUPYTER_DATA_DIR"], tmp_path / "data")
    with serving(command, tmp_path, settings, **empty) as server:
        for name in ("rpsls.ipynb", "trapdoors.ipynb", "explore.ipynb", "tournament.ipynb"):
            open_notebook(page, server, name)
            page.locator(".jp-Dialog").get_by_role("button", name="No Kernel").click()
            expect(page.locator(f"body[data-jp-theme-name='JupyterLab {theme}']")).to_be_attached()
            expect(
                page.locator("[title^='Notebook not trusted']")
                .or_(page.locator("[title*='cells trusted']"))
                .first
            ).not_to_have_attribute("title", re.compile("^Notebook trusted"))

            cells = json.loads((folder / name).read_text(encoding="utf-8"))["cells"]
            saved = [json.dumps(o.get("data")) for cell in cells for o in cell.get("outputs", [])]
            outputs = page.locator(".jp-OutputArea-output")
            for mark, shown in [
                ("<img", "img"),
                ("<table", "table"),
                ("```rust", "code.language-rust"),
            ]:
                expect(outputs.locator(f"{shown}:visible")).to_have_count(
                    sum(mark in s for s in saved)
                )
            sizes = outputs.locator("img").evaluate_all(
                "all => all.map(i => [i.naturalWidth, i.width])"
            )
            assert sizes and all(size == [1440, 720] for size in sizes)
            assert (
                4.5
                <= page.evaluate(WORST_CONTRAST, ".jp-RenderedHTML :is(td, th, p, b, pre)")
                <= 21
            )
