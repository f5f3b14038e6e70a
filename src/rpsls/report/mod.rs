//! Results to look at: tables, charts and tests.

pub(crate) mod charts;
pub(crate) mod compare;
pub(crate) mod conclusion;
pub(crate) mod diagram;
pub(crate) mod heat_map;
pub(crate) mod listings;
pub(crate) mod running_score;
mod score;
pub(crate) mod standings;
pub(crate) mod tables;
