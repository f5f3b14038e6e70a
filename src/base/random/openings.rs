//! The random numbers that each player gets in a seed's games of Rock, Paper, Scissors, Spock,
//! Lizard. `docs/seeds.md` describes them. `moves` is the number of moves to choose from.
//!
//! One random 64-bit number, a *word*, is enough for a dozen moves, and most games need one or two
//! moves. So a player's first three moves of a game, its *opening*, come from a word that several
//! games share, which makes large simulations quick. Later moves come from unshared words.

use super::stream::{Purpose, Stream, digits_per_word, take_digit};
use super::{generator::Random, seed::Seed};

pub(crate) const OPENING_ROUNDS: u32 = 3;

/// Returns how many openings (a player's first three moves) are possible: 125, with five moves.
#[inline]
pub(crate) const fn sequences(moves: u32) -> u32 {
    moves.pow(OPENING_ROUNDS)
}

/// Returns for how many games one random 64-bit number can supply a player's first three moves.
/// With five moves to choose from, that is 4 games.
#[inline]
pub(crate) const fn games_a_word(moves: u32) -> u64 {
    (digits_per_word(moves) / OPENING_ROUNDS) as u64
}

/// Returns the random number generator of Player 1 or Player 2 in one game.
#[inline(always)]
pub(crate) fn generator_of<const MOVES: u32>(player: u64, game: u64, seed: Seed) -> Random {
    let (seat, games_a_word) = (player - 1, const { games_a_word(MOVES) });
    let mut word = Stream::new(seed, Purpose::OpeningMoves, seat).word(game / games_a_word, 0);
    // Several games take their first moves from this random number. Skip the earlier games' moves.
    for _ in 0..game % games_a_word {
        take_digit(&mut word, sequences(MOVES));
    }
    let later = Random::new(Stream::new(seed, Purpose::LaterMoves, seat), game);
    later.starting_with(word, MOVES, OPENING_ROUNDS)
}
