//! The random number generator that the games and users' own code use.
//!
//! The generator produces random 64-bit numbers, called *words*. A roll of a die needs under 3
//! bits, so `below` gets a dozen rolls out of one word: it reads the word as a fraction between 0
//! and 1, and takes that fraction's digits in base 6.

use std::convert::Infallible;

use super::seed::Seed;
use super::stream::{Purpose, Stream, WAYS_A_WORD, take_digit};
use crate::base::hook;

/// A value for `Random::outcomes` that marks the current random 64-bit number as used up, so that
/// the next random choice draws a new one.
const SPENT: u64 = WAYS_A_WORD + 1;

/// A generator of random numbers that a seed fixes. It has all of rand's methods too.
///
/// ```
/// # use parlor::prelude::*;
/// let mut rng = Seed::new(2026).rng();
/// let roll = rng.random_range(1..=6);
/// let side = rng.pick(&["heads", "tails"]);
/// ```
#[derive(Clone, Debug)]
pub struct Random {
    stream: Stream,
    game: u64,
    words_used: u64,
    /// The limit on how many random 64-bit numbers may be drawn. It stops an endless loop while a
    /// student's function is being checked, and is `u64::MAX` at other times.
    most_words: u64,
    /// What is left of the current random 64-bit number. Several small choices, such as rolls of a
    /// die, are taken from one such number.
    word: u64,
    /// How many options the last random choice had: 6 for a die. A choice with a different number
    /// of options draws a new random 64-bit number.
    base: u32,
    /// How many outcomes the choices taken from the current random 64-bit number have together: 36
    /// after two dice. Past `WAYS_A_WORD` they would be biased, so a new number is drawn.
    outcomes: u64,
    /// Whether several small choices, such as dice rolls, may share one random 64-bit number.
    shares_words: bool,
}

impl Seed {
    /// Returns a random number generator for your own code. Keep it in a variable, because each
    /// call of `rng` starts the same sequence again.
    pub fn rng(self) -> Random {
        let most_words = hook::budget_of_words().unwrap_or(u64::MAX);
        Random { most_words, ..Random::new(Stream::new(self, Purpose::Own, 0), 0) }
    }
}

impl Random {
    /// Makes the random number generator for one game. `stream` is a long sequence of random
    /// numbers, in which each game number has its own section.
    #[inline]
    pub(crate) fn new(stream: Stream, game: u64) -> Self {
        Self {
            stream,
            game,
            words_used: 0,
            most_words: u64::MAX,
            word: 0,
            base: 1,
            outcomes: SPENT,
            shares_words: true,
        }
    }

    /// Makes the next `digits` random choices, each among `base` options, come from the random bits
    /// in `word` instead of from newly drawn bits.
    #[inline]
    pub(crate) fn starting_with(self, word: u64, base: u32, digits: u32) -> Self {
        Self { word, base, outcomes: WAYS_A_WORD / u64::from(base.pow(digits)), ..self }
    }

    /// Makes each random choice draw its own 64-bit number, instead of several sharing one.
    pub(crate) fn one_word_each(self) -> Self {
        Self { shares_words: false, ..self }
    }

    /// Limits the generator to `words` random 64-bit numbers. Drawing more stops the student's
    /// function that is being checked, since it is probably in an endless loop.
    pub(crate) fn limited_to(self, words: u64) -> Self {
        Self { most_words: words + 1, ..self }
    }

    pub(crate) fn words_used(&self) -> u64 {
        self.words_used
    }

    /// A number from 0 to `count - 1`, each equally likely. Panics if `count` is 0.
    #[inline]
    #[track_caller]
    pub fn below(&mut self, count: u32) -> u32 {
        // This multiplication never overflows, as its factors are at most 2³² + 1 and 2³² - 1.
        // `wrapping_mul` only saves the time of an overflow check.
        self.outcomes = self.outcomes.wrapping_mul(count.into());
        if self.outcomes > WAYS_A_WORD || self.base != count {
            assert!(count > 0, "there is nothing to choose from");
            self.word = self.next_word();
            self.base = count;
            self.outcomes = if self.shares_words { count.into() } else { SPENT };
        }
        take_digit(&mut self.word, count)
    }

    /// One of the choices, each equally likely. Panics if there are none.
    #[track_caller]
    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize].clone()
    }

    #[inline]
    fn next_word(&mut self) -> u64 {
        self.words_used += 1;
        if self.words_used == self.most_words {
            hook::stop_drawing();
        }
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
