//! Every new public item with its signature.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::{BufRead, Stdout, Write};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::PathBuf;
use std::str::FromStr;

use parlor::polars::prelude::DataFrame;
use parlor::{Error, Figure, Random, Result, Seed, Table};

#[test]
fn the_shared_items_stand() {
    type Saves = fn(&mut std::fs::File) -> Result<u8>;
    signatures! {
        parlor::ask => fn(&'static str) -> Result<String>;
        parlor::ask => fn(String) -> Result<String>;
        parlor::write_file => fn(PathBuf, Saves) -> Result<u8>;
        parlor::bar_chart => fn([&'static str; 2], Vec<u64>) -> Result<Figure>;
        parlor::bar_chart => fn(std::ops::Range<u8>, &'static [f64]) -> Result<Figure>;
        parlor::bar_chart => fn(Vec<String>, Vec<Option<i32>>) -> Result<Figure>;
        parlor::bar_chart => fn(Vec<char>, Vec<usize>) -> Result<Figure>;
        Figure::axis_names => fn(Figure, &'static str, String) -> Figure;
        Table::rows => fn(Table, usize) -> Table;
        Table::all_rows => fn(Table) -> Table;
        Table::bar_chart => fn(&Table, &str, &str) -> Result<Figure>;
        Seed::rng => fn(Seed) -> Random;
        Random::below => fn(&mut Random, u32) -> u32;
        Random::pick => fn(&mut Random, &[String]) -> String;
    }
    implement!(Random: Clone + parlor::rand::Rng + UnwindSafe + RefUnwindSafe);
}

#[test]
fn the_prelude_has_its_new_names() {
    use parlor::prelude::*;

    let _ = || ask("Your name?");
    let mut rng = Seed::new(1).rng();
    let roll: u32 = rng.random_range(1..=6);
    let choice = Move::ALL.choose(&mut rng).unwrap();
    assert!(bar_chart([choice], [roll]).is_ok());
    assert_eq!(df!("roll" => [roll]).unwrap().height(), 1);
}

#[test]
fn the_rpsls_items_stand() {
    use parlor::rpsls::{self, Duel, DuelResult, History, Match, Move, Player};
    use parlor::rpsls::{Simulation, Tally, Tournament};

    type Chooses = fn(&History, &mut Random) -> Move;
    type Remembers = fn(&mut u8, &History, &mut Random) -> Move;
    signatures! {
        rpsls::random_move => fn(&mut Random) -> Move;
        rpsls::ranking => fn(&DataFrame) -> Result<Table>;
        rpsls::plot_tournament => fn(&DataFrame) -> Result<Figure>;
        rpsls::plot_score => fn(&DataFrame) -> Result<Figure>;
        Move::from_number => fn(u32) -> Result<Move>;
        Simulation::tally_with_csv => fn(&Simulation, Stdout) -> Result<Tally>;
        Player::new => fn(&'static str, Chooses) -> Player;
        Player::with_memory => fn(String, u8, Remembers) -> Player;
        Player::name => fn(&Player) -> &str;
        Player::named => fn(&str) -> Result<Player>;
        Player::built_in => fn() -> Vec<Player>;
        Player::play_lines => fn(&Player, usize, Seed, &mut dyn BufRead, &mut dyn Write) -> Result<()>;
        History::mine => fn(&History) -> &[Move];
        History::theirs => fn(&History) -> &[Move];
        History::last => fn(&History) -> Option<(Move, Move)>;
        History::moves => fn(&History) -> &'static [Move];
        History::best_against => fn(&History, Move) -> Vec<Move>;
        Duel::new => fn(&Player) -> Duel;
        Duel::best_of => fn(Duel, u64) -> Duel;
        Duel::moves => fn(Duel, usize) -> Duel;
        Duel::seed => fn(Duel, Seed) -> Duel;
        Duel::play => fn(&Duel) -> Result<DuelResult>;
        Match::new => fn(&Player, &Player, Seed) -> Match;
        Match::rounds => fn(Match, u64) -> Match;
        Match::moves => fn(Match, usize) -> Match;
        Match::number => fn(Match, u64) -> Match;
        Match::frame => fn(&Match) -> Result<DataFrame>;
        Match::games => fn(&Match, u64) -> Result<DataFrame>;
        Tournament::new => fn(&[Player], Seed) -> Tournament;
        Tournament::with => fn(Tournament, &Player) -> Tournament;
        Tournament::matches => fn(Tournament, u64) -> Tournament;
        Tournament::rounds => fn(Tournament, u64) -> Tournament;
        Tournament::moves => fn(Tournament, usize) -> Tournament;
        Tournament::threads => fn(Tournament, usize) -> Tournament;
        Tournament::quiet => fn(Tournament) -> Tournament;
        Tournament::pair => fn(&Tournament, &str, &str) -> Result<Match>;
        Tournament::frame => fn(&Tournament) -> Result<DataFrame>;
        Tournament::write_csv => fn(&Tournament, Stdout) -> Result<DataFrame>;
        |DuelResult { wins, losses, habit, .. }| (wins, losses, habit) => fn(DuelResult) -> (u64, u64, Option<String>);
    }
    implement!(Duel, History, Match, Player, Tournament: Clone);
    implement!(DuelResult: Eq);
    show_in_a_cell!(DuelResult);
}

#[test]
fn the_trapdoors_items_stand() {
    use parlor::trapdoors::{self, Board, BoardOptions, Chains, Finish, Layout};
    use parlor::trapdoors::{Simulation, Step, Tally};

    type Pairs = [(u32, u32)];
    signatures! {
        trapdoors::roll_die => fn(u32, &mut Random) -> u32;
        trapdoors::take_turn => fn(&Board, Finish, u32, u32) -> Step;
        Board::start => fn(&Board) -> u32;
        Board::with_start => fn(Board, u32) -> Result<Board>;
        Board::destination => fn(&Board, u32) -> u32;
        Board::options => fn() -> BoardOptions;
        BoardOptions::build => fn(BoardOptions, &Pairs) -> Result<Board>;
        BoardOptions::parse => fn(BoardOptions, &str) -> Result<Board>;
        BoardOptions::read => fn(BoardOptions, &[PathBuf]) -> Result<Board>;
        Simulation::tally_with_csv => fn(&Simulation, Stdout) -> Result<Tally>;
        |Step { landed, to, .. }| (landed, to) => fn(Step) -> (Option<u32>, u32);
    }
    implement!(BoardOptions, Chains, Step: Copy + Eq + UnwindSafe + RefUnwindSafe);
    implement!(BoardOptions: Default);
    implement!(Chains: Hash + Display + FromStr<Err = Error>);

    const fn set_all(options: BoardOptions) -> BoardOptions {
        options.goal(9).start(1).chains(Chains::Stop)
    }
    assert_eq!(set_all(Board::options()).build(&[(2, 5), (5, 8)]).unwrap().destination(2), 5);
    assert_ne!(const { Layout::new().start(1) }, Layout::new());
}
