//! Many games of the computer against itself.

use std::io::Write;
use std::ops::Range;

use polars::prelude::{Column, DataFrame};

use super::{fast::Tables, tally::Tally};
use crate::error::{Result, refuse};
use crate::frame::{column, number_at};
use crate::random::{seed::Seed, stream::check_game_number};
use crate::simulation::run::Run;
use crate::trapdoors::game::layout::Layout;
use crate::trapdoors::game::one_game::{Game, dice, play_game};
use crate::trapdoors::game::rules::Rules;
use crate::trapdoors::game::setup::Setup;

/// Batches of about this many turns are short enough to share evenly and to report progress.
const PLAIN_TURNS_A_BATCH: f64 = 1e6;
const FAST_TURNS_A_BATCH: f64 = 1e7;
const FRESH_BOARDS_A_BATCH: u64 = 256;

const COLUMNS: [&str; 6] = ["players", "winner", "turns", "trapdoors", "catapults", "lost_rolls"];

/// Plays games on one board, and gives one row a game.
///
/// | column | holds |
/// |---|---|
/// | `seed`, `game` | enough to [`replay`] the game; `game` counts from 1 |
/// | `players` | how many played |
/// | `winner` | who won, counted from 1 |
/// | `turns` | the game's length |
/// | `trapdoors`, `catapults` | how many were taken, by all players |
/// | `lost_rolls` | how many rolls would have passed the goal and were lost |
///
/// ```
/// # use parlor::prelude::*;
/// let setup = Setup::new(&Board::classic(), Rules::new())?;
/// let results = trapdoors::simulate(&setup, 1000, Seed::new(2026))?;
/// assert!(results["turns"].u32()?.min() >= Some(13));
/// # Ok::<(), parlor::Error>(())
/// ```
pub fn simulate(setup: &Setup, games: u64, seed: Seed) -> Result<DataFrame> {
    Simulation::new(setup, games, seed).frame()
}

/// Plays the same games as [`simulate`], but keeps only the counts, so billions fit.
pub fn tally(setup: &Setup, games: u64, seed: Seed) -> Result<Tally> {
    Simulation::new(setup, games, seed).tally()
}

/// Plays one simulated game again, turn by turn.
pub fn replay(setup: &Setup, game: u64, seed: Seed) -> Result<Game> {
    check_game_number(game)?;
    Ok(Game::play(setup, game, seed))
}

/// Plays the game in a row of the results again. The first row is row 0.
pub fn replay_row(setup: &Setup, results: &DataFrame, row: usize) -> Result<Game> {
    let number = |name| number_at(results, name, row);
    let (game, seed) = (number("game")?, Seed::new(number("seed")?));
    check_game_number(game)?;
    for (name, value) in COLUMNS.into_iter().zip(record(setup, game, seed)) {
        if number(name).is_ok_and(|saved| saved != u64::from(value)) {
            refuse!(
                "Row {row} comes from another board or other rules: its \"{name}\" is {}, but this \
                 setup gives {value}. For a game on a fresh board, use `Setup::fresh`.",
                number(name)?
            );
        }
    }
    replay(setup, game, seed)
}

/// The values of `COLUMNS` for one game.
fn record(setup: &Setup, game: u64, seed: Seed) -> [u32; 6] {
    let [mut winner, mut turns, mut trapdoors, mut catapults, mut lost_rolls] = [0; 5];
    play_game(setup, &mut dice(game, seed, setup.players()), |turn| {
        let landed = turn.landed.unwrap_or(turn.to);
        winner = turn.player;
        turns += 1;
        trapdoors += u32::from(turn.to < landed);
        catapults += u32::from(turn.to > landed);
        lost_rolls += u32::from(turn.landed.is_none());
    });
    [setup.players(), winner, turns, trapdoors, catapults, lost_rolls]
}

#[derive(Clone, Debug)]
enum Boards {
    One(Setup),
    Fresh(Layout, Rules),
}

/// [`simulate`] and [`tally`] with options. None of the options changes a game.
#[derive(Clone, Debug)]
pub struct Simulation {
    boards: Boards,
    run: Run,
}

impl Simulation {
    /// Games 1 to `games` of the seed, all on one board.
    pub fn new(setup: &Setup, games: u64, seed: Seed) -> Self {
        Self { boards: Boards::One(setup.clone()), run: Run::new(games, seed) }
    }

    /// The same with a new random board for each game, the one that [`Setup::fresh`] gives.
    pub fn on_fresh_boards(layout: Layout, rules: Rules, games: u64, seed: Seed) -> Self {
        Self { boards: Boards::Fresh(layout, rules), run: Run::new(games, seed) }
    }

    /// Plays on this many threads, not on one for each core.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.run.threads = threads;
        self
    }

    /// Reports no progress, however long the run.
    #[must_use]
    pub fn quiet(mut self) -> Self {
        self.run.shows_progress = false;
        self
    }

    /// Starts after this many games.
    pub(crate) fn skipping(mut self, games: u64) -> Self {
        self.run.skipped = games;
        self
    }

    /// One row a game, as [`simulate`] describes.
    pub fn frame(&self) -> Result<DataFrame> {
        self.run.frame(self.batch_size(PLAIN_TURNS_A_BATCH), |games| self.columns(games))
    }

    /// The counts alone, in constant memory.
    pub fn tally(&self) -> Result<Tally> {
        self.run.check()?;
        let (rules, tables) = match &self.boards {
            Boards::One(setup) => (setup.rules(), Some(Tables::new(setup, self.run.seed))),
            Boards::Fresh(_, rules) => (*rules, None),
        };
        rules.check()?;
        let empty = Tally::empty(Some(self.run.seed), rules.players);
        let play = |games: Range<u64>| {
            let mut tally = empty.clone();
            if let Some(tables) = &tables {
                tables.count(games, &mut tally);
                return Ok(tally);
            }
            for game in games {
                let [_, winner, turns, ..] = self.record(game)?;
                tally.count(winner as usize - 1, turns.into(), 1);
            }
            Ok(tally)
        };
        let mut total = empty.clone();
        self.run.in_batches(self.batch_size(FAST_TURNS_A_BATCH), play, |batch| {
            total.add(&batch);
            Ok(())
        })?;
        Ok(total)
    }

    /// Writes the rows of [`frame`](Self::frame) as CSV, in constant memory.
    pub fn write_csv(&self, out: impl Write + Send) -> Result<()> {
        let size = self.batch_size(PLAIN_TURNS_A_BATCH);
        let row =
            |game| self.record(game).map(|[a, b, c, d, e, f]| format!("{a},{b},{c},{d},{e},{f}"));
        self.run.write_csv(out, size, &COLUMNS.join(","), |games| games.map(row).collect())
    }

    fn batch_size(&self, turns: f64) -> u64 {
        match &self.boards {
            Boards::One(setup) => (turns / setup.slowest_mean().max(30.0)).ceil() as u64,
            Boards::Fresh(..) => FRESH_BOARDS_A_BATCH,
        }
    }

    fn record(&self, game: u64) -> Result<[u32; 6]> {
        let seed = self.run.seed;
        Ok(match &self.boards {
            Boards::One(setup) => record(setup, game, seed),
            Boards::Fresh(layout, rules) => {
                record(&Setup::fresh(*layout, *rules, game, seed)?, game, seed)
            }
        })
    }

    fn columns(&self, games: Range<u64>) -> Result<Vec<Column>> {
        let records = games.map(|game| self.record(game)).collect::<Result<Vec<_>>>()?;
        let values = |index: usize| records.iter().map(|record| record[index]).collect();
        Ok((0..).zip(COLUMNS).map(|(index, name)| column(name, values(index))).collect())
    }
}
