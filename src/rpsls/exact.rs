//! The exact chances of random play, and tests against them.

use super::{Move, Results, Tally};
use crate::{Result, Verdict};

pub(super) const MOVE_CHANCE: f64 = 1.0 / Move::ALL.len() as f64;
/// Whatever one player chooses, the other matches it with one move.
pub(super) const TIE_CHANCE: f64 = MOVE_CHANCE;
pub(super) const WIN_CHANCE: f64 = 0.5;
/// The mean of a geometric distribution.
pub(super) const MEAN_ROUNDS: f64 = 1.0 / (1.0 - TIE_CHANCE);

/// The same results, with the exact values beside them in every table and chart.
///
/// ```
/// # use parlor::prelude::*;
/// let compared = rpsls::with_exact(&rpsls::tally(1000, Seed::new(2026))?)?;
/// assert!(rpsls::plot_outcomes(&compared)?.to_string().contains("(expected 500)"));
/// # Ok::<(), parlor::Error>(())
/// ```
pub fn with_exact(results: &impl Results) -> Result<Tally> {
    let mut tally = results.to_tally()?;
    tally.shows_exact = true;
    Ok(tally)
}

/// Did Player 1 choose the five moves equally often? A chi-square test.
pub fn test_moves(results: &impl Results) -> Result<Verdict> {
    let tally = results.to_tally()?;
    let groups = Move::ALL.map(|choice| (tally.player1_chose(choice), MOVE_CHANCE));
    Ok(Verdict::test("Player 1's moves", &tally.stamp(), &groups))
}

/// Did the two players win equally often? A binomial test.
pub fn test_wins(results: &impl Results) -> Result<Verdict> {
    let tally = results.to_tally()?;
    let groups: Vec<_> = tally.wins().iter().map(|&wins| (wins, WIN_CHANCE)).collect();
    Ok(Verdict::test("the wins", &tally.stamp(), &groups))
}
