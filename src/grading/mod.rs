//! Checking the parts of an assignment, and showing the result. Nothing here is about one game.

pub(crate) mod assignment;
mod body;
pub(crate) mod checklist;
pub(crate) mod fairness;
pub(crate) mod part;
mod process;
pub(crate) mod trial;

#[cfg(test)]
pub(crate) mod assertions;
