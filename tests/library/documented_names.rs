//! The names that the manual or a notebook of a release shows. Users' programs call them, so each
//! must keep compiling with its signature. Nothing here is run: a break is a compile error.

use std::io::{BufRead, Write};
use std::path::{Path, PathBuf};

use parlor::polars::prelude::DataFrame;
use parlor::{Figure, Random, Result, Seed, Source, Table, Verdict};

/// Compiles only if each function has that signature.
macro_rules! signatures {
    ($($function:expr => $signature:ty;)*) => { $(const _: $signature = $function;)* };
}

mod shared {
    use super::*;

    type Saves = fn(&mut std::fs::File) -> Result<u8>;
    signatures! {
        Seed::new => fn(u64) -> Seed;
        Seed::fresh => fn() -> Seed;
        parlor::copy_of => fn(&DataFrame) -> DataFrame;
        parlor::histogram => fn(&DataFrame, &str) -> Result<Figure>;
        parlor::source => fn(&str) -> Result<Source>;
        parlor::table => fn(&DataFrame) -> Table;
        Table::titled => fn(Table, String) -> Table;
        Table::titled => fn(Table, &'static str) -> Table;
        Table::frame => fn(&Table) -> DataFrame;
        Figure::titled => fn(Figure, String) -> Figure;
        Figure::titled => fn(Figure, &'static str) -> Figure;
        Figure::png => fn(&Figure) -> &[u8];
        Figure::save => fn(&Figure, PathBuf) -> Result<()>;
        Figure::save => fn(&Figure, &'static str) -> Result<()>;
        Verdict::p_value => fn(&Verdict) -> Option<f64>;
        Verdict::is_unusual => fn(&Verdict) -> bool;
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
        Table::describe => fn(&Table) -> Result<Table>;
        Table::by => fn(Table, &str) -> Table;
        Table::histogram => fn(&Table, &str) -> Result<Figure>;
        Table::scatter => fn(&Table, &str, &str) -> Result<Figure>;
        Table::line_chart => fn(&Table, &str, &str) -> Result<Figure>;
        Table::save => fn(&Table, &'static str) -> Result<()>;
    }
}

mod rpsls {
    use parlor::rpsls::{self, *};

    use super::*;

    type Chooses = fn(&History, &mut Random) -> Move;
    type Remembers = fn(&mut u8, &History, &mut Random) -> Move;
    signatures! {
        rpsls::plot_moves => fn(&DataFrame) -> Result<Figure>;
        rpsls::plot_outcomes => fn(&DataFrame) -> Result<Figure>;
        rpsls::with_exact => fn(&DataFrame) -> Result<Tally>;
        rpsls::test_moves => fn(&DataFrame) -> Result<Verdict>;
        rpsls::test_wins => fn(&DataFrame) -> Result<Verdict>;
        rpsls::first_rounds => fn(&DataFrame) -> Result<Table>;
        rpsls::summary => fn(&DataFrame) -> Result<Table>;
        rpsls::winner => fn(Move, Move) -> Outcome;
        rpsls::winner_code => fn(&str, &str) -> Result<u32>;
        rpsls::play => fn() -> Result<Score>;
        rpsls::play_series => fn() -> Result<Score>;
        rpsls::simulate => fn(u64, Seed) -> Result<DataFrame>;
        rpsls::tally => fn(u64, Seed) -> Result<Tally>;
        rpsls::replay => fn(u64, Seed) -> Result<Game>;
        rpsls::replay_row => fn(&DataFrame, usize) -> Result<Game>;
        rpsls::all_pairs => fn() -> Result<Table>;
        rpsls::plot_rules => fn() -> Result<Figure>;
        rpsls::plot_seeds => fn(u64, u64, Seed) -> Result<Figure>;
        Move::number => fn(Move) -> u32;
        Move::name => fn(Move) -> &'static str;
        Outcome::code => fn(Outcome) -> u32;
        Opponent::random => fn(Seed) -> Opponent;
        Opponent::play => fn(&Opponent) -> Result<Score>;
        Opponent::play_series => fn(&Opponent) -> Result<Score>;
        Game::rounds => fn(&Game) -> &[(Move, Move)];
        Game::winner => fn(&Game) -> u32;
        Simulation::new => fn(u64, Seed) -> Simulation;
        Simulation::threads => fn(Simulation, usize) -> Simulation;
        Simulation::quiet => fn(Simulation) -> Simulation;
        Simulation::frame => fn(&Simulation) -> Result<DataFrame>;
        Simulation::tally => fn(&Simulation) -> Result<Tally>;
        Simulation::write_csv => fn(&Simulation, std::io::Stdout) -> Result<()>;
        Tally::games => fn(&Tally) -> u64;
        Tally::rounds => fn(&Tally) -> u64;
        Tally::wins => fn(&Tally) -> &[u64];
        Tally::initial_ties => fn(&Tally) -> u64;
        Tally::player1_chose => fn(&Tally, Move) -> u64;
        rpsls::random_move => fn(&mut Random) -> Move;
        rpsls::ranking => fn(&DataFrame) -> Result<Table>;
        rpsls::plot_tournament => fn(&DataFrame) -> Result<Figure>;
        rpsls::plot_score => fn(&DataFrame) -> Result<Figure>;
        Move::from_number => fn(u32) -> Result<Move>;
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
        Tournament::pair => fn(&Tournament, &str, &str) -> Result<Match>;
        Tournament::frame => fn(&Tournament) -> Result<DataFrame>;
        rpsls::plot_moves => fn(&Tally) -> Result<Figure>;
        rpsls::plot_outcomes => fn(&Tally) -> Result<Figure>;
        rpsls::with_exact => fn(&Tally) -> Result<Tally>;
        rpsls::test_moves => fn(&Tally) -> Result<Verdict>;
        rpsls::test_wins => fn(&Tally) -> Result<Verdict>;
        rpsls::first_rounds => fn(&Tally) -> Result<Table>;
        rpsls::summary => fn(&Tally) -> Result<Table>;
        rpsls::check => fn() -> parlor::Checklist;
    }
}

mod trapdoors {
    use parlor::trapdoors::{self, *};

    use super::*;

    type Pairs = [(u32, u32)];
    signatures! {
        trapdoors::plot_lengths => fn(&DataFrame) -> Result<Figure>;
        trapdoors::plot_wins => fn(&DataFrame) -> Result<Figure>;
        trapdoors::with_exact => fn(&DataFrame, &Exact) -> Result<Tally>;
        trapdoors::test_lengths => fn(&DataFrame, &Exact) -> Result<Verdict>;
        trapdoors::test_wins => fn(&DataFrame, &Exact) -> Result<Verdict>;
        trapdoors::length_table => fn(&DataFrame) -> Result<Table>;
        trapdoors::summary => fn(&DataFrame) -> Result<Table>;
        trapdoors::play => fn() -> Result<Game>;
        trapdoors::ask_names => fn(u32) -> Result<Vec<String>>;
        trapdoors::simulate => fn(&Setup, u64, Seed) -> Result<DataFrame>;
        trapdoors::tally => fn(&Setup, u64, Seed) -> Result<Tally>;
        trapdoors::replay => fn(&Setup, u64, Seed) -> Result<Game>;
        trapdoors::replay_row => fn(&Setup, &DataFrame, usize) -> Result<Game>;
        trapdoors::solve => fn(&Setup) -> Result<Exact>;
        trapdoors::shortest_game => fn(&Setup) -> Game;
        trapdoors::survey => fn(Layout, Rules, u64, Seed) -> Result<Survey>;
        trapdoors::plot_board => fn(&Board) -> Result<Figure>;
        trapdoors::plot_convergence => fn(&Setup, u64, Seed) -> Result<Figure>;
        trapdoors::plot_race => fn(&Game) -> Result<Figure>;
        trapdoors::plot_survey => fn(&Survey) -> Result<Figure>;
        trapdoors::plot_visits => fn(&Exact) -> Result<Figure>;
        Board::new => fn(u32, &Pairs) -> Result<Board>;
        Board::classic => fn() -> Board;
        Board::read => fn(&'static str) -> Result<Board>;
        Board::read => fn(&'static Path) -> Result<Board>;
        Board::goal => fn(&Board) -> u32;
        Board::jumps => fn(&Board) -> Vec<Jump>;
        Board::to_csv => fn(&Board) -> String;
        Board::save => fn(&Board, String) -> Result<()>;
        Jump::is_catapult => fn(Jump) -> bool;
        Game::turns => fn(&Game) -> &[Turn];
        Game::winner => fn(&Game) -> u32;
        Game::named => fn(Game, &[String]) -> Result<Game>;
        Game::named => fn(Game, &[&'static str]) -> Result<Game>;
        Layout::goal => fn(Layout, u32) -> Layout;
        Layout::trapdoors => fn(Layout, u32) -> Layout;
        Layout::catapults => fn(Layout, u32) -> Layout;
        Rules::players => fn(Rules, u32) -> Rules;
        Rules::die => fn(Rules, u32) -> Rules;
        Rules::finish => fn(Rules, Finish) -> Rules;
        Setup::new => fn(&Board, Rules) -> Result<Setup>;
        Setup::random => fn(Layout, Rules, Seed) -> Result<Setup>;
        Setup::fresh => fn(Layout, Rules, u64, Seed) -> Result<Setup>;
        Setup::board => fn(&Setup) -> &Board;
        Simulation::new => fn(&Setup, u64, Seed) -> Simulation;
        Simulation::on_fresh_boards => fn(Layout, Rules, u64, Seed) -> Simulation;
        Simulation::threads => fn(Simulation, usize) -> Simulation;
        Simulation::quiet => fn(Simulation) -> Simulation;
        Simulation::frame => fn(&Simulation) -> Result<DataFrame>;
        Simulation::tally => fn(&Simulation) -> Result<Tally>;
        Simulation::write_csv => fn(&Simulation, std::io::Stdout) -> Result<()>;
        Tally::games => fn(&Tally) -> u64;
        Tally::wins => fn(&Tally) -> &[u64];
        Tally::mean_turns => fn(&Tally) -> f64;
        Tally::std_turns => fn(&Tally) -> Option<f64>;
        Exact::chance_of => fn(&Exact, u64) -> f64;
        Exact::chance_within => fn(&Exact, u64) -> f64;
        Exact::mean_turns => fn(&Exact) -> f64;
        Exact::std_turns => fn(&Exact) -> f64;
        Exact::median_turns => fn(&Exact) -> u64;
        Exact::mode_turns => fn(&Exact) -> u64;
        Exact::min_turns => fn(&Exact) -> u64;
        Exact::win_probability => fn(&Exact) -> &[f64];
        Survey::quickest => fn(&Survey) -> &Setup;
        Survey::slowest => fn(&Survey) -> &Setup;
        Survey::frame => fn(&Survey) -> Result<DataFrame>;
        trapdoors::roll_die => fn(u32, &mut Random) -> u32;
        trapdoors::take_turn => fn(&Board, Finish, u32, u32) -> Step;
        Board::start => fn(&Board) -> u32;
        Board::with_start => fn(Board, u32) -> Result<Board>;
        Board::destination => fn(&Board, u32) -> u32;
        Board::options => fn() -> BoardOptions;
        BoardOptions::build => fn(BoardOptions, &Pairs) -> Result<Board>;
        BoardOptions::parse => fn(BoardOptions, &str) -> Result<Board>;
        BoardOptions::read => fn(BoardOptions, &[PathBuf]) -> Result<Board>;
        trapdoors::plot_lengths => fn(&Tally) -> Result<Figure>;
        trapdoors::plot_wins => fn(&Tally) -> Result<Figure>;
        trapdoors::with_exact => fn(&Tally, &Exact) -> Result<Tally>;
        trapdoors::test_lengths => fn(&Tally, &Exact) -> Result<Verdict>;
        trapdoors::test_wins => fn(&Tally, &Exact) -> Result<Verdict>;
        trapdoors::length_table => fn(&Tally) -> Result<Table>;
        trapdoors::summary => fn(&Tally) -> Result<Table>;
        trapdoors::check => fn() -> parlor::Checklist;
        BoardOptions::goal => fn(BoardOptions, u32) -> BoardOptions;
        BoardOptions::start => fn(BoardOptions, u32) -> BoardOptions;
        BoardOptions::chains => fn(BoardOptions, Chains) -> BoardOptions;
        Layout::start => fn(Layout, u32) -> Layout;
        |exact| exact.warning().is_some() => fn(&Exact) -> bool;
        |step| (step.landed, step.to) => fn(Step) -> (Option<u32>, u32);
    }
}
