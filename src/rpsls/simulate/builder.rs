//! Many games of the computer against itself.

use std::io::Write;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

use polars::prelude::DataFrame;

use super::edits::{is_ours, refuse_chance};
use super::fast::Openings;
use super::record::{Record, columns};
use super::tally::Tally;
use crate::batch::rows::{difference, game_in_row};
use crate::batch::run::Run;
use crate::console::output::remark;
use crate::error::{Result, refuse};
use crate::random::{seed::Seed, stream::check_game_number};
use crate::rpsls::game::one_game::{Game, rounds_of};
use crate::rpsls::game::{moves::Move, rules::winner};

const ROWS_PER_BATCH: u64 = 1 << 14;
const GAMES_PER_BATCH: u64 = 1 << 22;

/// Plays the computer against itself, and returns one row per game.
///
/// | column | holds |
/// |---|---|
/// | `seed`, `game` | enough to [`replay`] the game; `game` counts from 1 |
/// | `winner` | 1 or 2: who won its last round |
/// | `rounds` | how many rounds it took |
/// | `initial_tie` | whether the first round tied |
/// | `rule` | the rule that decided it |
/// | `rock`, `paper`, `scissors`, `spock`, `lizard` | how often Player 1 chose each, ties included |
pub fn simulate(games: u64, seed: Seed) -> Result<DataFrame> {
    Simulation::new(games, seed).frame()
}

/// Plays many games and returns only their totals, so billions of games fit in memory. For the same
/// seed, the games are those of [`simulate`].
pub fn tally(games: u64, seed: Seed) -> Result<Tally> {
    Simulation::new(games, seed).tally()
}

/// Plays one simulated game again, round by round.
pub fn replay(game: u64, seed: Seed) -> Result<Game> {
    check_game_number(game)?;
    refuse_chance()?;
    Game::play(game, seed)
}

/// Plays the game in a row of the results again. The first row is row 0.
pub fn replay_row(results: &DataFrame, row: usize) -> Result<Game> {
    let (game, seed) = game_in_row(results, row, ["rounds", "turns"])?;
    let game = replay(game, seed)?;
    let (record, moves) = (Record::of(game.rounds()), Move::ALL.map(Move::key));
    let chosen = moves.iter().map(String::as_str).zip(record.player1_moves.map(u32::from));
    let values = [("winner", game.winner()), ("rounds", record.rounds.into())];
    if let Some(difference) = difference(results, row, values.into_iter().chain(chosen)) {
        refuse!("Row {row} was played by other players, or before an edit: {difference}.");
    }
    Ok(game)
}

/// A simulation with options, such as the number of threads. No option changes a game's result.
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

    /// Plays the games, and returns one row per game. [`simulate`] lists the columns.
    pub fn frame(&self) -> Result<DataFrame> {
        let games = Games::new(&self.run)?;
        let rows = self.run.frame(ROWS_PER_BATCH, |numbers| columns(&games.records(numbers)?))?;
        games.remark_on_winners();
        Ok(rows)
    }

    /// Plays the games and returns only their totals, in constant memory.
    pub fn tally(&self) -> Result<Tally> {
        let games = Games::new(&self.run)?;
        let play = |numbers| {
            let mut tally = Tally::empty(Some(self.run.seed));
            match games.table {
                Some(table) => table.count(numbers, |record, times| tally.count(record, times)),
                None => games.records(numbers)?.iter().for_each(|&game| tally.count(game, 1)),
            }
            Ok(tally)
        };
        let mut total = Tally::empty(Some(self.run.seed));
        let size = if games.table.is_some() { GAMES_PER_BATCH } else { 2 * ROWS_PER_BATCH };
        self.run.in_batches(size, play, |batch| {
            total.add(&batch);
            Ok(())
        })?;
        games.remark_on_winners();
        Ok(total)
    }

    /// Writes the rows of [`frame`](Self::frame) as CSV, in constant memory.
    pub fn write_csv(&self, out: impl Write + Send) -> Result<()> {
        self.tally_with_csv(out).map(drop)
    }

    /// Plays each game once, writing its row to `out` as CSV, and returns the totals.
    pub fn tally_with_csv(&self, out: impl Write) -> Result<Tally> {
        let (games, mut total) = (Games::new(&self.run)?, Tally::empty(Some(self.run.seed)));
        let (header, play) = (Record::csv_header(), |numbers| games.records(numbers));
        let count = |record| total.count(record, 1);
        self.run.write_csv(out, ROWS_PER_BATCH, &header, play, Record::csv_row, count)?;
        games.remark_on_winners();
        Ok(total)
    }
}

/// Plays a simulation's games: from a table of precomputed results if there is one, or else by
/// calling the functions in `game/`.
struct Games<'a> {
    run: &'a Run,
    table: Option<Openings>,
    /// Set if the winner of a game's last round won fewer rounds overall, as can happen after a
    /// student edits `self_play`.
    a_winner_trailed: AtomicBool,
}

impl<'a> Games<'a> {
    fn new(run: &'a Run) -> Result<Self> {
        refuse_chance()?;
        let table = run.uses_tables(is_ours)?.then(|| Openings::new(run.seed));
        Ok(Self { run, table, a_winner_trailed: AtomicBool::new(false) })
    }

    fn records(&self, numbers: Range<u64>) -> Result<Vec<Record>> {
        if let Some(table) = self.table {
            return Ok(table.records(numbers));
        }
        let mut records = Vec::new();
        for game in numbers {
            let rounds = rounds_of(game, self.run.seed)?;
            if last_winner_trails(&rounds) {
                self.a_winner_trailed.store(true, Ordering::Relaxed);
            }
            records.push(Record::of(&rounds));
        }
        Ok(records)
    }

    fn remark_on_winners(&self) {
        if self.run.shows_progress && self.a_winner_trailed.load(Ordering::Relaxed) {
            remark(
                "Each game counts for the winner of its last round, but in some games that player \
                 won fewer rounds. If most rounds should decide, end `self_play` once that is settled.",
            );
        }
    }
}

/// Whether the last round's winner won fewer rounds than the other player, as can happen only after
/// an edit to `self_play`. It takes at least three rounds.
fn last_winner_trails(rounds: &[(Move, Move)]) -> bool {
    if rounds.len() < 3 {
        return false;
    }
    let (mut wins, mut last) = ([0; 3], 0);
    for &(first, second) in rounds {
        last = winner(first, second).code() as usize;
        wins[last] += 1;
    }
    wins[last] < wins[1].max(wins[2])
}
