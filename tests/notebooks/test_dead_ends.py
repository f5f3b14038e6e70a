"""What would leave a student stuck in JupyterLab, were it not for `xtask/jupyter/`."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.notebooks.driver import LOAD, ROOT, read_notebook
from tests.notebooks.lab_driver import (
    WORST_CONTRAST,
    choose,
    code_cell,
    open_notebook,
    prompt,
    serving,
)

LOAD_HERE = LOAD.replace('".."', json.dumps(str(ROOT)))
DARK = {"@jupyterlab/apputils-extension/themes": {"theme": "JupyterLab Dark"}}
RUN_ALL = re.compile("^Run All Cells$")
NAMES = 'println!("{:?}", trapdoors::ask_names(2)?);'


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("lab")
    command = ["cargo", "lab", f"--ServerApp.root_dir={scratch}"]
    with serving(command, scratch, DARK) as running:
        yield running | {"folder": scratch}


@pytest.fixture
def run_all(page, server, request):
    """Opens a notebook of these cells, and chooses Run All."""

    def run(*sources):
        cell = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
        cells = [cell | {"id": f"c{n}", "source": s} for n, s in enumerate([LOAD_HERE, *sources])]
        name = f"{request.node.name}.ipynb"
        notebook = read_notebook("rpsls.ipynb") | {"cells": cells}
        (server["folder"] / name).write_text(json.dumps(notebook))
        open_notebook(page, server, name)
        expect(page.get_by_text("Rust | Idle")).to_be_visible()
        choose(page, "Run", RUN_ALL)

    return run


def output(page, words):
    return code_cell(page, words).locator(".jp-OutputArea")


def run_cell(page, words):
    code_cell(page, words).locator(".cm-content").click()
    page.keyboard.press("Control+Enter")


def answer(box, text):
    box.fill(text)
    box.press("Enter")


def give_two_names(page):
    cell = code_cell(page, "ask_names")
    for seat, name in [(1, "Ada"), (2, "Bo")]:
        expect(cell).to_contain_text(f"Player {seat}'s name")
        answer(prompt(cell), name)
    expect(cell).to_contain_text('["Ada", "Bo"]')


def test_interrupt_frees_a_kernel_whose_prompt_was_lost_in_a_reload(page, run_all):
    run_all(NAMES, "6 * 7")
    expect(prompt(code_cell(page, "ask_names"))).to_be_visible()
    page.reload()
    expect(page.get_by_text(re.compile(r"Rust \| (Busy|Idle|Unknown)"))).to_be_visible()
    choose(page, "Kernel", "Interrupt Kernel")
    run_cell(page, "6 * 7")
    expect(output(page, "6 * 7")).to_contain_text("42")
    run_cell(page, "ask_names")
    give_two_names(page)


def test_an_answer_to_a_box_left_by_a_restart_goes_nowhere(page, run_all):
    run_all(NAMES)
    box = prompt(code_cell(page, "ask_names"))
    expect(box).to_be_visible()
    choose(page, "Kernel", re.compile("^Restart Kernel…$"))
    with page.expect_response(re.compile("/restart"), timeout=120_000):
        page.locator(".jp-Dialog .jp-mod-accept").click()
    expect(page.get_by_text("Rust | Idle")).to_be_visible()
    run_cell(page, ":dep")
    answer(box, "Too late")
    run_cell(page, "ask_names")
    expect(code_cell(page, "ask_names")).not_to_contain_text("Too late")
    give_two_names(page)


@pytest.mark.parametrize(
    "failure",
    ["let n: u8 = nothing;", 'let n: u8 = "x".parse()?; // a comment', 'panic!("boom") as u8'],
    ids=["compile error", "question mark", "panic"],
)
def test_run_all_stops_at_a_failure_and_at_nothing_else(page, run_all, failure):
    run_all('let five = dbg!("5".parse::<u8>()?);', "fn one() -> u8 { 1 }", failure, "five + one()")
    expect(output(page, failure)).to_contain_text(re.compile("nothing|invalid digit|boom"))
    expect(page.locator(".jp-InputPrompt", has_text="*")).to_have_count(0)
    expect(output(page, "five + one()")).to_be_empty()
    expect(output(page, "dbg!").locator(".jp-OutputArea-child")).to_have_count(1)
    run_cell(page, "five + one()")
    expect(output(page, "five + one()")).to_contain_text("6")


def test_a_compile_error_reads_in_the_dark(page, run_all):
    run_all('let n: u8 = "text";')
    expect(output(page, "let n")).to_contain_text("mismatched types")
    assert 4.5 <= page.evaluate(WORST_CONTRAST, ".jp-OutputArea :is(pre, pre span)") <= 21


def test_tab_gives_code_that_compiles_and_no_private_member(page, run_all):
    run_all("let totals = rpsls::tally(10, Seed::new(1))?;", '"ready"')
    expect(output(page, '"ready"')).to_contain_text("ready")
    editor = page.locator(".jp-CodeCell .cm-content").last
    offers = page.locator(".jp-Completer-item .jp-Completer-match")

    editor.fill("totals.")
    editor.press("Tab")
    expect(offers.filter(has_text="initial_ties()")).to_be_visible()
    offered = offers.all_inner_texts()
    assert {"wins()", "clone()", "player1_chose"} <= set(offered)
    assert not {"wins", "player1_moves", "first_round_wins"} & set(offered)
    editor.press("Escape")

    editor.fill("rpsls::winner_c")
    editor.press("Tab")
    expect(offers).to_have_text(["winner_code"])
    editor.press("Enter")
    expect(editor).to_have_text("rpsls::winner_code")
    editor.press_sequentially('("rock", "paper")?')
    editor.press("Control+Enter")
    expect(output(page, "winner_code")).to_contain_text(re.compile(r":2$"))


def test_cells_run_after_a_filter_has_failed(page, run_all):
    def spoil_the_first_cell(socket):
        kernel, spoiled = socket.connect_to_server(), []

        def pass_on(message):
            if b"execute_request" in message and not spoiled:
                spoiled.append(message)
                own_id = re.search(rb'"msg_id":"(.*?)"', message)[1]
                # The same request without its code, which the filter for Run All looks up.
                kernel.send(message.replace(b'"code"', b'"edoc"').replace(own_id, own_id[::-1]))
            kernel.send(message)

        socket.on_message(pass_on)

    page.route_web_socket(re.compile("/api/kernels/"), spoil_the_first_cell)
    run_all("let n: u8 = nothing;", "6 * 7")
    # Unfiltered, the kernel goes on past the error.
    expect(output(page, "6 * 7")).to_contain_text("42")
