//! A seed, and what is drawn from it.

pub(crate) mod generator;
pub(crate) mod openings;
pub(crate) mod seed;
pub(crate) mod stream;
