//! Seeds, and the random numbers that they give.

pub(crate) mod generator;
pub(crate) mod openings;
pub(crate) mod seed;
pub(crate) mod stream;
