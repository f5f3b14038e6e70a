//! The exact chances of random play.

use crate::rpsls::game::{moves::Move, rules::winner};

pub(crate) const MOVE_CHANCE: f64 = 1.0 / Move::ALL.len() as f64;

/// Every pair of moves that a round can have, sorted by Player 1's move and then by Player 2's.
pub(super) fn pairs() -> Vec<(Move, Move)> {
    Move::ALL.map(|first| Move::ALL.map(|second| (first, second))).concat()
}

/// The chance that a round ends with this code: 1 or 2 for its winner, 0 for a tie.
pub(crate) fn round_chance(code: u32) -> f64 {
    let ways = pairs().into_iter().filter(|&(first, second)| winner(first, second).code() == code);
    ways.count() as f64 / pairs().len() as f64
}

/// The chance that Player 1 or 2 wins a game.
pub(crate) fn win_chance(player: u32) -> f64 {
    round_chance(player) / (round_chance(1) + round_chance(2))
}

/// The mean number of rounds in a game, which has a geometric distribution.
pub(crate) fn mean_rounds() -> f64 {
    1.0 / (1.0 - round_chance(0))
}
