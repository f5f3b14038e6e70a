//! Each graded part against the assignment. The expected values are stated here a second time, on
//! purpose: an answer taken from `game/` would follow any mistake there.

mod boards;
mod games;
pub(crate) mod parts;
mod turns;

#[cfg(test)]
mod tests;
