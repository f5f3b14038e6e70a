//! What a `DataFrame` shows of how its games were played, so that they are compared only with exact
//! values that apply to them.

use polars::prelude::DataFrame;

use super::record::Record;
use crate::error::{Result, refuse};
use crate::frame;
use crate::random::seed::Seed;
use crate::rpsls::game::{moves::Move, one_game::rounds_of};
use crate::simulation::coverage::{self, Coverage};

/// A match may be played with only this many moves: rock, paper and scissors.
const CLASSIC_MOVES: usize = 3;
const MAX_REPLAYS: usize = 100;

#[derive(Clone, Default)]
pub(crate) struct Origin {
    pub(crate) coverage: Coverage,
    /// The first rows, if no row shows a move after the first three. They may then come from a
    /// three-move match, which no column records and only a replay can rule out.
    doubtful_rows: Vec<Row>,
}

/// Tallies with equal counts are equal, wherever their games came from.
impl PartialEq for Origin {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Origin {}

#[derive(Clone)]
struct Row {
    seed: u64,
    game: u32,
    player1_moves: Vec<u32>,
}

impl Row {
    fn is_self_play(&self) -> bool {
        rounds_of(self.game.into(), Seed::new(self.seed)).is_ok_and(|rounds| {
            self.player1_moves == Record::of(&rounds).player1_moves.map(u32::from)
        })
    }
}

impl Origin {
    /// `player1_moves` counts each move over all the rows.
    pub(super) fn of_rows(rows: &DataFrame, player1_moves: &[u64]) -> Self {
        let was_played = |&choice: &Move| {
            let names_it = |rules: Vec<&str>| rules.iter().any(|it| it.contains(choice.name()));
            player1_moves[choice as usize] > 0 || frame::texts(rows, "rule").is_ok_and(names_it)
        };
        let mut origin = Self { coverage: Coverage::of(rows), doubtful_rows: Vec::new() };
        let later_moves = Move::ALL.get(CLASSIC_MOVES..).unwrap_or_default();
        if !later_moves.is_empty() && !later_moves.iter().any(was_played) {
            // Rows without `seed` and `game` are the user's own games, and are trusted.
            origin.doubtful_rows = read(&rows.head(Some(MAX_REPLAYS))).unwrap_or_default();
        }
        origin
    }

    /// Refuses unless these are different games, played with all the moves.
    pub(crate) fn confirm(&self) -> Result<()> {
        if !self.doubtful_rows.iter().all(Row::is_self_play) {
            refuse!(
                "The exact values are for all {} moves, but these games come from other players \
                 and show only the first three, as a three-move match does. If all the moves were \
                 in play, drop the column \"seed\".",
                Move::ALL.len()
            );
        }
        self.coverage.refuse_repeats()
    }
}

fn read(frame: &DataFrame) -> Result<Vec<Row>> {
    let games = coverage::seeds(frame)?.into_iter().zip(frame::counts(frame, "game")?);
    let mut rows: Vec<_> =
        games.map(|(seed, game)| Row { seed, game, player1_moves: Vec::new() }).collect();
    for choice in Move::ALL {
        for (row, times) in rows.iter_mut().zip(frame::counts(frame, &choice.key())?) {
            row.player1_moves.push(times);
        }
    }
    Ok(rows)
}
