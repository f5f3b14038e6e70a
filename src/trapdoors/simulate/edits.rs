//! Detects a student's edits to `game/`. An edit turns off the tables of precomputed results that
//! speed up simulation, and may make the calculated probabilities wrong.

use std::sync::LazyLock;

use crate::batch::{chance::find_chance, fingerprint::fingerprint};
use crate::error::{Result, refuse};
use crate::stats::assumption::Assumption;
use crate::trapdoors::check::parts::ASSIGNMENT;
use crate::trapdoors::game::setup::{checked::Setup, markov::MarkovChain};

const FILES: &[&str] = &[
    include_str!("../game/finishes.rs"),
    include_str!("../game/layout.rs"),
    include_str!("../game/mod.rs"),
    include_str!("../game/one_game.rs"),
    include_str!("../game/play.rs"),
    include_str!("../game/rules.rs"),
    include_str!("../game/setup/board.rs"),
    include_str!("../game/setup/board_options.rs"),
    include_str!("../game/setup/checked.rs"),
    include_str!("../game/setup/markov.rs"),
    include_str!("../game/setup/mod.rs"),
];
const OUR_FINGERPRINT: u64 = 0xe2ec05a49d9328cf;

/// Whether the code in `game/` and `random/` is unedited. Only then may a simulation use
/// precomputed results, which would ignore a student's edits.
pub(super) fn is_ours() -> bool {
    static IS_OURS: LazyLock<bool> = LazyLock::new(|| fingerprint(FILES) == OUR_FINGERPRINT);
    *IS_OURS
}

/// Returns the assumption that is printed beside exact probabilities, with a warning if an edit
/// breaks it. Edits to the board or `take_turn` do not, since the probabilities are computed from
/// those.
pub(crate) fn assumption() -> Assumption {
    static WARNING: LazyLock<Option<String>> = LazyLock::new(|| {
        let fails = |part: &str| ASSIGNMENT.fails(part);
        if is_ours() { None } else { Assumption::warning_for(&["roll_die", "play_game"], fails) }
    });
    Assumption {
        words: "a fair die and no other chance, in a plain race to the goal",
        warning: WARNING.as_deref(),
    }
}

/// Returns an error if `take_turn` was edited to be random, so that the same roll from the same
/// space can end differently. To find out, it calls `take_turn` about `calls` times.
pub(super) fn refuse_chance(setup: &Setup, calls: usize) -> Result<()> {
    if is_ours() {
        return Ok(());
    }
    let mut cases = Vec::new();
    for from in MarkovChain::new(setup.board(), setup.rules()).spaces {
        cases.extend((1..=setup.die()).map(|roll| (from, roll)));
    }
    let end_of_turn = |(from, roll)| setup.step(from, roll).to;
    let times = calls.div_ceil(cases.len());
    if let Some(((from, roll), [one, other])) = find_chance(&cases, times, end_of_turn) {
        refuse!(
            "There is no exact answer, because `take_turn` involves chance: a roll of {roll} from \
             space {from} ended on {one}, and later on {other}. The games can still be simulated."
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::{FILES, OUR_FINGERPRINT};

    #[test]
    fn the_fingerprint_is_that_of_our_code() {
        crate::batch::fingerprint::assert_is_ours("trapdoors", FILES, OUR_FINGERPRINT);
    }
}
