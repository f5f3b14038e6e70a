//! The graded parts, in an order in which they can be written.

use super::{boards, games, turns};
use crate::checking::checklist::Checklist;
use crate::checking::part::{Part, check_all, game_file};
use crate::trapdoors::game::{layout, one_game, play, rules};

/// Checks each graded function in `src/trapdoors/game/` against the assignment.
///
/// The functions get prepared answers and fixed seeds, so nothing is asked and every run gives the
/// same verdict. One that panics or never ends fails, and the others are still checked.
///
/// ```
/// assert!(parlor::trapdoors::check().all_passed());
/// ```
pub fn check() -> Checklist {
    check_these(IN_GAME)
}

pub(super) fn check_these(functions: Functions) -> Checklist {
    check_all("trapdoors", "Trapdoors & Catapults", &PARTS, functions)
}

#[derive(Clone, Copy)]
pub(super) struct Functions {
    pub(super) ask_names: games::AskNames,
    pub(super) roll_die: turns::RollDie,
    pub(super) take_turn: turns::TakeTurn,
    pub(super) place_catapults: boards::PlaceCatapults,
    pub(super) set_up: boards::SetUp,
    pub(super) play_game: games::PlayGame,
    pub(super) play: games::Play,
}

pub(super) const IN_GAME: Functions = Functions {
    ask_names: play::ask_names,
    roll_die: rules::roll_die,
    take_turn: rules::take_turn,
    place_catapults: layout::place_catapults,
    set_up: layout::set_up,
    play_game: |setup, dice, tell| one_game::play_game(setup, dice, tell),
    play: play::play,
};

pub(super) const PARTS: [Part<Functions>; 7] = [
    Part {
        name: "ask_names",
        file: game_file!("trapdoors", "play.rs"),
        needs: &[],
        check: |trial, functions| games::check_ask_names(trial, functions.ask_names),
    },
    Part {
        name: "roll_die",
        file: game_file!("trapdoors", "rules.rs"),
        needs: &[],
        check: |trial, functions| turns::check_roll_die(trial, functions.roll_die),
    },
    Part {
        name: "take_turn",
        file: game_file!("trapdoors", "rules.rs"),
        needs: &[],
        check: |trial, functions| turns::check_take_turn(trial, functions.take_turn),
    },
    Part {
        name: "place_catapults",
        file: game_file!("trapdoors", "layout.rs"),
        needs: &[],
        check: |trial, functions| boards::check_place_catapults(trial, functions.place_catapults),
    },
    Part {
        name: "set_up",
        file: game_file!("trapdoors", "layout.rs"),
        needs: &["place_catapults"],
        check: |trial, functions| boards::check_set_up(trial, functions.set_up),
    },
    Part {
        name: "play_game",
        file: game_file!("trapdoors", "one_game.rs"),
        needs: &["roll_die", "take_turn"],
        check: |trial, functions| games::check_play_game(trial, functions.play_game),
    },
    Part {
        name: "play",
        file: game_file!("trapdoors", "play.rs"),
        needs: &["ask_names", "set_up", "play_game"],
        check: |trial, functions| games::check_play(trial, functions.play),
    },
];
