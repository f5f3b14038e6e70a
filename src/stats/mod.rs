//! Bins, bands, the figures of a sample, and the distributions behind the tests.

pub(crate) mod bins;
pub(crate) mod distributions;
pub(crate) mod interval;
pub(crate) mod sample;
