"""What students type in cells of their own."""

import re

import pytest

from tests.notebooks.driver import LOAD, Answer, Kernel, Result
from tests.notebooks.waiting import PATIENCE, wait_for


def test_a_panic_and_an_error_count_as_failures(kernel):
    assert "boom" in kernel.attempt('if true { panic!("boom") };').failure
    error = kernel.attempt("rpsls::simulate(1_000_000_000, Seed::new(1))?")
    assert error.failure.startswith("A DataFrame holds 20,000,000 games at most")


@pytest.mark.parametrize(
    "name",
    [
        "EVCXR_BEGIN_CONTENT text/html",
        "EVCXR_END_CONTENT",
        "EVCXR_INPUT_REQUEST:x",
        "<img src=x onerror=alert(1)>",
    ],
)
def test_a_name_stays_text(kernel, name):
    result = kernel.run(
        """let names = trapdoors::ask_names(2)?;
        println!("{}", names[0]);
        let setup = Setup::new(&Board::classic(), Rules::new())?;
        let story = trapdoors::replay(&setup, 1, Seed::new(1))?.named(&names)?;
        story""",
        lambda _: name,
    )
    assert len(result.prompts) == 2
    assert result.stdout.replace("\u2060", "").count(name) == 3
    assert f"{name} (2)" in result.data["text/plain"].replace("\u2060", "")
    assert "<img" not in result.data["text/html"] and "WINS!" in result.data["text/html"]


def test_a_series_goes_on_until_the_person_quits(kernel):
    answers = iter(["rock"] * 12 + ["quit"])
    result = kernel.run("rpsls::play_series()?", lambda _: next(answers))
    assert len(result.prompts) == 13 and "Final score after" in result.text


def test_trapdoors_is_played_in_one_call(kernel):
    names = iter(["Ada", "Bo"])
    story = kernel.run("trapdoors::play()?", lambda _: next(names)).text
    assert re.search(
        r"1\. Ada on +0 rolls.*2\. Bo +on +0 rolls.*WINS!\n\n(Ada|Bo) wins", story, re.S
    )
    stopped = kernel.attempt("trapdoors::play()?", lambda _: "Quit")
    assert len(stopped.prompts) == 1 and stopped.failure.startswith("Stopped before the game began")


def test_a_question_keeps_its_colon_and_an_answer_stays_text(kernel):
    code = 'println!("{}", ask("Move: rock or paper")?);'
    result = kernel.run(code, lambda _: "EVCXR_BEGIN_CONTENT text/html")
    assert result.prompts == ["Move\u2236 rock or paper "]
    assert result.stdout.replace("\u2060", "") == "EVCXR_BEGIN_CONTENT text/html\n"


def test_a_loop_of_questions_ends_when_nobody_answers(kernel):
    assert "Nobody has answered" in kernel.attempt('while ask("Move?")?.is_empty() {};').failure
    deaf = 'while ask("Move?").unwrap_or_default().is_empty() {};'
    assert "Nobody answers, yet" in kernel.attempt(deaf).failure


def test_a_script_answers_a_students_own_questions():
    with Kernel(env={"PARLOR_SCRIPTED": "7"}) as kernel:
        kernel.run(LOAD)
        said = kernel.run(
            """let number: u32 = ask("Your move (1 to 5)?")?.parse()?;
            while ask("Your move, in words?")? != "rock" {}
            while ask("Again?")? != "no" {}
            println!("{number} {} {} {}", ask("Name?")?, Seed::fresh(), Seed::fresh());"""
        )
        assert said.stdout.endswith("\n3 Tortoise 7 8\n")
        assert "Nobody has answered" in kernel.attempt('while ask("?")? != "x" {};').failure


def test_each_game_gets_a_fresh_seed(kernel):
    assert len({kernel.run("rpsls::play()?").text for _ in range(3)}) > 1


def test_variables_need_no_types(kernel):
    kernel.run(
        """let results = rpsls::simulate(1000, Seed::new(2026))?;
        let longest = results["rounds"].u32()?.max();
        let tied = results["rounds"].u32()?.gt(1);
        let rounds: Vec<_> = results["rounds"].u32()?.into_no_null_iter().collect();
        let counts = results.group_by(["winner"])?.select(["rounds"]).count()?;
        let mut rng = Seed::new(1).rng();
        let words = std::collections::HashMap::from([(1.5.to_string(), vec![PALETTE[0]])]);"""
    )
    shown = kernel.run("(results.filter(&tied)?.height(), rounds.len(), counts.height())")
    assert shown.text == "(202, 1000, 2)"


def test_types_that_come_from_the_standard_librarys_macros_are_known(kernel):
    types = {
        "5u32.to_le_bytes()": "[u8; 4]",
        "&1u8 + &2u8": "u8",
        '"7".parse::<i64>()?.checked_pow(2)': "Option<i64>",
        "[1.5, 2.0].iter().sum::<f64>().sqrt()": "f64",
        "std::sync::atomic::AtomicU16::new(1).into_inner()": "u16",
        'vec![format!("{}", 1)]': "Vec<String>",
    }
    kernel.run("".join(f"let known{number} = {code};" for number, code in enumerate(types)))
    listed = kernel.run(":vars").text.splitlines()
    assert {f"known{number}: {name}" for number, name in enumerate(types.values())} <= set(listed)
    help_text = kernel.client.inspect("u32::pow", reply=True, timeout=60)["content"]["data"]
    assert "to the power of" in help_text["text/plain"]


def test_a_chart_shows_when_it_holds_the_first_question_mark_or_none():
    with Kernel() as kernel:
        kernel.run(LOAD)
        for ending in ("?", ""):
            result = kernel.run(f"rpsls::plot_rules(){ending}")
            assert result.chart and result.data["image/png"] == result.chart
            assert result.data["text/html"].count(result.chart) == 1
            assert result.chart not in result.text


def test_a_note_stands_under_a_chart_and_a_long_table_stops(kernel):
    html = kernel.run('bar_chart(["<b>\\u{645}"], [1])?').data["text/html"]
    assert html.count("<p>Boxes stand for") == 1 and "<b>" not in html
    rows = kernel.run("table(&rpsls::simulate(10_001, Seed::new(1))?).all_rows()")
    assert rows.data["text/html"].count("<tr>") == 1 + 10_000 + 1
    assert rows.text.endswith("A cell shows 10,000 rows at most.")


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


def test_tab_gives_code_that_compiles_and_no_private_member(kernel):
    def offers(code):
        return set(kernel.client.complete(code, reply=True, timeout=PATIENCE)["content"]["matches"])

    kernel.run("let totals = rpsls::tally(10, Seed::new(1))?;")
    members = offers("totals.")
    assert {"wins()", "clone()", "player1_chose"} <= members
    assert not {"wins", "player1_moves", "first_round_wins"} & members
    assert "winner_code" in offers("rpsls::winner_c")
