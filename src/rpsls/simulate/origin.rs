//! What a `DataFrame` shows of how its games were played.

use polars::prelude::DataFrame;

use crate::frame;
use crate::rpsls::game::moves::Move;
use crate::simulation::coverage::Coverage;

/// A match may be played with only this many moves: rock, paper and scissors.
const CLASSIC_MOVES: usize = 3;
const ROWS_TO_REPLAY: usize = 100;

#[derive(Clone, Default)]
pub(crate) struct Origin {
    pub(crate) coverage: Coverage,
    /// The first rows, if the games may be those of a three-move match. No column says so, and
    /// only a replay can rule it out.
    pub(crate) possible_three_move_match: Option<DataFrame>,
}

impl Origin {
    /// `player1_moves` counts each move over all the rows.
    pub(super) fn of_rows(rows: &DataFrame, player1_moves: &[u64]) -> Self {
        let later_moves = Move::ALL.get(CLASSIC_MOVES..).unwrap_or_default();
        let was_played = |&choice: &Move| {
            let names_it = |rules: Vec<&str>| rules.iter().any(|it| it.contains(choice.name()));
            player1_moves[choice as usize] > 0 || frame::texts(rows, "rule").is_ok_and(names_it)
        };
        let is_in_doubt = frame::holds_games(rows)
            && !later_moves.is_empty()
            && !later_moves.iter().any(was_played);
        Self {
            coverage: Coverage::of(rows),
            possible_three_move_match: is_in_doubt.then(|| rows.head(Some(ROWS_TO_REPLAY))),
        }
    }
}

/// Tallies with equal counts are equal, wherever their games came from.
impl PartialEq for Origin {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Origin {}
