//! Results to look at: tables, charts and tests.

pub(crate) mod charts;
pub(crate) mod compare;
pub(crate) mod diagram;
pub(crate) mod tables;
