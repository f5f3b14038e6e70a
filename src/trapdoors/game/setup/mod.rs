//! A board, its options, and whether a game on it can be finished.

pub(crate) mod board;
pub(crate) mod board_options;
pub(crate) mod checked;
pub(crate) mod markov;
