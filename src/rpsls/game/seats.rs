//! The random numbers that each player gets in a seed's games. `docs/seeds.md` describes them.
//!
//! A random 64-bit word is enough for a dozen moves, and most games need one or two. So a player's
//! first three moves of a game, its *opening*, come from a word that several games share. That is
//! what makes large simulations quick. Any later moves come from words of the game's own.

use super::moves::Move;
use crate::random::stream::{Purpose, Stream, digits_per_word, take_digit};
use crate::random::{generator::Random, seed::Seed};

pub(crate) const MOVES: u32 = Move::ALL.len() as u32;
pub(crate) const OPENING_ROUNDS: u32 = 3;
/// How many different openings one player has: 125, with five moves.
pub(crate) const SEQUENCES: u32 = MOVES.pow(OPENING_ROUNDS);
/// How many games' openings fit in one word: 4, with five moves.
pub(crate) const GAMES_A_WORD: u64 = (digits_per_word(MOVES) / OPENING_ROUNDS) as u64;

/// The generators of Player 1 and Player 2 in one game.
#[inline]
pub(crate) fn generators(game: u64, seed: Seed) -> [Random; 2] {
    [generator(0, game, seed), generator(1, game, seed)]
}

#[inline(always)]
fn generator(seat: u64, game: u64, seed: Seed) -> Random {
    let mut word = Stream::new(seed, Purpose::OpeningMoves, seat).word(game / GAMES_A_WORD, 0);
    // Skips the openings of the earlier games that share this word.
    for _ in 0..game % GAMES_A_WORD {
        take_digit(&mut word, SEQUENCES);
    }
    let later = Random::new(Stream::new(seed, Purpose::LaterMoves, seat), game);
    later.starting_with(word, MOVES, OPENING_ROUNDS)
}
