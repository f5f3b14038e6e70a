//! Lists the graded functions, each after the ones that it calls.

use super::play_game::check_play_game;
use super::rounds::{check_fair_moves, check_random_move, check_winner, check_winner_code};
use super::self_play::check_self_play;
use crate::grading::part::{Part, part};
use crate::grading::{assignment::Assignment, checklist::Checklist};
use crate::rpsls::game::{one_game, play, rules};

/// Checks each graded function in `src/rpsls/game/` against the assignment.
///
/// The functions get scripted input and fixed seeds, so you are never prompted and every run has
/// the same result. A function that panics or never ends fails, and the others are still checked.
///
/// ```
/// assert!(parlor::rpsls::check().all_passed());
/// ```
pub fn check() -> Checklist {
    ASSIGNMENT.check_here()
}

/// Whether the graded function `part` ("random_move" or "self_play") fails its check. A function
/// that is still blank does not fail, nor does one that plays fairly with a changed set of moves.
pub(crate) fn fails(part: &str) -> bool {
    const FAIR_PLAY: [Part; 2] = [
        part!("rpsls", one_game::random_move, check_fair_moves, needs []),
        part!("rpsls", one_game::self_play, check_self_play, needs []),
    ];
    Assignment { parts: &FAIR_PLAY, ..ASSIGNMENT }.fails(part)
}

/// The list of graded functions. The terminal program and `cargo mark` use it to check each one in
/// a separate process.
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
