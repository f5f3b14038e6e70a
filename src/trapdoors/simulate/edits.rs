//! What an edit in `game/` means for the look-up tables and for the exact values.

use std::sync::LazyLock;

use crate::batch::fingerprint::GameCode;
use crate::stats::assumption::Assumption;
use crate::trapdoors::check::parts::fails;

const CODE: GameCode = GameCode {
    files: &[
        include_str!("../game/finishes.rs"),
        include_str!("../game/one_game.rs"),
        include_str!("../game/rules.rs"),
        include_str!("../game/setup/board.rs"),
        include_str!("../../base/random/generator.rs"),
        include_str!("../../base/random/stream.rs"),
    ],
    entry_point: "play_seeded",
    tabulated: &["take_turn", "take_turn_with_finish", "Board"],
    our_fingerprint: 0x51b32bd8092e1c02,
};

static IS_OURS: LazyLock<bool> = LazyLock::new(|| CODE.is_ours());

/// Whether tables that are filled in from `take_turn` play the same games as the code in `game/`.
pub(super) fn allows_tables() -> bool {
    static ALLOWS: LazyLock<bool> = LazyLock::new(|| *IS_OURS && CODE.can_be_tabulated());
    *ALLOWS
}

/// What the exact values assume. They are worked out from the board and `take_turn`, so they follow
/// any edit to those.
pub(crate) fn assumption() -> Assumption {
    static WARNING: LazyLock<Option<String>> = LazyLock::new(|| {
        if *IS_OURS { None } else { Assumption::warning_for(&["roll_die", "play_game"], fails) }
    });
    Assumption { words: "a fair die in a plain race to the goal", warning: WARNING.as_deref() }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_fingerprint_is_that_of_our_code() {
        super::CODE.assert_is_ours(file!());
    }
}
