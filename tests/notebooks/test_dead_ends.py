"""What would leave a student stuck in any front end, were it not for `xtask/jupyter/proxy/`."""

import json
import os
import re
import subprocess
import sys
import time

import psutil
import pytest
from jupyter_client import BlockingKernelClient

from tests.notebooks.driver import CACHE, Answer, Kernel, Result, code_cells, read_notebook

NAMES = 'println!("{:?}", trapdoors::ask_names(2)?);'
FOR_EVER = 'println!("begun"); loop { std::thread::sleep(std::time::Duration::from_millis(5)); };'
PATIENCE = 120


def wait_for(kernel, kind, words=""):
    """The next message of this kind that all clients are told."""
    while True:
        message = kernel.client.get_iopub_msg(timeout=PATIENCE)
        if message["msg_type"] == kind and words in str(message["content"]):
            return message


def wait_until(holds):
    deadline = time.monotonic() + PATIENCE
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def family(kernel):
    proxy = psutil.Process(kernel.manager.provisioner.pid)
    return [proxy, *proxy.children(recursive=True)]


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize(
    ("failure", "start"),
    [
        ("let n: u8 = nothing;", "[E0425] Error: cannot find value"),
        ('let n: u8 = "x".parse()?; // a comment', "invalid digit found in string"),
        ('"x".parse::<u8>()?;\nfn after() {}', "invalid digit found in string"),
        ('"x".parse::<u8>()?', "invalid digit found in string"),
        ('panic!("boom") as u8', "The cell panicked: boom"),
        ('rpsls::winner(Move::Rock, Move::Rock).evcxr_display(); todo!("x");', "The cell panicked"),
    ],
)
def test_run_all_stops_at_a_failure_and_at_nothing_else(kernel, failure, start):
    cells = ['let five = dbg!("5".parse::<u8>()?);', failure, "five + 1"]
    fine, failed, behind = map(kernel.outcome, [kernel.client.execute(cell) for cell in cells])
    assert (fine.status, fine.data, fine.stdout) == ("ok", {}, "")
    assert re.fullmatch(r"\[.*\] .* = 5\n", fine.stderr)
    assert (failed.status, failed.stderr) == ("error", "") and failed.error.startswith(start)
    assert (behind.status, behind.data) == ("aborted", {})


def test_a_client_can_ask_to_go_on_after_a_failure(kernel):
    sent = [kernel.client.execute(cell, stop_on_error=False) for cell in ("nothing", "6 * 7")]
    assert [kernel.outcome(request).status for request in sent] == ["error", "ok"]


def test_a_caught_panic_is_no_failure(kernel):
    result = kernel.run('let _ = std::panic::catch_unwind(|| panic!("caught"));')
    assert result.stderr.endswith("caught\n") and "backtrace" not in result.stderr


def test_a_panics_sentence_comes_first_and_alone(kernel):
    assert kernel.attempt("assert_eq!(1, 2);").error.splitlines() == [
        "The cell panicked: assertion `left == right` failed",
        "  left: 1",
        " right: 2",
    ]
    players = kernel.attempt(
        """{ let empty = rpsls::Player::new("empty", |history, _| history.theirs()[0]);
        rpsls::Tournament::new(&[rpsls::Player::named("copy")?, empty], Seed::new(1)).frame()? }"""
    )
    assert re.fullmatch('.*"?empty"?.*index out of bounds.*', players.error), players.error
    assert players.stderr == ""


def test_old_warnings_stay_away_and_errors_quote_the_cell_as_it_is():
    with Kernel() as kernel:
        assert "the notebook's first cell" in kernel.attempt("rpsls::plot_rules()").error
        first = kernel.attempt('// A comment.\nlet n: u8 = "text";')
        assert '2 │ let n: u8 = "text";' in first.error and "\x1b" not in first.error
        kernel.run("macro_rules! unused { () => {} }\nfn lazy() { let idle = 1; }")
        assert "nothing" in kernel.attempt("let n: u8 = nothing;").error.partition("\n")[0]
        hidden = kernel.attempt("let unknown = Vec::new().pop();").error
        assert "unused" not in hidden
        assert kernel.attempt("let n: u8 = 256;").error.count("Error") == 1
        assert "unused" not in kernel.attempt("{ let a = vec![1]; drop(a); drop(a); }").error
        printing = kernel.attempt('print!("{}", nothing);').error
        assert '1 │ print!("{}", nothing);' in printing and printing.count("Error") == 1


def test_an_open_bracket_is_the_one_named(kernel):
    assert kernel.attempt('let text = ")";\nrpsls::plot_outcomes(&results?').error.splitlines() == [
        "The `(` on line 2 is never closed.",
        "    rpsls::plot_outcomes(&results?",
        "                        ^",
    ]
    assert (
        kernel.attempt("f(1));").error == "The `)` on line 1 closes nothing.\n    f(1));\n        ^"
    )


def test_print_shows_under_its_own_cell(kernel):
    assert kernel.run('print!("Your move: ");').stdout == "Your move: "
    result = kernel.run('fn dot(n: u8) { print!("{n}."); }\ndot(1); dot(2); eprint!("!"); 6 * 7')
    assert (result.stdout, result.stderr, result.data["text/plain"]) == ("1.2.", "!", "42")
    flushed = 'dot(3); std::io::Write::flush(&mut std::io::stdout())?; ask("Go?")?'
    assert kernel.run(flushed, lambda _: "yes").text == '3."yes"'


def test_a_line_left_open_by_write_hides_no_question(kernel):
    left_open = 'std::io::Write::write_all(&mut std::io::stdout(), b"Move: ")?;'
    left_open += "std::io::Write::flush(&mut std::io::stdout())?;"
    asked = kernel.connection.run(f'{left_open} ask("")?', 30, lambda _: Answer("rock"))
    assert Result.of(asked).text == 'Move: "rock"'


def test_a_read_of_stdin_points_to_ask_with_nothing_lost(kernel):
    kernel.run('let mut line = String::from("kept"); // stdin().read_line(')
    cells = ["std::io::stdin().read_line(&mut line)?;", "1"]
    refused, behind = map(kernel.outcome, [kernel.client.execute(cell) for cell in cells])
    assert 'ask("Your move?")' in refused.error and behind.status == "aborted"
    assert kernel.run("line").text == '"kept"'


ROWS = "rpsls::simulate(5, Seed::new(1))?"
HINTS = [
    ('fn main() { println!("Hello"); }', "Add the line `main()`"),
    ("#[test] fn wrong() { assert_eq!(1, 2); }", "The test was not run"),
    ("rand::rng().random_range(1..=5)", "`use parlor::rand;` first"),
    ("rand::thread_rng().gen_range(1..=5)", "`rng()` for `thread_rng()`"),
    ("{ use parlor::rand; rand::thread_rng().gen_range(1..=5) }", "`rng()` for `thread_rng()`"),
    ("fn deep(n: u64) -> u64 { deep(n + 1) + 1 }\ndeep(0)", "stack overflow"),
    ("std::process::exit(3);", "All variables are gone"),
    ("rpsls::ranking(&matches)?", "run the cell that makes the variable"),
    (f'{ROWS}.column("turns")?.len()', "the columns (docs/how-to.md#"),
    (f'{ROWS}["turns"].len()', "the columns (docs/how-to.md#"),
    ('col("rounds")', "its `lazy` feature"),
    (f'{ROWS}["rounds"].u32()?.median()', "describe()"),
    (f'{ROWS}.column("rounds")? > 5', "Columns compare with methods"),
    (f'{ROWS}.column("rounds")?.gt(5)', "Say the column's type first"),
    ("rpsls::plot_moves(&rpsls::simulate(5, Seed::new(1)))", "lacks a `?`"),
    (
        f'{{ let r = {ROWS}; let a = r["rounds"].u32()?.gt(1); r.filter(&a & &a)? }}',
        "Put joined conditions in brackets",
    ),
    ("let line = String::new(); let word = line.trim();", "Add `.to_owned()`"),
    ("fn share(wins: f64) -> f64 { wins / games }", "as a parameter"),
    ("{ use parlor::rand; extern crate rand; }", "Take out `extern crate rand;`"),
    ('fn main() { println!("Hello"); }\nmain()', ""),
    ('// #[test]\n"fn main() {} #[test] thread_rng"', ""),
    ("rpsls::nothing()", ""),
    ("parlor::rand::nothing()", ""),
    ('1 > "a"', ""),
]


@pytest.mark.parametrize(("cell", "advice"), HINTS)
def test_a_cell_gets_the_hint_that_fits_and_no_other(kernel, cell, advice):
    result = kernel.attempt(cell)
    hints = [*result.error.split("\nHint: ")[1:], *result.notes]
    assert len(hints) == bool(advice), result
    assert advice in " ".join(" ".join(hints).split()), result


@pytest.mark.parametrize("name", ["rpsls", "trapdoors", "explore", "tournament"])
def test_rand_is_at_hand_in_our_notebooks(kernel, name):
    imports = code_cells(f"{name}.ipynb")[0].partition("\n")[2]
    # In a block, so that no other test finds it imported.
    assert int(kernel.run(f"{{ {imports}\nrand::rng().random_range(1..=5) }}").text) in range(1, 6)


def test_the_hint_for_an_impl_that_ran_twice_works(kernel):
    method = "impl Die {{ fn sides() -> u8 {{ {} }} }}".format
    for sides in (4, 6):
        assert kernel.run(f"struct Die;\n{method(sides)}\nDie::sides()").text == str(sides)
    assert "Keep it in its type's cell" in " ".join(kernel.attempt(method(8)).error.split())


def test_a_flood_is_joined_and_cut_and_says_so(kernel):
    request = kernel.client.execute('for n in 0..12_345 { println!("{n}"); }\n"done"')
    texts = []
    while (message := wait_for(kernel, "stream")) and "9999\n" not in message["content"]["text"]:
        texts.append(message["content"]["text"])
    assert "".join(texts) + message["content"]["text"] == "".join(f"{n}\n" for n in range(10_000))
    assert len(texts) < 2000
    rest = kernel.outcome(request)
    assert rest.text == '"done"' and "10,000 printed lines" in rest.notes[0]
    assert rest.notes[0].endswith("2,345 more lines were left out.")


def test_progress_changes_in_place_and_vanishes(kernel):
    slow = """{ let slow = rpsls::Player::new("slow", |_, _| {
            std::thread::sleep(std::time::Duration::from_millis(60));
            Move::Rock
        });
        let players = [slow, rpsls::Player::named("copy")?];
        let tournament = rpsls::Tournament::new(&players, Seed::new(1));
        tournament.rounds(1).matches(40).threads(1).frame()?; };"""
    request = kernel.client.execute(slow)
    shown, changed = (
        wait_for(kernel, kind, "s to go") for kind in ("display_data", "update_display_data")
    )
    assert shown["content"]["transient"] == changed["content"]["transient"]
    wait_for(kernel, "clear_output")
    assert kernel.outcome(request).text == ""
    result = kernel.run('println!("before");' + slow)
    assert (result.stdout, result.notes) == ("before\n", [])


def test_an_interrupt_does_nothing_to_an_idle_kernel(kernel):
    kernel.run("let kept = 7;")
    kernel.client.control_channel.send(kernel.client.session.msg("interrupt_request", {}))
    assert kernel.client.get_control_msg(timeout=PATIENCE)["content"]["status"] == "ok"
    assert kernel.run("kept").text == "7"


def test_an_interrupt_stops_a_cell_and_those_behind_it(kernel):
    sent = [kernel.client.execute(cell) for cell in (FOR_EVER, "6 * 7")]
    wait_for(kernel, "stream", "begun")
    kernel.manager.interrupt_kernel()
    stopped, behind = map(kernel.outcome, sent)
    assert re.fullmatch("Interrupted. All variables are gone.*Run All Cells.", stopped.error, re.S)
    assert behind.status == "aborted" and kernel.run("6 * 7").text == "42"


def test_an_interrupt_stops_a_compile_that_would_never_end(kernel):
    kernel.run("let lost = 7;")
    endless = "#[allow(long_running_const_eval)] const N: u8 = loop {};\nN"
    request = kernel.client.execute(endless)
    wait_until(lambda: any(is_alive(p) and p.name() == "rustc" for p in family(kernel)))
    kernel.manager.interrupt_kernel()
    assert kernel.outcome(request).error.startswith("Interrupted")
    assert kernel.run('println!("once"); 6 * 7').text == "once\n42"
    assert "cannot find value `lost`" in kernel.attempt("lost").error


def test_an_interrupt_frees_a_prompt_and_its_box_then_says_so(kernel):
    request = kernel.client.execute(NAMES, allow_stdin=True)
    question = kernel.client.get_stdin_msg(timeout=PATIENCE)
    kernel.manager.interrupt_kernel()
    assert kernel.outcome(request).error.startswith("Interrupted")
    late = kernel.client.session.msg("input_reply", {"value": "Too late"}, parent=question)
    kernel.client.stdin_channel.send(late)
    assert (
        wait_for(kernel, "display_data", "Nothing is waiting")["parent_header"]["msg_id"] == request
    )
    names = iter(["Ada", "Bo"])
    assert '["Ada", "Bo"]' in kernel.run(NAMES, lambda _: next(names)).stdout


def test_each_client_gets_its_own_question_and_reply(kernel):
    other = BlockingKernelClient(connection_file=kernel.manager.connection_file)
    other.load_connection_file()
    other.start_channels()
    try:
        other.wait_for_ready(timeout=PATIENCE)
        theirs = other.execute('ask("Who?")?', allow_stdin=True)
        assert other.get_stdin_msg(timeout=PATIENCE)["content"]["prompt"] == "Who? "
        ours = kernel.client.execute("6 * 7")
        other.input("Bo")
        assert other.get_shell_msg(timeout=PATIENCE)["parent_header"]["msg_id"] == theirs
        assert kernel.outcome(ours).text == "42"
    finally:
        other.stop_channels()


def test_tab_gives_code_that_compiles_and_no_private_member(kernel):
    def offers(code):
        return set(kernel.client.complete(code, reply=True, timeout=PATIENCE)["content"]["matches"])

    kernel.run("let totals = rpsls::tally(10, Seed::new(1))?;")
    members = offers("totals.")
    assert {"wins()", "clone()", "player1_chose"} <= members
    assert not {"wins", "player1_moves", "first_round_wins"} & members
    assert "winner_code" in offers("rpsls::winner_c")


def test_the_tournament_names_its_player_once_and_no_variable_like_a_macro():
    code = "\n".join(code_cells("tournament.ipynb"))
    assert code.count('"mine"') == 1
    assert not re.search(r"let (matches|vec|format|write|line|file|column)\b", code)


@pytest.mark.parametrize("end", ["restart", "evcxr dies", "the proxy is killed"])
def test_no_process_outlives_the_kernel(end):
    with Kernel() as kernel:
        kernel.client.execute(FOR_EVER)
        wait_for(kernel, "stream", "begun")
        processes = family(kernel)
        evcxr = next(each for each in processes if "--control_file" in each.cmdline())
        if end == "restart":
            kernel.manager.restart_kernel()
            kernel.client.wait_for_ready(timeout=PATIENCE)
            kernel.client.input("For the kernel before")
            wait_for(kernel, "display_data", "Nothing is waiting")
        else:
            (evcxr if end == "evcxr dies" else processes[0]).kill()
            wait_until(lambda: not kernel.manager.is_alive())
        wait_until(lambda: not any(map(is_alive, processes)))


def test_the_switch_gives_the_bare_evcxr():
    with Kernel(env={"PARLOR_BARE": "1"}) as kernel:
        assert "--control_file" in family(kernel)[0].cmdline()
        assert kernel.attempt('panic!("boom");').status == "ok"


def test_another_jupyter_meets_the_same_kernel_beside_its_own(tmp_path):
    specs = {
        "rust": json.dumps({"argv": ["their-own"], "display_name": "Rust", "language": "rust"}),
        "parlor": (CACHE / "jupyter/kernels/rust/kernel.json").read_text(),
    }
    for name, spec in specs.items():
        (tmp_path / "kernels" / name).mkdir(parents=True)
        (tmp_path / "kernels" / name / "kernel.json").write_text(spec)
    cell = {"cell_type": "code", "id": "a", "metadata": {}, "outputs": [], "execution_count": None}
    notebook = read_notebook("rpsls.ipynb") | {"cells": [cell | {"source": 'panic!("boom");'}]}
    (tmp_path / "theirs.ipynb").write_text(json.dumps(notebook))
    env = {name: value for name, value in os.environ.items() if not re.match("PARLOR|JUPY", name)}
    options = ["--execute", "--to=notebook", "--ExecutePreprocessor.kernel_name=parlor"]
    done = subprocess.run(
        [sys.executable, "-m", "nbconvert", *options, tmp_path / "theirs.ipynb"],
        env=env | {"JUPYTER_DATA_DIR": str(tmp_path), "PYTHONSAFEPATH": "1"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 1 and "The cell panicked: boom" in done.stderr, done.stderr
    assert (tmp_path / "kernels/rust/kernel.json").read_text() == specs["rust"]
