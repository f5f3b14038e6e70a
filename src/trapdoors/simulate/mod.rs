//! Many games as a `DataFrame` or a tally, and the exact answer.

pub(crate) mod exact;
pub(crate) mod fast;
mod origin;
mod record;
pub(crate) mod simulation;
pub(crate) mod survey;
pub(crate) mod tally;
pub(crate) mod walk;
