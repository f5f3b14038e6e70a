//! Lists the graded functions, each after the ones that it calls.

use super::boards::{check_place_catapults, check_set_up};
use super::games::{check_ask_names, check_play, check_play_game};
use super::turns::{check_roll_die, check_take_turn};
use crate::grading::part::{Part, part};
use crate::grading::{assignment::Assignment, checklist::Checklist};
use crate::trapdoors::game::{layout, one_game, play, rules};

/// Checks each graded function in `src/trapdoors/game/` against the assignment.
///
/// The functions get scripted input and fixed seeds, so you are never prompted and every run has
/// the same result. A function that panics or never ends fails, and the others are still checked.
///
/// ```
/// assert!(parlor::trapdoors::check().all_passed());
/// ```
pub fn check() -> Checklist {
    ASSIGNMENT.check_here()
}

/// The list of graded functions. The terminal program and `cargo mark` use it to check each one in
/// a separate process.
#[doc(hidden)]
pub const ASSIGNMENT: Assignment =
    Assignment { game: "trapdoors", title: "Trapdoors & Catapults", parts: &PARTS };

const PARTS: [Part; 7] = [
    part!("trapdoors", play::ask_names, check_ask_names, needs []),
    part!("trapdoors", rules::roll_die, check_roll_die, needs []),
    part!("trapdoors", rules::take_turn, check_take_turn, needs []),
    part!("trapdoors", layout::place_catapults, check_place_catapults, needs []),
    part!("trapdoors", layout::set_up, check_set_up, needs["place_catapults"]),
    Part {
        // `play_game` is generic, so the check gets a closure that calls it.
        check: |trial| {
            check_play_game(trial, |setup, dice, tell| one_game::play_game(setup, dice, tell))
        },
        name: "play_game",
        file: ("src/trapdoors/game/one_game.rs", include_str!("../game/one_game.rs")),
        needs: &["roll_die", "take_turn"],
        prints: false,
    },
    part!("trapdoors", play::play, check_play, needs ["ask_names", "set_up", "play_game"]),
];
