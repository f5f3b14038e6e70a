//! The graded parts, in an order in which they can be written.

use super::play_game::check_play_game;
use super::rounds::{check_random_move, check_winner, check_winner_code};
use super::self_play::check_self_play;
use crate::checking::part::{Part, game_file};
use crate::checking::{assignment::Assignment, checklist::Checklist};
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

/// Whether the part with this name fails its check. One that is not written does not.
pub(crate) fn fails(part: &str) -> bool {
    ASSIGNMENT.fails(part)
}

/// For the terminal program, which checks each part in a process of its own.
#[doc(hidden)]
pub const ASSIGNMENT: Assignment =
    Assignment { game: "rpsls", title: "Rock, Paper, Scissors, Spock, Lizard", parts: &PARTS };

const PARTS: [Part; 5] = [
    Part {
        name: "winner",
        file: game_file!("rpsls", "rules.rs"),
        needs: &[],
        check: |trial| check_winner(trial, rules::winner),
    },
    Part {
        name: "winner_code",
        file: game_file!("rpsls", "rules.rs"),
        needs: &["winner"],
        check: |trial| check_winner_code(trial, rules::winner_code),
    },
    Part {
        name: "random_move",
        file: game_file!("rpsls", "one_game.rs"),
        needs: &[],
        check: |trial| check_random_move(trial, one_game::random_move),
    },
    Part {
        name: "play_game",
        file: game_file!("rpsls", "play.rs"),
        needs: &["winner", "random_move"],
        check: |trial| check_play_game(trial, play::play_game),
    },
    Part {
        name: "self_play",
        file: game_file!("rpsls", "one_game.rs"),
        needs: &["winner", "random_move"],
        check: |trial| check_self_play(trial, one_game::self_play),
    },
];
