"""How the kernel's record reads code. These tests need no kernel."""

import re
from random import Random

import pytest

from tests.notebooks.driver import ROOT  # isort: skip (it puts the proxy on the path)

from freshness import check
from proxy.chain import Chain
from proxy.filters.record import Record
from proxy.messages import own_request
from proxy.record import code, sources


@pytest.mark.parametrize(
    ("source", "sets", "uses"),
    [
        ("let (a, mut b): (u8, u8) = (seed, 2); games = 5;", "a b", "seed games"),
        ("const fn f(a: &'static str) { let b = seed; }\nstruct S;", "f S", "seed"),
        ("if let Some(a) = seed { b = 1 }; for x in 0..games {}", "", "seed games"),
        ('println!("{seed:?} and games"); // rounds', "", "seed"),
        ("rpsls::check().rounds(|x| match x { (a, b) => df!(a + b) })", "", "df"),
        ("""rounds::<&'a u8>(check::all()); print!("{:x$}", 1)""", "", "rounds check x"),
        ("for x in 0..x {}; go(|a| a, a); { let seed = 1; } seed", "", "x a seed"),
        ("match a { Some(x) if x > games => x, rounds => { rounds } }", "", "a games"),
        ("let Point { x, y: a } = Point { seed, games: 1 }; a | f | 1", "x a", "seed f"),
        (
            "df!(a => [1], x => [2]); match 1 { f => if f { 1 } else { seed }, _ => 2 }",
            "",
            "df a x seed",
        ),
        ("seed != games", "", "seed games"),
    ],
)
def test_the_names_that_a_cell_sets_and_uses(source, sets, uses):
    known = {"a", "f", "x", "df", "check", "games", "rounds", "seed"}
    assert code.names_set(source) == set(sets.split())
    assert code.names_used(source) & known == set(uses.split())


def test_any_mixture_of_tokens_is_read():
    """Cells that do not compile get a record too."""
    tokens = """let mut a = ; | , { } ( ) [ ] => match if for in fn struct impl use trait : :: . ! '
        " "a.csv" "{a}.csv" "\0" r#" /* // é"""
    random = Random(2026)
    for _ in range(3000):
        assert stale_after([" ".join(["1", *random.choices(tokens.split(), k=12)])]) == []


def test_only_comments_and_layout_are_ignored():
    plain = code.tokens("f(\"a // b\", '\"', 'x');")
    assert code.tokens("\ufefff( \"a // b\", /* ' /* \" */ */\r\n'\"', 'x' ); // c") == plain
    assert code.tokens("f(\"a // c\", '\"', 'x');") != plain
    assert code.tokens("f(\"a  // b\", '\"', 'x');") != plain


def check_after(cells, *again, deleted=0, actions=None):
    """Runs the cells, and then those with the numbers in `again`. `actions` are their effects."""
    sent, saved = [], {}
    chain = Chain([Record()], sent.append, lambda _: None)
    for number in [*range(1, len(cells) + 1), *again]:
        cell = own_request("execute_request", code=cells[number - 1])
        chain.from_front(cell)
        if actions:
            actions[number - 1]()
        chain.from_kernel(cell.reply(status="ok"))
        saved[number] = {"cell_type": "code", "source": cell.code, "outputs": [sent[-2].content]}
    saved.pop(deleted, None)
    return check({"cells": list(saved.values())})


def stale_after(cells, *again):
    return [stale["cell"] for stale in check_after(cells, *again)["stale"]]


@pytest.mark.parametrize(
    ("cells", "stale"),
    [
        (["fn g() {}", "fn f() { g() }", "f()", "other.f()"], [3]),
        (["const N: u8 = 1;", "match 1 { N => 1, _ => 2 }"], [2]),
        (["macro_rules! m { () => {} }", "m!()", "let m = 1;"], [2]),
        (["mod m { pub fn f() {} }", "m::f()", "use m::*;", "f()", "rpsls::f()"], [2, 4]),
        (["enum E { A, B(String) }", "use E::*;", "B", "String::new()"], [3]),
        (["trait T { fn twice(self); }", "impl T for u8 {}", "5.twice()", "5_u8"], [3]),
        (
            [
                "fn g() {}",
                "struct P;",
                "let p = P;",
                "impl Add for P { fn add() { g() } }",
                "p + p",
            ],
            [5],
        ),
        (["struct P; impl P { fn new() {} }", "Seed::new(1)", "P::new()"], [3]),
        (["let seed = 1;", "fn f(x: u8) { seed }", "f(1)", "let seed = 2; seed"], []),
        (["use rand::Rng;", "Rng::go()"], []),
    ],
)
def test_running_the_first_cell_again_makes_stale_just_the_cells_that_use_it(cells, stale):
    assert stale_after(cells) == []
    assert stale_after(cells, 1) == stale


def test_a_cell_may_change_a_variable_that_is_mut_or_a_refcell():
    for declaration, stale in [("mut n = 0", [2]), ("n = RefCell::new(0)", [2]), ("n = 0", [])]:
        assert stale_after([f"let {declaration};", "n.go();"], 2) == stale


def test_a_name_from_another_import_is_stale_but_a_second_import_below_is_harmless():
    assert stale_after(["use a::f;", "f()", "use b::f;"], 2) == [2]
    assert stale_after(["use a::*;", "Move", "use a::Move;"], 2) == []


def test_only_a_restart_helps_a_cell_that_may_have_used_a_variable_from_below():
    found = check_after(['format!("{x}", x = 2)', "let x = 1;"], 1)
    why = "it used `x` from cell 2, which is below it. Move it below that cell"
    assert found["stale"] == [{"cell": 1, "why": why}]
    assert found["remedy"].startswith("Choose Run > Restart")


def test_a_name_from_a_deleted_import_is_stale_until_a_restart():
    found = check_after(["use a::Map;", "1", "Map::new()"], deleted=1)
    assert [stale["cell"] for stale in found["stale"]] == [2]
    assert found["remedy"].startswith("Choose Run > Restart") and found["start"] == 2


def test_a_file_that_the_notebook_writes_reads_and_removes_is_not_missed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cells, file = ['write("t.txt")', 'read("t.txt")', 'remove_file("t.txt")'], tmp_path / "t.txt"
    assert check_after(cells, actions=[file.touch, file.read_text, file.unlink])["stale"] == []


def test_nothing_from_before_a_clear_is_used():
    assert stale_after(["let x = 1;", ":clear", 'format!("{x}", x = 2)'], 1) == []


def test_a_game_is_known_by_every_name_that_the_prelude_has_for_it():
    lib = (ROOT / "src/lib.rs").read_text(encoding="utf-8")
    exported = re.findall(r"pub use crate::(\w+)::\{self, ([^}]*)\}", lib)
    assert {game: {game, *names.split(", ")} for game, names in exported} == sources.GAMES
    assert sources.other_games(["Board::classic() // as in rpsls"]) == {"rpsls"}
    assert sources.other_games(["parlor::my_own_function()"]) == set()
