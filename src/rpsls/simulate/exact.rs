//! The exact chances of random play.

use crate::rpsls::game::moves::Move;

pub(crate) const MOVE_CHANCE: f64 = 1.0 / Move::ALL.len() as f64;
/// Whatever one player chooses, the other matches it with one move.
pub(crate) const TIE_CHANCE: f64 = MOVE_CHANCE;
pub(crate) const WIN_CHANCE: f64 = 0.5;
/// The mean of a geometric distribution.
pub(crate) const MEAN_ROUNDS: f64 = 1.0 / (1.0 - TIE_CHANCE);
