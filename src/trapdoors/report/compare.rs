//! Compares simulated games with the exact probabilities.

use crate::error::{Result, refuse};
use crate::show::verdict::{MIN_EXPECTED, Verdict};
use crate::stats::bins::Bin;
use crate::text::count;
use crate::trapdoors::simulate::edits::assumption;
use crate::trapdoors::simulate::exact::Exact;
use crate::trapdoors::simulate::tally::{Results, Tally};

const MAX_GROUPS: f64 = 20.0;

/// Returns a tally of the results whose tables and charts show the exact values beside the
/// simulated.
///
/// Returns an error if the games were played on another board or under other rules than `exact` is
/// for, or if the rows hold a game twice. A `DataFrame` from `simulate` is checked by replaying up
/// to 10,000 of its rows. One that your own code made is not replayed.
pub fn with_exact(results: &impl Results, exact: &Exact) -> Result<Tally> {
    let mut tally = results.to_tally()?;
    let (played, solved) = (tally.wins().len(), exact.win_probability().len());
    if played != solved {
        let played = count(played as u64, "player");
        refuse!("The games had {played}, but the exact answer is for {solved}.");
    }
    tally.origin.confirm(&exact.setup)?;
    tally.exact = Some(exact.clone());
    Ok(tally)
}

/// Do the games' lengths follow the exact distribution? A chi-square test on up to 20 ranges of
/// about equal chance.
pub fn test_lengths(results: &impl Results, exact: &Exact) -> Result<Verdict> {
    judge_lengths(&with_exact(results, exact)?, exact)
}

fn judge_lengths(tally: &Tally, exact: &Exact) -> Result<Verdict> {
    let least_chance = (MIN_EXPECTED / tally.games() as f64).max(1.0 / MAX_GROUPS);
    let impossibly_short = Bin { first: 0, last: Some(exact.min_turns() - 1) };
    let mut bins = vec![impossibly_short];
    let mut first = exact.min_turns();
    for last in exact.min_turns()..=exact.quantile(1.0 - least_chance) {
        let bin = Bin { first, last: Some(last) };
        if exact.chance_in(bin) >= least_chance && 1.0 - exact.chance_within(last) >= least_chance {
            bins.push(bin);
            first = last + 1;
        }
    }
    if bins.len() == 1 {
        // There are too few games to fill even two ranges of lengths. Any split will do, since the
        // chi-square test will only report that there are too few games.
        bins.push(Bin { first, last: Some(exact.mode_turns()) });
        first = exact.mode_turns() + 1;
    }
    bins.push(Bin { first, last: None });
    let groups: Vec<_> =
        bins.into_iter().map(|bin| (bin.count(&tally.lengths), exact.chance_in(bin))).collect();
    Ok(Verdict::test("the lengths", &tally.caption(), &groups, assumption()))
}

/// Does each seat win as often as it should? A binomial test, or chi-square for more than two.
pub fn test_wins(results: &impl Results, exact: &Exact) -> Result<Verdict> {
    let tally = with_exact(results, exact)?;
    let groups: Vec<_> =
        tally.wins().iter().copied().zip(exact.win_probability().to_vec()).collect();
    Ok(Verdict::test("the wins", &tally.caption(), &groups, assumption()))
}
