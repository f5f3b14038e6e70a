//! Many games on all cores: batches, limits, progress and rows.

pub(crate) mod progress;
pub(crate) mod run;
