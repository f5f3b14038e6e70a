//! The random numbers that each player gets in a seed's games of Rock, Paper, Scissors, Spock,
//! Lizard. `docs/seeds.md` describes them. `moves` is the number of moves to choose from.
//!
//! A random 64-bit word is enough for a dozen moves, and most games need one or two. So a player's
//! first three moves of a game, its *opening*, come from a word that several games share. That is
//! what makes large simulations quick. Any later moves come from words of the game's own.

use super::stream::{Purpose, Stream, digits_per_word, take_digit};
use super::{generator::Random, seed::Seed};

pub(crate) const OPENING_ROUNDS: u32 = 3;

/// How many different openings one player has: 125, with five moves.
#[inline]
pub(crate) const fn sequences(moves: u32) -> u32 {
    moves.pow(OPENING_ROUNDS)
}

/// How many games' openings fit in one word: 4, with five moves.
#[inline]
pub(crate) const fn games_a_word(moves: u32) -> u64 {
    (digits_per_word(moves) / OPENING_ROUNDS) as u64
}

/// Returns the random number generator of Player 1 or Player 2 in one game.
#[inline(always)]
pub(crate) fn generator_of<const MOVES: u32>(player: u64, game: u64, seed: Seed) -> Random {
    let (seat, games_a_word) = (player - 1, const { games_a_word(MOVES) });
    let mut word = Stream::new(seed, Purpose::OpeningMoves, seat).word(game / games_a_word, 0);
    // Skips the openings of the earlier games that share this word.
    for _ in 0..game % games_a_word {
        take_digit(&mut word, sequences(MOVES));
    }
    let later = Random::new(Stream::new(seed, Purpose::LaterMoves, seat), game);
    later.starting_with(word, MOVES, OPENING_ROUNDS)
}
