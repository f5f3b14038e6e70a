//! Checks an assignment's graded functions, called *parts* here, and shows the results. Both games
//! share this code.

pub(crate) mod assignment;
mod body;
pub(crate) mod checklist;
pub(crate) mod fairness;
pub(crate) mod part;
mod process;
pub(crate) mod trial;

#[cfg(test)]
pub(crate) mod assertions;
