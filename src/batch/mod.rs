//! Runs many games in batches on all cores, reports progress, and collects the results.

pub(crate) mod arrays;
pub(crate) mod batches;
pub(crate) mod chance;
pub(crate) mod coverage;
pub(crate) mod fingerprint;
pub(crate) mod progress;
pub(crate) mod rows;
pub(crate) mod run;
