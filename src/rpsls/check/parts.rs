//! The graded parts, in an order in which they can be written.

use super::play_game::check_play_game;
use super::rounds::{check_fair_moves, check_random_move, check_winner, check_winner_code};
use super::self_play::check_self_play;
use crate::grading::part::{Part, part};
use crate::grading::{assignment::Assignment, checklist::Checklist};
use crate::rpsls::game::{one_game, play, rules};

/// Checks each graded function in `src/rpsls/game/` against the assignment.
///
/// The functions get prepared answers and fixed seeds, so nothing is asked and every run has the
/// same verdict. One that panics or never ends fails, and the others are still checked.
///
/// ```
/// assert!(parlor::rpsls::check().all_passed());
/// ```
pub fn check() -> Checklist {
    ASSIGNMENT.check_here()
}

/// Whether `random_move` or `self_play` fails its check. A function that is not written does not,
/// and nor does one that plays fairly with other moves than the assignment's.
pub(crate) fn fails(part: &str) -> bool {
    const FAIR_PLAY: [Part; 2] = [
        part!("rpsls", one_game::random_move, check_fair_moves, needs []),
        part!("rpsls", one_game::self_play, check_self_play, needs []),
    ];
    Assignment { parts: &FAIR_PLAY, ..ASSIGNMENT }.fails(part)
}

/// The terminal program and `cargo mark` use this to check each part in a process of its own.
#[doc(hidden)]
pub const ASSIGNMENT: Assignment =
    Assignment { game: "rpsls", title: "Rock, Paper, Scissors, Spock, Lizard", parts: &PARTS };

const PARTS: [Part; 5] = [
    part!("rpsls", rules::winner, check_winner, needs []),
    part!("rpsls", rules::winner_code, check_winner_code, needs["winner"]),
    part!("rpsls", one_game::random_move, check_random_move, needs []),
    Part {
        prints: true,
        ..part!("rpsls", play::play_game, check_play_game, needs ["winner", "random_move"])
    },
    part!("rpsls", one_game::self_play, check_self_play, needs ["winner", "random_move"]),
];
