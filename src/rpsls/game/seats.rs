//! Which of a seed's random numbers each seat gets. `docs/seeds.md` describes it.

use super::moves::Move;
use crate::random::stream::{Purpose, Stream, take_digit};
use crate::random::{generator::Random, seed::Seed};

pub(crate) const MOVES: u32 = Move::ALL.len() as u32;
pub(crate) const OPENING_ROUNDS: u32 = 3;
/// The ways in which one player can open.
pub(crate) const SEQUENCES: u32 = MOVES.pow(OPENING_ROUNDS);
/// Few games outlast their opening, so one word holds the openings of several.
pub(crate) const GAMES_A_WORD: u64 = 4;

/// The generators of Player 1 and Player 2 in one game.
pub(crate) fn generators(game: u64, seed: Seed) -> [Random; 2] {
    [0, 1].map(|seat| {
        let mut word = Stream::new(seed, Purpose::OpeningMoves, seat).word(game / GAMES_A_WORD, 0);
        for _earlier_game in 0..game % GAMES_A_WORD {
            take_digit(&mut word, SEQUENCES);
        }
        let later = Random::new(Stream::new(seed, Purpose::LaterMoves, seat), game);
        later.starting_with(word, MOVES, OPENING_ROUNDS)
    })
}
