//! Every public item with its signature. Most of a break shows as a compile error.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use parlor::plotters::coord::Shift;
use parlor::plotters::prelude::{DrawingArea, DrawingBackend, RGBColor, WHITE};
use parlor::polars::prelude::{DataFrame, PolarsError};
use parlor::{Area, Canvas, Error, Figure, Result, Seed, Source, Table, Verdict};

const SEED: Seed = Seed::new(2026);

#[test]
fn the_shared_items_stand() {
    signatures! {
        Seed::new => fn(u64) -> Seed;
        Seed::fresh => fn() -> Seed;
        Seed::number => fn(Seed) -> u64;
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
        std::convert::identity::<Result<u8>> => fn(Result<u8, Error>) -> std::result::Result<u8, Error>;
        std::convert::identity::<Area> => fn(Area) -> DrawingArea<Canvas, Shift>;
        <Canvas as DrawingBackend>::get_size => fn(&Canvas) -> (u32, u32);
    }
    implement!(Seed: Copy + Eq + Hash + Display + FromStr<Err = Error> + UnwindSafe);
    implement!(Error: std::error::Error + From<PolarsError>);
    implement!(Figure: Eq);
    implement!(Figure, Source, Verdict: UnwindSafe + RefUnwindSafe);
    show_in_a_cell!(Figure, Source, Table, Verdict);

    assert_eq!(const { SEED.number() }, 2026);
    assert_eq!(("2026".parse::<Seed>().unwrap(), SEED.to_string()), (SEED, "2026".into()));
    let limits: (u64, u64, usize) =
        (parlor::MAX_GAMES, parlor::MAX_FRAME_GAMES, parlor::MAX_THREADS);
    assert!(limits.0 >= 1_000_000_000_000 && limits.1 >= 20_000_000 && limits.2 >= 256);
    let _: [RGBColor; 8] = parlor::PALETTE;

    // The closure may use up what it holds, and may borrow.
    let (held, mut was_drawn) = (String::new(), false);
    let draw = |area: &Area| -> Result<(), Box<dyn std::error::Error>> {
        drop(held);
        was_drawn = true;
        Ok(area.fill(&WHITE)?)
    };
    let figure: Result<Figure> = parlor::figure(String::from("Mine"), draw);
    assert!(figure.unwrap().png().starts_with(b"\x89PNG") && was_drawn);
}

#[test]
fn the_rpsls_items_stand() {
    use parlor::rpsls::{self, Game, Move, Opponent, Outcome, Results, Rule, Score};
    use parlor::rpsls::{Simulation, Tally};

    fn take_any_results<R: Results>() {
        signatures! {
            R::to_tally => fn(&R) -> Result<Tally>;
            rpsls::plot_moves => fn(&R) -> Result<Figure>;
            rpsls::plot_outcomes => fn(&R) -> Result<Figure>;
            rpsls::with_exact => fn(&R) -> Result<Tally>;
            rpsls::test_moves => fn(&R) -> Result<Verdict>;
            rpsls::test_wins => fn(&R) -> Result<Verdict>;
            rpsls::first_rounds => fn(&R) -> Result<Table>;
            rpsls::summary => fn(&R) -> Result<Table>;
        }
    }
    take_any_results::<Tally>();
    take_any_results::<DataFrame>();
    signatures! {
        <dyn Results>::to_tally => fn(&(dyn Results + 'static)) -> Result<Tally>;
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
        Outcome::rule => fn(Outcome) -> Option<Rule>;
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
        Tally::first_round_wins => fn(&Tally) -> &[u64];
        Tally::initial_ties => fn(&Tally) -> u64;
        Tally::player1_chose => fn(&Tally, Move) -> u64;
        |Score { seed, wins, losses, .. }| (seed, wins, losses) => fn(Score) -> (Seed, u64, u64);
        |Rule { winner, verb, loser, .. }| (winner, verb, loser) => fn(Rule) -> (Move, &'static str, Move);
    }
    implement!(Move: Ord + FromStr<Err = Error>);
    implement!(Move, Rule, Outcome: Copy + Eq + Hash + Display);
    implement!(Game, Score, Tally: Eq);
    implement!(Move, Rule, Outcome, Game, Score, Tally, Opponent, Simulation: Clone + UnwindSafe + RefUnwindSafe);
    show_in_a_cell!(Outcome, Game, Score, Tally);

    let moves: [Move; 5] = Move::ALL;
    let place = |choice| match choice {
        Move::Rock => 0,
        Move::Paper => 1,
        Move::Scissors => 2,
        Move::Spock => 3,
        Move::Lizard => 4,
    };
    assert_eq!([moves.map(place), moves.map(|choice| choice as usize)], [[0, 1, 2, 3, 4]; 2]);
    assert!(moves.is_sorted());
    assert_eq!(const { (Move::Spock.number(), Move::Spock.name()) }, (4, "Spock"));
    const TIE: Outcome = Outcome::Tie(Move::Rock);
    assert_eq!(const { (TIE.code(), TIE.rule()) }, (0, None));
    let winning_move = |second| match rpsls::winner(Move::Rock, second) {
        Outcome::Tie(both) => both,
        Outcome::FirstWins(rule) | Outcome::SecondWins(rule) => rule.winner,
    };
    assert_eq!(moves.map(winning_move).map(Move::number), [1, 2, 1, 4, 1]);
}

#[test]
fn the_trapdoors_items_stand() {
    use parlor::trapdoors::{self, Board, Exact, Finish, Game, Jump, Layout, Results, Rules};
    use parlor::trapdoors::{Setup, Simulation, Survey, Tally, Turn};

    fn take_any_results<R: Results>() {
        signatures! {
            R::to_tally => fn(&R) -> Result<Tally>;
            trapdoors::plot_lengths => fn(&R) -> Result<Figure>;
            trapdoors::plot_wins => fn(&R) -> Result<Figure>;
            trapdoors::with_exact => fn(&R, &Exact) -> Result<Tally>;
            trapdoors::test_lengths => fn(&R, &Exact) -> Result<Verdict>;
            trapdoors::test_wins => fn(&R, &Exact) -> Result<Verdict>;
            trapdoors::length_table => fn(&R) -> Result<Table>;
            trapdoors::summary => fn(&R) -> Result<Table>;
        }
    }
    take_any_results::<Tally>();
    take_any_results::<DataFrame>();
    type Pairs = [(u32, u32)];
    signatures! {
        <dyn Results>::to_tally => fn(&(dyn Results + 'static)) -> Result<Tally>;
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
        Board::read_with_goal => fn(PathBuf, u32) -> Result<Board>;
        Board::goal => fn(&Board) -> u32;
        Board::jumps => fn(&Board) -> Vec<Jump>;
        Board::to_csv => fn(&Board) -> String;
        Board::save => fn(&Board, String) -> Result<()>;
        Jump::is_catapult => fn(Jump) -> bool;
        Turn::jump => fn(Turn) -> Option<Jump>;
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
        Setup::rules => fn(&Setup) -> Rules;
        Setup::players => fn(&Setup) -> u32;
        Setup::die => fn(&Setup) -> u32;
        Setup::finish => fn(&Setup) -> Finish;
        Simulation::new => fn(&Setup, u64, Seed) -> Simulation;
        Simulation::on_fresh_boards => fn(Layout, Rules, u64, Seed) -> Simulation;
        Simulation::threads => fn(Simulation, usize) -> Simulation;
        Simulation::quiet => fn(Simulation) -> Simulation;
        Simulation::frame => fn(&Simulation) -> Result<DataFrame>;
        Simulation::tally => fn(&Simulation) -> Result<Tally>;
        Simulation::write_csv => fn(&Simulation, std::io::Stdout) -> Result<()>;
        Tally::games => fn(&Tally) -> u64;
        Tally::wins => fn(&Tally) -> &[u64];
        Tally::lengths => fn(&Tally) -> Vec<(u64, u64)>;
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
        Exact::visits => fn(&Exact) -> &[f64];
        Survey::quickest => fn(&Survey) -> &Setup;
        Survey::slowest => fn(&Survey) -> &Setup;
        Survey::frame => fn(&Survey) -> Result<DataFrame>;
        |Jump { from, to, .. }| [from, to] => fn(Jump) -> [u32; 2];
        |Turn { player, from, roll, to, .. }| [player, from, roll, to] => fn(Turn) -> [u32; 4];
        |Turn { landed, .. }| landed => fn(Turn) -> Option<u32>;
    }
    implement!(Jump: Ord + Hash);
    implement!(Finish: Hash);
    implement!(Board, Finish: FromStr<Err = Error>);
    implement!(Jump, Turn, Finish, Layout, Rules: Copy + Eq);
    implement!(Finish, Layout, Rules: Default);
    implement!(Finish, Rules: Display);
    implement!(Board, Game: Eq);
    implement!(Setup, Tally, Exact: PartialEq);
    implement!(Board, Exact, Finish, Game, Jump, Layout, Rules, Setup, Simulation, Survey, Tally, Turn: Clone + UnwindSafe + RefUnwindSafe);
    show_in_a_cell!(Board, Exact, Game, Setup, Survey, Tally);

    const LAYOUT: Layout = Layout::new().goal(99).trapdoors(10).catapults(10);
    const RULES: Rules = Rules::new().players(2).die(6).finish(Finish::Exact);
    assert_eq!((LAYOUT, RULES), (Layout::default(), Rules::default()));
    const fn leads_up(jump: Jump) -> bool {
        jump.is_catapult()
    }
    assert!(leads_up(Board::classic().jumps()[0]));
    let finishes: &[Finish] = Finish::ALL;
    assert!(finishes.starts_with(&[Finish::default(), Finish::Overshoot, Finish::Bounce]));
    use trapdoors::{MAX_DIE, MAX_FILE_BYTES, MAX_GOAL, MAX_MEAN_TURNS, MAX_PLAYERS};
    let limits: [(u32, u32); 4] =
        [(MAX_DIE, 100), (MAX_GOAL, 2000), (MAX_MEAN_TURNS, 100_000), (MAX_PLAYERS, 8)];
    assert!(limits.iter().all(|(limit, released)| limit >= released));
    const { assert!(MAX_FILE_BYTES >= 1u64 << 20) };
}
