"""How the kernel's record reads code, and that it stays small. These tests need no kernel."""

import json
import re

import pytest

from tests.notebooks.driver import ROOT  # isort: skip (it puts the proxy on the path)

from contents import named_in_cells
from proxy.chain import Chain
from proxy.filters.record import Record
from proxy.messages import own_request
from proxy.record import code, sources


@pytest.mark.parametrize(
    ("source", "sets", "uses"),
    [
        ("let (a, mut b): (u8, u8) = (seed, 2); games = 5;", "a b games", "seed"),
        ("const fn f(a: &'static str) { let b = seed; }\nstruct S;", "f S", "seed"),
        ("if let Some(a) = seed { b = 1 }; for x in 0..games {}", "", "seed games"),
        ('println!("{seed:?} and games"); // rounds', "", "seed"),
        ("rpsls::check().rounds(|x| match x { (a, b) => df!(a + b) })", "", ""),
        ("""rounds::<&'a u8>(check::all()); print!("{x}", x = 1)""", "", "rounds"),
        ("seed != games", "", "seed games"),
    ],
)
def test_the_names_that_a_cell_sets_and_uses(source, sets, uses):
    known = {"a", "f", "x", "df", "check", "games", "rounds", "seed"}
    assert code.names_set(source) == set(sets.split())
    assert code.names_used(source) & known == set(uses.split())


def test_only_comments_and_layout_are_ignored():
    plain = code.tokens("f(\"a // b\", '\"', 'x');")
    assert code.tokens("\ufefff( \"a // b\", /* ' /* \" */ */\r\n'\"', 'x' ); // c") == plain
    assert code.tokens("f(\"a // c\", '\"', 'x');") != plain
    assert code.tokens("f(\"a  // b\", '\"', 'x');") != plain


def test_files_are_named_by_strings_and_not_by_comments(tmp_path):
    for name in ["a/b", "c", "d", "e", "[1]-2.txt", "1-2.txt"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    cell = """f('"', "a//b", r#"c"#, "{}", "[1]-{n}.txt", "", "{}/{}.txt"); // "d"\n/* "e" */"""
    assert named_in_cells(tmp_path, [cell]) == ["a/b", "c", "[1]-2.txt"]


def test_a_game_is_known_by_every_name_that_the_prelude_has_for_it():
    lib = (ROOT / "src/lib.rs").read_text(encoding="utf-8")
    exported = re.findall(r"pub use crate::(\w+)::\{self, ([^}]*)\}", lib)
    assert {game: {game, *names.split(", ")} for game, names in exported} == sources.GAMES
    assert sources.other_games(["Board::classic() // as in rpsls"]) == {"rpsls"}
    assert sources.other_games(["parlor::my_own_function()"]) == set()


def test_a_record_stops_growing():
    sizes, shown = [], []
    chain = Chain([Record()], shown.append, lambda _: None)
    for number in range(700):
        cell = own_request("execute_request", code=f"let x{number} = 1;")
        chain.from_front(cell)
        chain.from_kernel(cell.reply(status="ok"))
        sizes.append(len(json.dumps(shown[-2].content)))
    assert sizes[0] < sizes[350] == sizes[-1] < 3000
