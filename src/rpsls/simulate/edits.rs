//! Detects a student's edits to `game/`. An edit turns off the tables of precomputed results that
//! speed up simulation, and may make the calculated probabilities wrong.

use std::sync::LazyLock;

use super::exact::pairs;
use crate::batch::{chance::find_chance, fingerprint::fingerprint};
use crate::error::{Result, refuse};
use crate::rpsls::check::parts::fails;
use crate::rpsls::game::moves::Move;
use crate::rpsls::game::rules::{Outcome, winner};
use crate::stats::assumption::Assumption;

const FILES: &[&str] = &[
    include_str!("../game/mod.rs"),
    include_str!("../game/moves.rs"),
    include_str!("../game/one_game.rs"),
    include_str!("../game/play.rs"),
    include_str!("../game/rules.rs"),
];
const OUR_FINGERPRINT: u64 = 0xb7c16db7c06e8635;

/// Whether the code in `game/` and `random/` is unedited. Only then may a simulation use
/// precomputed results, which would ignore a student's edits.
pub(super) fn is_ours() -> bool {
    static IS_OURS: LazyLock<bool> = LazyLock::new(|| fingerprint(FILES) == OUR_FINGERPRINT);
    *IS_OURS
}

/// Returns the assumption that is printed beside exact probabilities, with a warning if an edit
/// breaks it. Edits to `Move` or `winner` do not, since the probabilities are computed from those.
pub(crate) fn assumption() -> Assumption {
    static WARNING: LazyLock<Option<String>> = LazyLock::new(|| {
        if is_ours() { None } else { Assumption::warning_for(&["random_move", "self_play"], fails) }
    });
    Assumption {
        words: "fair random moves and no other chance, played to the first win",
        warning: WARNING.as_deref(),
    }
}

/// Returns an error if `winner` was edited to give varying results for the same two moves. Games
/// are stored as moves only, and `winner` is called again to count or print them, so it must not
/// vary.
pub(crate) fn refuse_chance() -> Result<()> {
    type Pair = (Move, Move);
    static CHANCE: LazyLock<Option<(Pair, [Outcome; 2])>> =
        LazyLock::new(|| find_chance(&pairs(), 2000, |(first, second)| winner(first, second)));
    if !is_ours()
        && let Some(((first, second), [one, other])) = *CHANCE
    {
        refuse!(
            "`winner` involves chance: for {first} against {second} it returned \"{one}\", and \
             later \"{other}\". Games are counted from their moves, so the same moves must always \
             have the same outcome. Put the chance into `random_move` or `self_play`."
        );
    }
    Ok(())
}

/// Whether `self_play` fails its check, so that a game may not end at its first win.
pub(crate) fn self_play_fails() -> bool {
    static FAILS: LazyLock<bool> = LazyLock::new(|| !is_ours() && fails("self_play"));
    *FAILS
}

/// Whether an edited `winner` treats Player 1 and Player 2 differently for some pair of moves.
pub(crate) fn favours_a_seat() -> bool {
    let is_fair = |one, other| {
        matches!((winner(one, other).code(), winner(other, one).code()), (0, 0) | (1, 2) | (2, 1))
    };
    pairs().into_iter().any(|(one, other)| !is_fair(one, other))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_fingerprint_is_that_of_our_code() {
        crate::batch::fingerprint::assert_is_ours("rpsls", super::FILES, super::OUR_FINGERPRINT);
    }
}
