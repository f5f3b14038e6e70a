//! The graded parts, in an order in which they can be written.

use super::boards::{check_place_catapults, check_set_up};
use super::games::{check_ask_names, check_play, check_play_game};
use super::turns::{check_roll_die, check_take_turn};
use crate::checking::part::{Part, game_file};
use crate::checking::{assignment::Assignment, checklist::Checklist};
use crate::trapdoors::game::{layout, one_game, play, rules};

/// Checks each graded function in `src/trapdoors/game/` against the assignment.
///
/// The functions get prepared answers and fixed seeds, so nothing is asked and every run has the
/// same verdict. One that panics or never ends fails, and the others are still checked.
///
/// ```
/// assert!(parlor::trapdoors::check().all_passed());
/// ```
pub fn check() -> Checklist {
    ASSIGNMENT.check_here()
}

/// Whether the part with this name fails its check. One that is not written does not.
pub(crate) fn fails(part: &str) -> bool {
    ASSIGNMENT.fails(part)
}

/// For the terminal program, which checks each part in a process of its own.
#[doc(hidden)]
pub const ASSIGNMENT: Assignment =
    Assignment { game: "trapdoors", title: "Trapdoors & Catapults", parts: &PARTS };

const PARTS: [Part; 7] = [
    Part {
        name: "ask_names",
        file: game_file!("trapdoors", "play.rs"),
        needs: &[],
        check: |trial| check_ask_names(trial, play::ask_names),
    },
    Part {
        name: "roll_die",
        file: game_file!("trapdoors", "rules.rs"),
        needs: &[],
        check: |trial| check_roll_die(trial, rules::roll_die),
    },
    Part {
        name: "take_turn",
        file: game_file!("trapdoors", "rules.rs"),
        needs: &[],
        check: |trial| check_take_turn(trial, rules::take_turn),
    },
    Part {
        name: "place_catapults",
        file: game_file!("trapdoors", "layout.rs"),
        needs: &[],
        check: |trial| check_place_catapults(trial, layout::place_catapults),
    },
    Part {
        name: "set_up",
        file: game_file!("trapdoors", "layout.rs"),
        needs: &["place_catapults"],
        check: |trial| check_set_up(trial, layout::set_up),
    },
    Part {
        name: "play_game",
        file: game_file!("trapdoors", "one_game.rs"),
        needs: &["roll_die", "take_turn"],
        check: |trial| {
            check_play_game(trial, |setup, dice, tell| one_game::play_game(setup, dice, tell))
        },
    },
    Part {
        name: "play",
        file: game_file!("trapdoors", "play.rs"),
        needs: &["ask_names", "set_up", "play_game"],
        check: |trial| check_play(trial, play::play),
    },
];
