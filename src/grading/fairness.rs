//! Statistical checks that tell an unfair random choice from an unlucky one.

use std::fmt::Display;

use super::trial::{Trial, fail};
use crate::random::{generator::Random, seed::Seed};

/// A count fails the fairness test if it is more than this many standard deviations from its mean.
/// Fair code practically never strays so far, so it passes on every run, even without a fixed seed.
const MOST_DEVIATIONS: f64 = 6.5;

/// Fails if `seen` successes in `trials` are too far from what `chance` predicts. `what` begins the
/// failure's message, as in "it chose rock 25.0% of the time".
pub(crate) fn expect_share(what: &str, seen: u32, trials: u32, chance: f64) -> Result<(), String> {
    let (seen, trials) = (f64::from(seen), f64::from(trials));
    let deviation = (trials * chance * (1.0 - chance)).sqrt();
    if (seen - trials * chance).abs() > MOST_DEVIATIONS * deviation {
        let (share, fair) = (100.0 * seen / trials, 100.0 * chance);
        fail!("{what} {share:.1}% of the time, expected {fair:.1}%");
    }
    Ok(())
}

/// Fails if an outcome, or a pair of consecutive outcomes, is too common or too rare. Each draw is
/// an index into `outcomes`. `verb` begins the failure's message, as in "it chose".
pub(crate) fn expect_fair(
    verb: &str,
    outcomes: &[impl Display],
    draws: &[usize],
) -> Result<(), String> {
    let kinds = outcomes.len();
    let (mut singles, mut pairs) = (vec![0; kinds], vec![0; kinds * kinds]);
    for &[first, second] in draws.as_chunks().0 {
        singles[first] += 1;
        singles[second] += 1;
        pairs[first * kinds + second] += 1;
    }
    let (trials, chance) = (draws.len() as u32 / 2, 1.0 / kinds as f64);
    let (index, seen) = furthest_from_even(&singles);
    expect_share(&format!("{verb} {}", outcomes[index]), seen, 2 * trials, chance)?;
    let (index, seen) = furthest_from_even(&pairs);
    let (first, second) = (&outcomes[index / kinds], &outcomes[index % kinds]);
    expect_share(&format!("{verb} {first} and then {second}"), seen, trials, chance * chance)
}

/// Calls `draw` 2,000 times for each of `seeds` seeds. `call` is the same call as source code,
/// which a failure shows to the student.
pub(crate) fn draw_many(
    trial: &Trial,
    description: &str,
    call: &str,
    seeds: u64,
    draw: impl Fn(&mut Random) -> Result<usize, String>,
) -> Result<Vec<usize>, String> {
    let mut draws = Vec::new();
    for seed in 0..seeds {
        let code = format!(
            "{{ let mut rng = Seed::new({seed}).rng(); (0..2000).map(|_| {call})\
             .collect::<std::collections::BTreeSet<_>>() }}"
        );
        trial.case(description, code);
        let mut rng = Seed::new(seed).rng();
        for _ in 0..2000 {
            draws.push(draw(&mut rng)?);
        }
    }
    Ok(draws)
}

/// The index and the value of the count that lies furthest from the mean.
fn furthest_from_even(counts: &[u32]) -> (usize, u32) {
    let mean = counts.iter().sum::<u32>() / counts.len() as u32;
    let places = counts.iter().copied().enumerate();
    places.max_by_key(|(_, count)| count.abs_diff(mean)).unwrap_or_default()
}

/// Returns a remark for the check's report if `draw` gives different results for the same seed, and
/// otherwise "". The assignments allow ignoring the seed, so that is not a failure.
pub(crate) fn remark_if_unseeded<T: PartialEq>(draw: impl Fn(&mut Random) -> T) -> &'static str {
    let repeats = |number| draw(&mut Seed::new(number).rng()) == draw(&mut Seed::new(number).rng());
    if (0..50).all(repeats) {
        return "";
    }
    ", but a seed will not repeat its games: something other than `rng` decides, such as \
     `rand::random` or the order of a `HashSet`"
}
