//! Checks each graded function against the assignment. The expected values are stated here a second
//! time, on purpose: values computed by `game/` would repeat any mistake made there.

mod boards;
mod games;
pub(crate) mod parts;
mod turns;

#[cfg(test)]
mod tests;
