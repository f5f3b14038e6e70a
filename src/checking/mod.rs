//! Checking the parts of an assignment, and showing the result. Knows no game.

mod body;
pub(crate) mod checklist;
pub(crate) mod fairness;
pub(crate) mod part;
pub(crate) mod trial;

#[cfg(test)]
pub(crate) mod verdicts;
