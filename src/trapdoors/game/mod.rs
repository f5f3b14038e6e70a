//! The graded code: the rules, playing one game, and asking people for input.

pub(crate) mod finishes;
pub(crate) mod layout;
pub(crate) mod one_game;
pub(crate) mod play;
pub(crate) mod rules;
pub(crate) mod setup;
