//! Players with a strategy, and the matches and tournaments between them.

mod bot;
mod built_in;
pub(crate) mod duel;
mod habits;
pub(crate) mod history;
mod learner;
pub(crate) mod matches;
pub(crate) mod player;
pub(crate) mod tournament;
