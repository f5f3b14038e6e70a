//! The graded code: the rules, playing one game, and asking a person for input.

pub(crate) mod moves;
pub(crate) mod one_game;
pub(crate) mod play;
pub(crate) mod rules;
