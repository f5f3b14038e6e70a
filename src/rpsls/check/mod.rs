//! Each graded part against the assignment. The expected values are stated here a second time, on
//! purpose: an answer taken from `game/` would follow any mistake there.

mod assignment;
mod claims;
pub(crate) mod parts;
mod play_game;
mod rounds;
mod self_play;
mod wording;

#[cfg(test)]
mod tests;
