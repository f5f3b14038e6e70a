//! The rules, one game, and people at the keyboard: what is graded.

pub(crate) mod finishes;
pub(crate) mod layout;
pub(crate) mod one_game;
pub(crate) mod play;
pub(crate) mod rules;
pub(crate) mod setup;
