//! Histogram bins, confidence intervals, summary statistics and the distributions that tests use.

pub(crate) mod assumption;
pub(crate) mod bins;
pub(crate) mod distributions;
pub(crate) mod frame;
pub(crate) mod interval;
pub(crate) mod sample;
