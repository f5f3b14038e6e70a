//! Checks `place_catapults` and `set_up`. Any board that obeys the rules passes, however it was
//! drawn.

use std::collections::{BTreeMap, BTreeSet};

use crate::grading::fairness::remark_if_unseeded;
use crate::grading::trial::{Finding, Trial, fail};
use crate::random::{generator::Random, seed::Seed};
use crate::text::count;
use crate::trapdoors::game::{layout::Layout, setup::board::Jump};

type PlaceCatapults = fn(&mut Vec<u32>, u32, &mut Random) -> Vec<Jump>;
type SetUp = fn(Layout, &mut Random) -> Vec<Jump>;

/// How many boards of each size the check draws. With this many, a bug that affects one board in 50
/// goes unnoticed with a chance of only 2 in a billion.
const BOARDS: u64 = 1000;

/// The check fails as "not random" if, over all the boards drawn, the jumps start or end on fewer
/// different spaces than this. Truly random jumps use nearly all 98.
const FEWEST_SPACES_USED: usize = 30;

/// The check fails as "not random" if more than this percentage of the jumps have the same length.
/// With random destinations about 10% do. If each jump leads to the nearest free space, about 75%
/// do.
const MOST_PERCENT_OF_ONE_LENGTH: usize = 50;

pub(super) fn check_place_catapults(trial: &Trial, place_catapults: PlaceCatapults) -> Finding {
    let few = vec![2, 3, 5, 8, 9, 12, 14, 15];
    let most: Vec<u32> = (1..=97).filter(|space| space % 10 != 0).collect();
    let mut placed = Vec::new();
    let (few_in_words, few_in_code) = (&*format!("{few:?}"), &*format!("vec!{few:?}"));
    let most_in_code = "(1..=97).filter(|space| space % 10 != 0).collect()";
    for (spaces, catapults, in_words, in_code) in [
        (&few, 2, few_in_words, few_in_code),
        (&few, 0, few_in_words, few_in_code),
        (&most, 10, "1 to 97, but not 10, 20 and so on", most_in_code),
    ] {
        for board in 0..BOARDS {
            let code = format!(
                "{{ let mut free: Vec<u32> = {in_code}; let jumps = trapdoors::place_catapults(&mut \
                 free, {catapults}, &mut Seed::new({board}).rng()); println!(\"{{jumps:?}}\\nfree: \
                 {{free:?}}\"); }};"
            );
            let description =
                format!("{} on the free spaces {in_words}", count(catapults, "catapult"));
            trial.case(description, code);
            let mut free = spaces.clone();
            let jumps = place_catapults(&mut free, catapults, &mut Seed::new(board).rng());
            if let Some(Jump { from, to }) = jumps.iter().find(|jump| jump.to <= jump.from) {
                fail!("the catapult on {from} leads to {to}, which is not higher");
            }
            expect_rules(&jumps, 0, catapults)?;
            expect_only_free_spaces(&jumps, spaces, &free)?;
            placed.extend(jumps);
        }
    }
    trial.case("in 3,000 draws", "");
    expect_variety(&placed, "catapult")?;
    let remark = remark_if_unseeded(|rng| sorted(place_catapults(&mut most.clone(), 10, rng)));
    Ok(format!("3,000 draws obey the rules{remark}"))
}

/// Fails unless each catapult starts and ends on spaces in `before`, the free spaces before the
/// call, and its start is no longer in `after`, the free spaces after it.
fn expect_only_free_spaces(jumps: &[Jump], before: &[u32], after: &[u32]) -> Result<(), String> {
    for &jump in jumps {
        if let Some(space) = [jump.from, jump.to].iter().find(|space| !before.contains(space)) {
            fail!("{} uses space {space}, which was not free", describe(jump));
        }
        if after.contains(&jump.from) {
            fail!("{} is placed, but {} is still in `free`", describe(jump), jump.from);
        }
    }
    match after.iter().find(|space| !before.contains(space)) {
        Some(space) => fail!("it put {space} into `free`, but that space is taken"),
        None => Ok(()),
    }
}

pub(super) fn check_set_up(trial: &Trial, set_up: SetUp) -> Finding {
    let mut placed = Vec::new();
    let mut never_used: BTreeSet<u32> = (1..=98).collect();
    for (goal, trapdoors, catapults) in [(99, 10, 10), (20, 3, 1), (150, 2, 7), (20, 0, 0)] {
        let layout = Layout::new().goal(goal).trapdoors(trapdoors).catapults(catapults);
        for board in 0..BOARDS {
            let code = format!(
                "trapdoors::set_up(Layout::new().goal({goal}).trapdoors({trapdoors})\
                 .catapults({catapults}), &mut Seed::new({board}).rng())"
            );
            trial.case(layout.describe(), code);
            let jumps = set_up(layout, &mut Seed::new(board).rng());
            for &jump in &jumps {
                if !(1..goal).contains(&jump.from) {
                    fail!("{} must lie on a space from 1 to {}", describe(jump), goal - 1);
                }
                if jump.to >= goal {
                    fail!("{} must lead to {} at most", describe(jump), goal - 1);
                }
                if goal == 99 {
                    never_used.remove(&jump.from);
                    never_used.remove(&jump.to);
                }
            }
            expect_rules(&jumps, trapdoors, catapults)?;
            placed.extend(jumps);
        }
    }
    trial.case("on 4,000 boards", "");
    expect_variety(&placed, "trapdoor")?;
    expect_variety(&placed, "catapult")?;
    trial.case("on 1,000 boards with the goal 99", "");
    if let Some(space) = never_used.last() {
        fail!("no jump lies on or leads to space {space}, but all of 1 to 98 are free");
    }
    let remark = remark_if_unseeded(|rng| sorted(set_up(Layout::new(), rng)));
    Ok(format!("4,000 boards of four sizes obey the rules{remark}"))
}

/// Fails unless there are just these many jumps, none of which lies on or leads onto another.
pub(super) fn expect_rules(jumps: &[Jump], trapdoors: u32, catapults: u32) -> Result<(), String> {
    if let Some(jump) = jumps.iter().find(|jump| jump.from == jump.to) {
        fail!("the jump on {} leads to its own space", jump.from);
    }
    for (kind, expected) in [("trapdoor", trapdoors), ("catapult", catapults)] {
        let got = jumps.iter().filter(|jump| jump.kind() == kind).count();
        if got != expected as usize {
            fail!("expected {}, got {got}", count(expected, kind));
        }
    }
    for (index, &jump) in jumps.iter().enumerate() {
        if let Some(&other) = jumps[..index].iter().find(|other| other.from == jump.from) {
            fail!("{} lies on the same space as {}", describe(jump), describe(other));
        }
        if let Some(&other) = jumps.iter().find(|other| other.from == jump.to) {
            fail!("{} leads onto {}, which no jump may do", describe(jump), describe(other));
        }
    }
    Ok(())
}

fn expect_variety(jumps: &[Jump], kind: &str) -> Result<(), String> {
    let of_kind = || jumps.iter().filter(|jump| jump.kind() == kind);
    let lie_on: BTreeSet<_> = of_kind().map(|jump| jump.from).collect();
    let lead_to: BTreeSet<_> = of_kind().map(|jump| jump.to).collect();
    for (verb, spaces) in [("lie on", lie_on), ("lead to", lead_to)] {
        if spaces.len() < FEWEST_SPACES_USED {
            let spaces = count(spaces.len() as u64, "space");
            fail!("all the {kind}s {verb} only {spaces}, but they are drawn at random");
        }
    }
    let mut by_length: BTreeMap<u32, Vec<Jump>> = BTreeMap::new();
    for &jump in of_kind() {
        by_length.entry(jump.from.abs_diff(jump.to)).or_default().push(jump);
    }
    let all = of_kind().count();
    for (length, alike) in by_length {
        let percent = 100 * alike.len() / all;
        if percent > MOST_PERCENT_OF_ONE_LENGTH {
            fail!(
                "{percent}% of the {kind}s lead {} away, like {}, but where they lead is drawn at \
                 random",
                count(length, "space"),
                describe(alike[0])
            );
        }
    }
    Ok(())
}

/// Sorts the jumps, so that two lists that describe the same board compare as equal.
fn sorted(mut jumps: Vec<Jump>) -> Vec<Jump> {
    jumps.sort();
    jumps
}

fn describe(jump: Jump) -> String {
    format!("the {} from {} to {}", jump.kind(), jump.from, jump.to)
}
