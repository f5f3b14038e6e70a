//! Moved to `random/openings.rs`.

use crate::random::openings::{games_a_word, generator_of, sequences};
use crate::random::{generator::Random, seed::Seed};

pub(crate) const MOVES: u32 = super::moves::MOVE_COUNT;
pub(crate) const OPENING_ROUNDS: u32 = crate::random::openings::OPENING_ROUNDS;
pub(crate) const SEQUENCES: u32 = sequences(MOVES);
pub(crate) const GAMES_A_WORD: u64 = games_a_word(MOVES);

pub(crate) fn generators(game: u64, seed: Seed) -> [Random; 2] {
    [1, 2].map(|player| generator_of::<MOVES>(player, game, seed))
}
