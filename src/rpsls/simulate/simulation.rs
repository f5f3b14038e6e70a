//! Many games of the computer against itself.

use std::io::Write;
use std::ops::Range;

use polars::prelude::{
    ChunkCompareIneq, ChunkTake, Column, DataFrame, IdxCa, IntoColumn, NamedFrom, StringChunked,
};

use super::{fast::Games, record::Record, tally::Tally};
use crate::error::Result;
use crate::frame::{column, number_at};
use crate::random::{seed::Seed, stream::check_game_number};
use crate::rpsls::game::{moves::Move, one_game::Game, rules::RULES};
use crate::simulation::run::Run;

const ROWS_A_BATCH: u64 = 1 << 14;
const GAMES_A_BATCH: u64 = 1 << 22;

/// Plays the computer against itself, and gives one row a game.
///
/// | column | holds |
/// |---|---|
/// | `seed`, `game` | enough to [`replay`] the game; `game` counts from 1 |
/// | `winner` | 1 or 2 |
/// | `rounds` | how many rounds it took |
/// | `initial_tie` | whether the first round tied |
/// | `rule` | the rule that decided it |
/// | `rock`, `paper`, `scissors`, `spock`, `lizard` | how often Player 1 chose each, ties included |
///
/// ```
/// # use parlor::prelude::*;
/// let results = rpsls::simulate(1000, Seed::new(2026))?;
/// let won_by_player1 = results.filter(&results["winner"].u32()?.equal(1))?;
/// assert!((400..600).contains(&won_by_player1.height()));
/// # Ok::<(), parlor::Error>(())
/// ```
pub fn simulate(games: u64, seed: Seed) -> Result<DataFrame> {
    Simulation::new(games, seed).frame()
}

/// Plays the same games as [`simulate`], but keeps only the counts, so billions fit.
///
/// ```
/// # use parlor::prelude::*;
/// let totals = rpsls::tally(1_000_000, Seed::new(2026))?;
/// assert_eq!(totals.wins().iter().sum::<u64>(), 1_000_000);
/// # Ok::<(), parlor::Error>(())
/// ```
pub fn tally(games: u64, seed: Seed) -> Result<Tally> {
    Simulation::new(games, seed).tally()
}

/// Plays one simulated game again, round by round.
pub fn replay(game: u64, seed: Seed) -> Result<Game> {
    check_game_number(game)?;
    Ok(Game::play(game, seed))
}

/// Plays the game in a row of the results again. The first row is row 0.
pub fn replay_row(results: &DataFrame, row: usize) -> Result<Game> {
    replay(number_at(results, "game", row)?, Seed::new(number_at(results, "seed", row)?))
}

/// [`simulate`] and [`tally`] with options. None of the options changes a game.
#[derive(Clone, Debug)]
pub struct Simulation {
    run: Run,
}

impl Simulation {
    /// Games 1 to `games` of the seed.
    pub fn new(games: u64, seed: Seed) -> Self {
        Self { run: Run::new(games, seed) }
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

    /// One row a game, as [`simulate`] describes.
    pub fn frame(&self) -> Result<DataFrame> {
        let rules = StringChunked::new("rule".into(), RULES.map(|rule| rule.to_string()));
        self.run.frame(ROWS_A_BATCH, |games| self.columns(games, &rules))
    }

    /// The counts alone, in constant memory.
    pub fn tally(&self) -> Result<Tally> {
        let empty = Tally::empty(Some(self.run.seed));
        let play = |games| {
            let mut tally = empty.clone();
            Games::new(self.run.seed).count(games, |record, times| tally.count(record, times));
            Ok(tally)
        };
        let mut total = empty.clone();
        self.run.in_batches(GAMES_A_BATCH, play, |batch| {
            total.add(&batch);
            Ok(())
        })?;
        Ok(total)
    }

    /// Writes the rows of [`frame`](Self::frame) as CSV, in constant memory.
    pub fn write_csv(&self, out: impl Write + Send) -> Result<()> {
        let header =
            format!("winner,rounds,initial_tie,rule,{}", Move::ALL.map(Move::key).join(","));
        let row = |Record { winner, rounds, rule, player1_moves: [a, b, c, d, e] }| {
            let (initial_tie, rule) = (rounds > 1, RULES[usize::from(rule)]);
            format!("{winner},{rounds},{initial_tie},{rule},{a},{b},{c},{d},{e}")
        };
        self.run.write_csv(out, ROWS_A_BATCH, &header, |games| {
            Ok(Games::new(self.run.seed).records(games).into_iter().map(row).collect())
        })
    }

    fn columns(&self, games: Range<u64>, rules: &StringChunked) -> Result<Vec<Column>> {
        let records = Games::new(self.run.seed).records(games);
        let rounds = column("rounds", pick(&records, |record| record.rounds));
        let ties = rounds.u32()?.gt(1).with_name("initial_tie".into());
        let deciding = IdxCa::from_vec("".into(), pick(&records, |record| record.rule));
        let mut columns = vec![
            column("winner", pick(&records, |record| record.winner)),
            rounds,
            ties.into_column(),
            rules.take(&deciding)?.into_column(),
        ];
        columns.extend(Move::ALL.map(|choice| {
            column(&choice.key(), pick(&records, |record| record.player1_moves[choice as usize]))
        }));
        Ok(columns)
    }
}

fn pick(records: &[Record], field: impl Fn(&Record) -> u16) -> Vec<u32> {
    records.iter().map(|record| field(record).into()).collect()
}
