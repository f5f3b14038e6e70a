"""A cell that fails: its error, its hint, and what becomes of the rest of Run All."""

import re

import pytest

from tests.notebooks.driver import LOAD, Kernel, code_cells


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


def test_a_cell_can_await_after_a_question_mark():
    with Kernel() as kernel:
        kernel.run('async fn one() -> u8 { 1 }\nlet two: u8 = "2".parse()?;')
        assert kernel.run("one().await + two").text == "3"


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


@pytest.mark.parametrize("below", ["let b = 2;", 'println!("b");'])
def test_an_unclosed_string_is_shown_with_its_line(kernel, below):
    assert kernel.attempt(f'let a = "a";\nprintln!("open);\n{below}').error.splitlines() == [
        'A `"` is missing. The string on line 2 does not end there.',
        '    println!("open);',
        "             ^",
    ]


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
    ("let r = rpsls::simulate(5, Seed::new(1)); rpsls::plot_moves(&r)?", "lacks a `?`"),
    (
        f'{{ let r = {ROWS}; let a = r["rounds"].u32()?.gt(1); r.filter(&a & &a)? }}',
        "Put joined conditions in brackets",
    ),
    ("let line = String::new(); let word = line.trim();", "Add `.to_owned()`"),
    ("let all = 9.0;\nfn share(wins: f64) -> f64 { wins / all }", "as a parameter"),
    ("rpsls::simulate(5, Seed::new(1));", "Put `?` before its semicolon"),
    ("{ use parlor::rand; extern crate rand; }", "Take out `extern crate rand;`"),
    (f"use std::fs;\n{LOAD}", "Move the `:dep` line"),
    (f"  // Load it.\n{LOAD}", "Move the `:dep` line"),
    (LOAD.replace("..", "."), "Move the notebook into `notebooks/`"),
    ("rpsls::winner(Spock, Move::Rock)", "`Move::Rock`"),
    (f'{ROWS}.save("games.csv")?', "`table(&frame).save("),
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
    # The imports go in a block, so that they do not last into other tests.
    assert int(kernel.run(f"{{ {imports}\nrand::rng().random_range(1..=5) }}").text) in range(1, 6)


def test_the_hint_for_an_impl_that_ran_twice_works(kernel):
    method = "impl Die {{ fn sides() -> u8 {{ {} }} }}".format
    for sides in (4, 6):
        assert kernel.run(f"struct Die;\n{method(sides)}\nDie::sides()").text == str(sides)
    assert "Keep it in its type's cell" in " ".join(kernel.attempt(method(8)).error.split())


def test_a_cell_that_ends_its_process_says_how_far_it_got(kernel):
    died = kernel.attempt('println!("Checking set_up\\u{2063}"); std::process::exit(0);')
    assert died.error.startswith("The cell stopped at: Checking set_up\nSubprocess terminated")


def test_only_a_notebooks_own_variable_is_blamed_on_the_function(kernel):
    kernel.run("let played = 7.0;")
    assert "cannot see" in kernel.attempt("fn share(wins: f64) -> f64 { wins / played }").error
    for cell in ["fn share(wins: f64) -> f64 { wnis }", "const PLAYED: f64 = played;"]:
        error = kernel.attempt(cell).error
        assert "cannot find value" in error and "Hint" not in error


def test_a_frame_is_right_in_later_cells_without_the_shared_library():
    with Kernel(env={"PARLOR_ON_TRIAL": "cargo wrapper"}) as kernel:
        kernel.run(f"{LOAD}\nlet mut results = {ROWS};\nlet width = results.schema().len();")
        # By chance, a stale hash can still find its column, so every column is replaced.
        replace_all = """for column in results.columns().to_vec() {
            results.with_column(column)?;
        };
        assert_eq!(results.schema().len(), width);
        assert_eq!(results.width(), width);"""
        for _ in range(2):
            kernel.run(replace_all)
        assert "1 │ let n: u8 = results;" in kernel.attempt("let n: u8 = results;").error
        for nested in ["let all = vec![results.clone()];", "struct Run { rows: DataFrame }"]:
            assert "cannot keep a DataFrame inside" in kernel.attempt(nested).error
        assert kernel.run("{ let all = vec![results.clone()]; all[0].height() }").text == "5"
