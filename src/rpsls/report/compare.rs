//! Compares simulated games with the exact probabilities.

use crate::error::{Result, refuse};
use crate::rpsls::game::moves::Move;
use crate::rpsls::simulate::edits::{assumption, refuse_chance};
use crate::rpsls::simulate::exact::{MOVE_CHANCE, win_chance};
use crate::rpsls::simulate::tally::{Results, Tally};
use crate::show::verdict::Verdict;

/// Returns a tally of the results whose tables and charts show the exact values beside the
/// simulated.
///
/// Returns an error if the rows hold a game twice, or come from a match with only three moves.
pub fn with_exact(results: &impl Results) -> Result<Tally> {
    refuse_chance()?;
    let mut tally = results.to_tally()?;
    if tally.lacks_moves {
        refuse!(
            "The exact values are for all {} moves, but these games come from a three-move match.",
            Move::ALL.len()
        );
    }
    tally.coverage.refuse_repeats()?;
    tally.shows_exact = true;
    Ok(tally)
}

/// Did Player 1 choose the moves equally often? A chi-square test.
pub fn test_moves(results: &impl Results) -> Result<Verdict> {
    let tally = with_exact(results)?;
    let groups = Move::ALL.map(|choice| (tally.player1_chose(choice), MOVE_CHANCE));
    Ok(Verdict::test("Player 1's moves", &tally.caption(), &groups, assumption()))
}

/// Did the two players win equally often? A binomial test.
pub fn test_wins(results: &impl Results) -> Result<Verdict> {
    let tally = with_exact(results)?;
    let groups = [(tally.wins()[0], win_chance(1)), (tally.wins()[1], win_chance(2))];
    Ok(Verdict::test("the wins", &tally.caption(), &groups, assumption()))
}
