//! What an edit in `game/` means for the look-up tables and for the exact values.

use std::sync::LazyLock;

use crate::batch::fingerprint::GameCode;
use crate::rpsls::check::parts::fails;
use crate::rpsls::game::{moves::Move, rules::winner};
use crate::stats::assumption::Assumption;

const CODE: GameCode = GameCode {
    files: &[
        include_str!("../game/one_game.rs"),
        include_str!("../game/rules.rs"),
        include_str!("../../base/random/generator.rs"),
        include_str!("../../base/random/openings.rs"),
        include_str!("../../base/random/stream.rs"),
    ],
    entry_point: "rounds_of",
    tabulated: &["winner"],
    our_fingerprint: 0x03161820aa061c46,
};

static IS_OURS: LazyLock<bool> = LazyLock::new(|| CODE.is_ours());

/// Whether tables that are filled in from `winner` play the same games as the code in `game/`.
pub(super) fn allows_tables() -> bool {
    static ALLOWS: LazyLock<bool> = LazyLock::new(|| *IS_OURS && CODE.can_be_tabulated());
    *ALLOWS
}

/// What the exact values assume. They are worked out from the moves and `winner`, so they follow
/// any edit to those.
pub(crate) fn assumption() -> Assumption {
    static WARNING: LazyLock<Option<String>> = LazyLock::new(|| {
        if *IS_OURS { None } else { Assumption::warning_for(&["random_move", "self_play"], fails) }
    });
    Assumption { words: "fair random moves, played to the first win", warning: WARNING.as_deref() }
}

/// Whether `self_play` fails its check, so that a game may not end at its first win.
pub(crate) fn self_play_fails() -> bool {
    static FAILS: LazyLock<bool> = LazyLock::new(|| !*IS_OURS && fails("self_play"));
    *FAILS
}

/// Whether `winner` can decide two moves differently when the players change seats.
pub(crate) fn favours_a_seat() -> bool {
    let is_fair = |one, other| {
        matches!((winner(one, other).code(), winner(other, one).code()), (0, 0) | (1, 2) | (2, 1))
    };
    Move::ALL.iter().any(|&one| Move::ALL.iter().any(|&other| !is_fair(one, other)))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_fingerprint_is_that_of_our_code() {
        super::CODE.assert_is_ours(file!());
    }
}
