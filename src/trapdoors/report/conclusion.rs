//! Writes the conclusion that answers the question at the top of the assignment's notebook.

use super::compare::with_exact;
use crate::error::Result;
use crate::show::conclusion::{Conclusion, Gap};
use crate::stats::bins::quantile;
use crate::text::{decimal, percent};
use crate::trapdoors::simulate::tally::{Results, Tally};
use crate::trapdoors::simulate::{edits::assumption, exact::Exact};

/// Says how long a game takes, and whether it pays to go first. Returns an error for any results
/// that [`with_exact`] rejects.
pub fn conclusion(results: &impl Results, exact: &Exact) -> Result<Conclusion> {
    Ok(conclude(&with_exact(results, exact)?, exact))
}

fn conclude(tally: &Tally, exact: &Exact) -> Conclusion {
    let mut text = format!(
        "From {}:\nA game takes {} turns on average, and the middle half of the games took from {} \
         to {}.",
        tally.caption(),
        decimal(tally.mean_turns(), 1),
        quantile(&tally.lengths, 0.25),
        quantile(&tally.lengths, 0.75),
    );
    if tally.wins().len() > 1 {
        text += &format!("\n{}", going_first(tally, exact));
    }
    Conclusion(text)
}

fn going_first(tally: &Tally, exact: &Exact) -> String {
    let chance = percent(exact.win_probability()[0]);
    let even_share = percent(1.0 / tally.wins().len() as f64);
    let won = percent(tally.wins()[0] as f64 / tally.games() as f64);
    let evidence = match Gap::between(tally.wins()) {
        Gap::TooFewToTell => "but they are too few to test".into(),
        Gap::WithinLuck(how_often) => format!("which by itself could be luck: {how_often}"),
        Gap::Unusual(how_often) => format!("and {how_often}"),
    };
    // Going first always pays, because Player 1 wins whenever the players need equally many rolls.
    assumption().warn_after(format!(
        "It pays to go first: Player 1's chance is {chance} against an even share of {even_share} \
         (exact for {}). Player 1 won {won} of these games, {evidence}.",
        exact.assumes()
    ))
}
