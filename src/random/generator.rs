//! The generator that the games, and users' own code, draw from.

use std::convert::Infallible;

use super::seed::Seed;
use super::stream::{Purpose, Stream, WAYS_A_WORD, take_digit};

/// The `ways` of a word that gives no more digits.
const SPENT: u64 = WAYS_A_WORD + 1;

/// A generator of random numbers that a seed fixes. It has all of rand's methods too.
///
/// ```
/// # use parlor::prelude::*;
/// let mut rng = Seed::new(2026).rng();
/// let roll = rng.random_range(1..=6);
/// let choice = rng.pick(&Move::ALL);
/// ```
#[derive(Clone, Debug)]
pub struct Random {
    stream: Stream,
    game: u64,
    words_used: u64,
    /// Small numbers are digits of this word, for as long as they are asked for in one base.
    word: u64,
    base: u32,
    /// The ways in which the digits taken from it could have fallen.
    ways: u64,
    shares_words: bool,
}

impl Seed {
    /// A generator for code of your own. Each call starts the same numbers again, so keep it.
    pub fn rng(self) -> Random {
        Random::new(Stream::new(self, Purpose::Own, 0), 0)
    }
}

impl Random {
    /// One game's way through a stream.
    #[inline]
    pub(crate) fn new(stream: Stream, game: u64) -> Self {
        Self { stream, game, words_used: 0, word: 0, base: 1, ways: SPENT, shares_words: true }
    }

    /// Gives these digits of `word` before any of its own.
    #[inline]
    pub(crate) fn starting_with(self, word: u64, base: u32, digits: u32) -> Self {
        Self { word, base, ways: WAYS_A_WORD / u64::from(base.pow(digits)), ..self }
    }

    /// Takes every number from a word of its own.
    pub(crate) fn one_word_each(self) -> Self {
        Self { shares_words: false, ..self }
    }

    /// A number from 0 to `count - 1`, each equally likely. Panics if `count` is 0.
    #[inline]
    pub fn below(&mut self, count: u32) -> u32 {
        self.ways = self.ways.wrapping_mul(count.into()); // 2³² + 1 at most, times 2³² - 1
        if self.ways > WAYS_A_WORD || self.base != count {
            assert!(count > 0, "there is nothing to choose from");
            self.word = self.next_word();
            self.base = count;
            self.ways = if self.shares_words { count.into() } else { SPENT };
        }
        take_digit(&mut self.word, count)
    }

    /// One of the choices, each equally likely. Panics if there are none.
    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize].clone()
    }

    #[inline]
    fn next_word(&mut self) -> u64 {
        self.words_used += 1;
        self.stream.word(self.game, self.words_used - 1)
    }
}

impl rand::TryRng for Random {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok((self.next_word() >> 32) as u32)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(self.next_word())
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        rand::rand_core::utils::fill_bytes_via_next_word(bytes, || self.try_next_u64())
    }
}
