//! The rules, one game, and people at the keyboard: what is graded.

pub(crate) mod moves;
pub(crate) mod one_game;
pub(crate) mod play;
pub(crate) mod rules;
