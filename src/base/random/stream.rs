//! How a seed becomes moves, rolls and boards. Every saved seed depends on this file's arithmetic:
//! `docs/seeds.md` describes it and `tests/library/seeds.rs` pins it.

use super::seed::Seed;
use crate::error::{Result, refuse};
use crate::text::commas;

/// The SplitMix64 generator adds this constant to its state for each number that it produces. So
/// adding a multiple of the constant skips ahead in the sequence.
const GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// How many numbers of the random sequence are set aside for each game. The count is odd, since an
/// even stride through SplitMix64's sequence is less random. It is small enough that `MAX_GAMES`
/// games fit before the sequence repeats.
const WORDS_PER_GAME: u64 = 16_777_259;

/// The most games in a tally or a CSV file, and the highest game number.
pub(crate) const MAX_GAMES: u64 = 1_000_000_000_000;

pub(crate) fn check_game_number(game: u64) -> Result<()> {
    if !(1..=MAX_GAMES).contains(&game) {
        refuse!("Games are numbered from 1 to {}: there is no game {game}.", commas(MAX_GAMES));
    }
    Ok(())
}

/// What a sequence of random numbers is used for, such as building a board or rolling a die. Each
/// use and each player has a separate sequence, so adding a use changes no existing game.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Board = 1,
    Rolls = 2,
    OpeningMoves = 3,
    LaterMoves = 4,
    /// The random numbers that a user's own code gets from `Seed::rng`.
    Own = 5,
    Players = 6,
}

/// The sequence of random 64-bit numbers that a seed gives one player for one use, such as dice.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stream {
    start: u64,
}

impl Stream {
    /// Starts one player's sequence of random numbers. `purpose` says what they are for, such as
    /// rolling a die. The first player's `seat` is 0.
    #[inline]
    pub(crate) fn new(seed: Seed, purpose: Purpose, seat: u64) -> Self {
        let label = ((purpose as u64) << 32) ^ seat;
        Self { start: first_word(first_word(seed.number()) ^ label) }
    }

    /// Returns a game's `index`th random 64-bit number, without computing the ones before it.
    #[inline]
    pub(crate) fn word(self, game: u64, index: u64) -> u64 {
        // The offset is split in two, so that a loop over games need compute `to_word`, which is
        // equal for all games, only once.
        let to_game = game.wrapping_mul(WORDS_PER_GAME.wrapping_mul(GAMMA));
        let to_word = self.start.wrapping_add(index.wrapping_mul(GAMMA));
        first_word(to_game.wrapping_add(to_word))
    }
}

/// Returns the first number that the SplitMix64 generator produces from `state`. The crate
/// `rand_xoshiro` gives the same number, but its constructor is not inlined, and calling it for
/// every number slows large simulations by a tenth.
#[inline]
fn first_word(state: u64) -> u64 {
    let word = state.wrapping_add(GAMMA);
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

/// Reads the random number `word` as a fraction between 0 and 1, and removes and returns that
/// fraction's first digit in `base`. One digit in base 6³ equals three digits in base 6, so a
/// simulation can take three rolls of a die at once.
#[inline]
pub(crate) fn take_digit(word: &mut u64, base: u32) -> u32 {
    let product = u128::from(*word) * u128::from(base);
    *word = product as u64;
    (product >> 64) as u32
}

/// Several small random choices, such as rolls of a die, are taken from one random 64-bit number.
/// Together they may have at most this many possible outcomes (two dice have 36). Half of the 64
/// bits then stay unused, which keeps the choices' bias under 2⁻³².
pub(crate) const WAYS_A_WORD: u64 = 1 << 32;

/// Returns how many choices among `base` options one random 64-bit number can supply: 12 rolls of a
/// six-sided die, for example.
pub(crate) const fn digits_per_word(base: u32) -> u32 {
    if base < 2 { 32 } else { WAYS_A_WORD.ilog(base as u64) }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_xoshiro::SplitMix64;

    use super::*;

    #[test]
    fn skipping_ahead_matches_the_generator_run_step_by_step() {
        let stream = Stream::new(Seed::new(7), Purpose::Rolls, 1);
        let mut generator = SplitMix64::seed_from_u64(stream.start);
        for index in 0..WORDS_PER_GAME {
            assert_eq!(stream.word(0, index), generator.next_u64());
        }
        assert_eq!(stream.word(1, 0), generator.next_u64());
    }

    #[test]
    fn the_last_game_ends_within_the_period() {
        assert!(WORDS_PER_GAME.checked_mul(MAX_GAMES + 1).is_some());
    }

    #[test]
    fn a_word_gives_at_most_32_bits_of_digits() {
        assert_eq!([1, 2, 5, 6, 100].map(digits_per_word), [32, 32, 13, 12, 4]);
    }
}
