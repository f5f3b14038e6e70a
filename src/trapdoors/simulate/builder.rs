//! Many games of the computer against itself.

use std::io::Write;
use std::ops::Range;

use polars::prelude::DataFrame;

use super::record::{Boards, COLUMNS, Record, record};
use super::{edits::is_ours, fast::Tables, origin::Origin, tally::Tally};
use crate::batch::rows::{difference, game_in_row};
use crate::batch::run::Run;
use crate::error::{Result, refuse};
use crate::random::seed::Seed;
use crate::stats::frame::column;
use crate::trapdoors::game::{layout::Layout, one_game::Game, rules::Rules, setup::checked::Setup};
use crate::trapdoors::replay::replay;

/// Games are played in batches of about this many turns: small enough to spread evenly over the
/// threads, and to report progress often.
const ROW_TURNS_PER_BATCH: f64 = 1e6;
const TALLY_TURNS_PER_BATCH: f64 = 1e7;
const FRESH_BOARDS_PER_BATCH: u64 = 256;

/// Plays games on one board, and returns one row per game.
///
/// | column | holds |
/// |---|---|
/// | `seed`, `game` | enough to [`replay`] the game; `game` counts from 1 |
/// | `players` | how many played |
/// | `winner` | who won, counted from 1 |
/// | `turns` | the game's length |
/// | `trapdoors`, `catapults` | how many were taken, by all players |
/// | `lost_rolls` | how many rolls were lost, as one is that would pass the goal |
pub fn simulate(setup: &Setup, games: u64, seed: Seed) -> Result<DataFrame> {
    Simulation::new(setup, games, seed).frame()
}

/// Plays many games and returns only their totals, so billions of games fit in memory. For the same
/// seed, the games are those of [`simulate`].
pub fn tally(setup: &Setup, games: u64, seed: Seed) -> Result<Tally> {
    Simulation::new(setup, games, seed).tally()
}

/// Plays the game in a row of the results again. The first row is row 0.
pub fn replay_row(setup: &Setup, results: &DataFrame, row: usize) -> Result<Game> {
    let (game, seed) = game_in_row(results, row, ["turns", "rounds"])?;
    let values = COLUMNS.into_iter().zip(record(setup, game, seed)?);
    if let Some(difference) = difference(results, row, values) {
        refuse!(
            "Row {row} comes from another board or other rules: {difference}. For a game on a \
             fresh board, use `Setup::fresh`."
        );
    }
    replay(setup, game, seed)
}

fn count(tally: &mut Tally, [_, winner, turns, ..]: Record) {
    tally.count(winner as usize - 1, turns.into(), 1);
}

/// A simulation with options, such as the number of threads. No option changes a game's result.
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

    /// Creates a simulation in which each game has its own random board, from [`Setup::fresh`].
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

    /// Skips this many games at the start, so that one run can continue another.
    pub(crate) fn skipping(mut self, games: u64) -> Self {
        self.run.skipped = games;
        self
    }

    /// Plays the games, and returns one row per game. [`simulate`] lists the columns.
    pub fn frame(&self) -> Result<DataFrame> {
        self.run.frame(self.batch_size(ROW_TURNS_PER_BATCH), |games| {
            let records = self.records(games)?;
            let values = |index: usize| records.iter().map(|record| record[index]).collect();
            Ok((0..).zip(COLUMNS).map(|(index, name)| column(name, values(index))).collect())
        })
    }

    /// Plays the games and returns only their totals, in constant memory.
    pub fn tally(&self) -> Result<Tally> {
        let tables = match &self.boards {
            Boards::One(setup) if self.run.uses_tables(is_ours)? => Some(Tables::new(setup)),
            _ => None,
        };
        let play = |games| {
            let mut tally = self.empty_tally()?;
            match &tables {
                Some(tables) => tables.count(games, self.run.seed, &mut |seat, turns, times| {
                    tally.count(seat, turns, times);
                }),
                None => self.records(games)?.into_iter().for_each(|game| count(&mut tally, game)),
            }
            Ok(tally)
        };
        let mut total = self.empty_tally()?;
        self.run.in_batches(self.batch_size(TALLY_TURNS_PER_BATCH), play, |batch| {
            total.add(&batch);
            Ok(())
        })?;
        Ok(total)
    }

    /// Writes the rows of [`frame`](Self::frame) as CSV, in constant memory.
    pub fn write_csv(&self, out: impl Write + Send) -> Result<()> {
        self.tally_with_csv(out).map(drop)
    }

    /// Plays each game once, writing its row to `out` as CSV, and returns the totals.
    pub fn tally_with_csv(&self, out: impl Write) -> Result<Tally> {
        let (size, mut total) = (self.batch_size(ROW_TURNS_PER_BATCH), self.empty_tally()?);
        let play = |games| self.records(games);
        let row = |[a, b, c, d, e, f]: &Record| format!("{a},{b},{c},{d},{e},{f}");
        self.run
            .write_csv(out, size, &COLUMNS.join(","), play, row, |game| count(&mut total, game))?;
        Ok(total)
    }

    pub(crate) fn empty_tally(&self) -> Result<Tally> {
        let rules = match &self.boards {
            Boards::One(setup) => setup.rules(),
            Boards::Fresh(_, rules) => *rules,
        };
        rules.check()?;
        Ok(Tally::empty(Some(self.run.seed), rules.players, Origin::of_run(&self.boards)))
    }

    fn batch_size(&self, turns: f64) -> u64 {
        match &self.boards {
            Boards::One(setup) => (turns / setup.slowest_mean().max(30.0)).ceil() as u64,
            Boards::Fresh(..) => FRESH_BOARDS_PER_BATCH,
        }
    }

    fn records(&self, games: Range<u64>) -> Result<Vec<Record>> {
        games.map(|game| self.boards.record(game, self.run.seed)).collect()
    }
}
