//! Checks each graded function against the assignment. The expected values are stated here a second
//! time, on purpose: values computed by `game/` would repeat any mistake made there.

mod assignment;
mod claims;
pub(crate) mod parts;
mod play_game;
mod rounds;
mod self_play;
mod wording;

#[cfg(test)]
mod tests;
