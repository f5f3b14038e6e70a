//! Results to look at: tables, charts and tests.

pub(crate) mod board;
pub(crate) mod charts;
pub(crate) mod compare;
pub(crate) mod conclusion;
pub(crate) mod convergence;
pub(crate) mod listings;
pub(crate) mod race;
pub(crate) mod tables;
