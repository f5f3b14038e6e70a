//! Many games as a `DataFrame` or a tally, and the exact answer.

pub(crate) mod builder;
pub(crate) mod edits;
pub(crate) mod exact;
mod fast;
pub(crate) mod record;
pub(crate) mod tally;
