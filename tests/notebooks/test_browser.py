"""A real JupyterLab in a real browser, as the student and as the grader."""

import json
import re
import shutil
import sys
import urllib.error
import urllib.request
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from tests.notebooks.driver import LOAD, NOTEBOOKS, ROOT, read_notebook
from tests.notebooks.lab_driver import (
    BROKEN_WORDS,
    WORST_CONTRAST,
    choose,
    code_cell,
    open_notebook,
    prompt,
    serving,
)
from tests.notebooks.waiting import is_alive, wait_until, wait_until_warm

DARK = {"@jupyterlab/apputils-extension/themes": {"theme": "JupyterLab Dark"}}
RUN_ALL = re.compile("^Run All Cells$")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("lab")
    folder = scratch / "work"
    folder.mkdir()
    with serving(["cargo", "lab", f"--ServerApp.root_dir={folder}"], scratch, DARK) as running:
        yield running | {"folder": folder}


def from_anywhere(source):
    return "".join(source).replace('path = ".."', f"path = {json.dumps(str(ROOT))}")


def save_notebook(path, sources):
    cell = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    cells = [cell | {"id": f"c{n}", "source": from_anywhere(s)} for n, s in enumerate(sources)]
    path.write_text(json.dumps(read_notebook("rpsls.ipynb") | {"cells": cells}))


@pytest.fixture
def run_all(page, server, request):
    """Opens a notebook of these cells, and chooses Run All."""

    def run(*sources):
        name = f"{request.node.name}.ipynb"
        save_notebook(server["folder"] / name, sources)
        open_notebook(page, server, name)
        expect(page.get_by_text("Rust | Idle")).to_be_visible()
        choose(page, "Run", RUN_ALL)

    return run


def output(page, words):
    return code_cell(page, words).locator(".jp-OutputArea")


def run_cell(page, words):
    code_cell(page, words).locator(".cm-content").click()
    page.keyboard.press("Control+Enter")


def test_run_all_outlasts_a_dropped_connection_and_a_lost_box_is_no_dead_end(
    page, run_all, tmp_path
):
    connections, signal = [], tmp_path / "go on"
    page.route_web_socket(
        re.compile("/api/kernels/"), lambda own: connections.append((own, own.connect_to_server()))
    )
    wait = f"""println!("begun");
        while !std::fs::exists(r"{signal}")? {{
            std::thread::sleep(std::time::Duration::from_millis(10));
        }};"""
    asking = 'println!("EVCXR_INPUT_REQUEST:Name?"); std::io::stdin().lines().next().unwrap()?'
    run_all(wait, "6 * 7", asking, "7 * 8")
    expect(output(page, "begun")).to_contain_text("begun")
    for end in connections.pop():
        end.close(code=4000)
    signal.touch()
    expect(output(page, "6 * 7")).to_contain_text("42")

    box = prompt(code_cell(page, "Name?"))
    expect(box).to_be_visible()
    choose(page, "Kernel", "Interrupt Kernel")
    expect(output(page, "Name?")).to_contain_text("Interrupted")
    expect(page.locator(".jp-InputPrompt", has_text="*")).to_have_count(0)
    expect(output(page, "7 * 8")).to_be_empty()
    box.fill("Too late")
    box.press("Enter")
    expect(output(page, "Name?")).to_contain_text("Nothing is waiting")

    run_cell(page, "Name?")
    expect(box).to_be_visible()
    page.reload()
    expect(page.get_by_text(re.compile(r"Rust \| (Busy|Idle|Unknown)"))).to_be_visible()
    with page.expect_response(re.compile("/interrupt")):
        choose(page, "Kernel", "Interrupt Kernel")
    expect(page.get_by_text("Rust | Idle")).to_be_visible()
    run_cell(page, "7 * 8")
    expect(output(page, "7 * 8")).to_contain_text("56")


def test_a_second_run_all_shows_the_error_and_a_restart_marks_the_old_box(page, run_all, tmp_path):
    signal = tmp_path / "go on"
    wait = f"""println!("begun");
        while !std::fs::exists(r"{signal}")? {{
            std::thread::sleep(std::time::Duration::from_millis(10));
        }};"""
    asking = 'println!("EVCXR_INPUT_REQUEST:Name?"); std::io::stdin().lines().next().unwrap()?'
    run_all(wait, "6 * 7", 'let n: u8 = "text";', asking)
    expect(output(page, "begun")).to_contain_text("begun")
    choose(page, "Run", RUN_ALL)
    expect(output(page, "begun")).to_be_empty()
    signal.touch()
    expect(output(page, "let n")).to_contain_text("mismatched types")
    expect(output(page, "6 * 7")).to_contain_text("42")

    run_cell(page, "Name?")
    box = code_cell(page, "Name?").locator(".jp-Stdin")
    words_under_it = "box => getComputedStyle(box, '::after').content"
    expect(page.get_by_text("Rust | Busy")).to_be_visible()
    assert box.evaluate(words_under_it, timeout=120_000) == "none"
    choose(page, "Kernel", re.compile("^Restart Kernel…$"))
    page.locator(".jp-Dialog .jp-mod-accept").click()
    expect(page.get_by_text("Rust | Idle")).to_be_visible()
    assert "Nothing is waiting" in box.evaluate(words_under_it)


ASKING = 'let name = ask("Name?")?;'


def answer(page, words, text):
    box = prompt(code_cell(page, words))
    box.fill(text)
    box.press("Enter")


def test_a_second_click_gets_the_question(page, run_all):
    run_all(LOAD, "let kept = 7;", ASKING, 'format!("{name} {kept}")')
    choose(page, "Run", RUN_ALL)
    answer(page, "Name?", "Ada")
    expect(output(page, "format!")).to_contain_text("Ada 7")

    run_cell(page, "Name?")
    page.keyboard.press("Control+Enter")
    answer(page, "Name?", "Bo")
    expect(page.locator(".jp-InputPrompt", has_text="*")).to_have_count(0)
    run_cell(page, "format!")
    expect(output(page, "format!")).to_contain_text("Bo 7")


def test_run_all_works_after_a_reload_at_a_prompt(page, run_all):
    run_all(LOAD, ASKING, 'format!("Hello, {name}")')
    expect(prompt(code_cell(page, "Name?"))).to_be_visible()
    page.reload()
    expect(page.get_by_text(re.compile(r"Rust \| (Busy|Idle|Unknown)"))).to_be_visible()
    run_cell(page, "Hello")
    expect(output(page, "Hello")).to_contain_text("Another cell is waiting for your answer")
    choose(page, "Run", RUN_ALL)
    answer(page, "Name?", "Ada")
    expect(output(page, "Hello")).to_have_text(re.compile(r'^\[\d+\]:"Hello, Ada"\s*$'))


def test_the_asking_cell_alone_can_be_run_again_after_a_reload(page, run_all):
    run_all(LOAD, ASKING, 'format!("Hello, {name}")')
    expect(prompt(code_cell(page, "Name?"))).to_be_visible()
    run_cell(page, "Hello")
    expect(page.locator(".jp-Dialog")).to_contain_text("pending input")
    page.reload()
    expect(page.get_by_text(re.compile(r"Rust \| (Busy|Idle|Unknown)"))).to_be_visible()
    run_cell(page, "Name?")
    answer(page, "Name?", "Ada")
    expect(page.get_by_text("Rust | Idle")).to_be_visible()
    run_cell(page, "Hello")
    expect(output(page, "Hello")).to_contain_text("Hello, Ada")


def test_one_interrupt_ends_an_endless_loop_that_was_run_twice(page, run_all):
    run_all('loop { println!("again"); std::thread::park(); }', "6 * 7")
    expect(output(page, "again")).to_contain_text("again")
    run_cell(page, "again")
    expect(output(page, "again")).to_be_empty()
    choose(page, "Kernel", "Interrupt Kernel")
    expect(output(page, "again")).to_contain_text("Interrupted")
    expect(page.locator(".jp-InputPrompt", has_text="*")).to_have_count(0)
    expect(page.get_by_text("Rust | Idle")).to_be_visible()


def test_a_restart_takes_the_spare_which_ends_with_jupyterlab(page, tmp_path):
    def spares():
        return [each for each in lab.children() if "PARLOR_IS_SPARE" in each.environ()]

    command = ["cargo", "lab", f"--ServerApp.root_dir={tmp_path}"]
    with serving(command, tmp_path, {}) as server:
        lab = psutil.Process(server["pid"])
        save_notebook(tmp_path / "mine.ipynb", [LOAD, "rpsls::winner(Move::Spock, Move::Rock)"])
        open_notebook(page, server, "mine.ipynb")
        wait_until(spares)
        warm = wait_until_warm(*spares())
        choose(page, "Kernel", re.compile("^Restart Kernel and Run All"))
        page.locator(".jp-Dialog .jp-mod-accept").click()
        expect(output(page, "winner")).to_contain_text("vaporizes")
        assert "winner" in Path(warm.environ()["EVCXR_TMPDIR"], "src/lib.rs").read_text()
        processes = lab.children(recursive=True)
        assert len(spares()) == 2
        lab.kill()
        lab.wait()
        wait_until(lambda: not any(map(is_alive, processes)))


def test_words_stay_whole_errors_read_in_the_dark_and_tab_completes(page, run_all):
    story = "trapdoors::replay(&Setup::new(&Board::classic(), Rules::new())?, 1, Seed::new(1))?"
    printed = 'println!("{}", "unbreakable ".repeat(60));'
    # The session's first `?` is on a line of its own, or that line's value would be plain text.
    load = f'{LOAD}\n"1".parse::<u8>()?;'
    run_all(load, 'source("rpsls::play")?', story, printed, 'let n: u8 = "text";', "// mine")
    expect(output(page, "let n")).to_contain_text("mismatched types")
    assert 4.5 <= page.evaluate(WORST_CONTRAST, ".jp-RenderedText :is(pre, pre span)") <= 21

    editor = page.locator(".jp-CodeCell .cm-content").last
    editor.fill("rpsls::winner")
    editor.press("Tab")
    page.locator(".jp-Completer-item", has_text="winner_code").click()
    expect(editor).to_have_text("rpsls::winner_code")

    expect(output(page, "source(").locator("code.language-rust")).to_contain_text("fn play")
    expect(output(page, "replay")).to_contain_text("WINS!")
    for width in (1280, 700):
        page.set_viewport_size({"width": width, "height": 1000})
        assert output(page, "source(").evaluate(BROKEN_WORDS) == []
        assert output(page, "replay").evaluate(BROKEN_WORDS) == []
    # Ordinary output is wrapped inside words, which shows that the checks above can fail.
    assert output(page, "unbreakable").evaluate(BROKEN_WORDS)


def test_a_student_plays_changes_the_seed_and_hands_in(page, server, tmp_path, cargo):
    notebook, own_copy = read_notebook("rpsls.ipynb"), server["folder"] / "browser-test.ipynb"
    cells = [cell | {"source": from_anywhere(cell["source"])} for cell in notebook["cells"]]
    own_copy.write_text(json.dumps(notebook | {"cells": cells}))
    assert server["hostname"] == "localhost" and len(server["token"]) >= 32
    open_notebook(page, server, own_copy.name)
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
            f"{server['url']}api/contents"
        )
    charts = [code_cell(page, call).locator("img") for call in ("plot_moves", "plot_outcomes")]
    before = [chart.get_attribute("src") for chart in charts]

    expect(page.get_by_text("Rust | Idle")).to_be_visible()
    choose(page, "Run", RUN_ALL)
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
    last = code_cell(page, "rpsls::conclusion")
    expect(last).to_contain_text("games of seed 2026")

    code_cell(page, "let seed").locator(".cm-content").fill(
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
