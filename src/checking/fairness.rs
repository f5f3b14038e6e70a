//! Telling an unfair draw from an unlucky one.

use super::trial::fail;
use crate::random::{generator::Random, seed::Seed};

/// Fair draws stray this many standard deviations so seldom that even code that ignores its seed
/// gets the same verdict on every run.
const MOST_DEVIATIONS: f64 = 6.5;

/// Fails unless something that has this chance could well happen `seen` times in `trials`. `what`
/// completes "… 20.0% of the time".
pub(crate) fn expect_share(what: &str, seen: u32, trials: u32, chance: f64) -> Result<(), String> {
    let (seen, trials) = (f64::from(seen), f64::from(trials));
    let deviation = (trials * chance * (1.0 - chance)).sqrt();
    if (seen - trials * chance).abs() > MOST_DEVIATIONS * deviation {
        let (share, fair) = (100.0 * seen / trials, 100.0 * chance);
        fail!("{what} {share:.1}% of the time, expected {fair:.1}%");
    }
    Ok(())
}

/// Counts of pairs of draws, each of which should be any of some outcomes with the same chance.
pub(crate) struct Pairs {
    outcomes: usize,
    counts: Vec<u32>,
}

impl Pairs {
    pub(crate) fn new(outcomes: usize) -> Self {
        Self { outcomes, counts: vec![0; outcomes * outcomes] }
    }

    /// Outcomes are counted from 0.
    pub(crate) fn count(&mut self, first: usize, second: usize) {
        self.counts[first * self.outcomes + second] += 1;
    }

    /// Fails if an outcome is too common or too rare, or else if a pair is. The two functions put
    /// those into words for [`expect_share`].
    pub(crate) fn expect_fair(
        &self,
        one: impl Fn(usize) -> String,
        pair: impl Fn(usize, usize) -> String,
    ) -> Result<(), String> {
        let (pairs, chance): (u32, _) = (self.counts.iter().sum(), 1.0 / self.outcomes as f64);
        let mut singles = vec![0; self.outcomes];
        for (index, count) in self.counts.iter().enumerate() {
            singles[index / self.outcomes] += count;
            singles[index % self.outcomes] += count;
        }
        let (outcome, seen) = furthest_from_even(&singles);
        expect_share(&one(outcome), seen, 2 * pairs, chance)?;
        let (index, seen) = furthest_from_even(&self.counts);
        let words = pair(index / self.outcomes, index % self.outcomes);
        expect_share(&words, seen, pairs, chance * chance)
    }
}

/// The place and the value of the count that lies furthest from the mean.
fn furthest_from_even(counts: &[u32]) -> (usize, u32) {
    let mean = counts.iter().sum::<u32>() / counts.len() as u32;
    let places = counts.iter().copied().enumerate();
    places.max_by_key(|(_, count)| count.abs_diff(mean)).unwrap_or_default()
}

/// A remark for a part that returns different results for one seed. The assignments allow that, so
/// it is no failure.
pub(crate) fn remark_if_unseeded<T: PartialEq>(draw: impl Fn(&mut Random) -> T) -> &'static str {
    let repeats = |number| draw(&mut Seed::new(number).rng()) == draw(&mut Seed::new(number).rng());
    if (0..50).all(repeats) {
        return "";
    }
    ", but a seed will not repeat its games: something other than `rng` decides, such as \
     `rand::random` or the order of a `HashSet`"
}
