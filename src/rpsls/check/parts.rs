//! The graded parts, in an order in which they can be written.

use super::{play_game, rounds, self_play};
use crate::checking::checklist::Checklist;
use crate::checking::part::{Part, check_all, game_file};
use crate::rpsls::game::{one_game, play, rules};

/// Checks each graded function in `src/rpsls/game/` against the assignment.
///
/// The functions get prepared answers and fixed seeds, so nothing is asked and every run gives the
/// same verdict. One that panics or never ends fails, and the others are still checked.
///
/// ```
/// assert!(parlor::rpsls::check().all_passed());
/// ```
pub fn check() -> Checklist {
    check_these(IN_GAME)
}

pub(super) fn check_these(functions: Functions) -> Checklist {
    check_all("rpsls", "Rock, Paper, Scissors, Spock, Lizard", &PARTS, functions)
}

#[derive(Clone, Copy)]
pub(super) struct Functions {
    pub(super) winner: rounds::Winner,
    pub(super) winner_code: rounds::WinnerCode,
    pub(super) random_move: rounds::RandomMove,
    pub(super) play_game: play_game::PlayGame,
    pub(super) self_play: self_play::SelfPlay,
}

pub(super) const IN_GAME: Functions = Functions {
    winner: rules::winner,
    winner_code: rules::winner_code,
    random_move: one_game::random_move,
    play_game: play::play_game,
    self_play: one_game::self_play,
};

pub(super) const PARTS: [Part<Functions>; 5] = [
    Part {
        name: "winner",
        file: game_file!("rpsls", "rules.rs"),
        needs: &[],
        check: |trial, functions| rounds::check_winner(trial, functions.winner),
    },
    Part {
        name: "winner_code",
        file: game_file!("rpsls", "rules.rs"),
        needs: &["winner"],
        check: |trial, functions| rounds::check_winner_code(trial, functions.winner_code),
    },
    Part {
        name: "random_move",
        file: game_file!("rpsls", "one_game.rs"),
        needs: &[],
        check: |trial, functions| rounds::check_random_move(trial, functions.random_move),
    },
    Part {
        name: "play_game",
        file: game_file!("rpsls", "play.rs"),
        needs: &["winner", "random_move"],
        check: |trial, functions| play_game::check_play_game(trial, functions.play_game),
    },
    Part {
        name: "self_play",
        file: game_file!("rpsls", "one_game.rs"),
        needs: &["winner", "random_move"],
        check: |trial, functions| self_play::check_self_play(trial, functions.self_play),
    },
];
