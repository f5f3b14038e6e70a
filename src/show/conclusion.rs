//! A few sentences that sum up a simulation, and answer the question that its notebook starts with.

use std::fmt;

use super::verdict::{SIGNIFICANCE_LEVEL, judge};
use crate::console::kernel::shows_in_cell;
use crate::text::percent;

/// What a run of games shows, in a few sentences.
#[derive(Clone)]
pub struct Conclusion(pub(crate) String);

impl fmt::Display for Conclusion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

shows_in_cell!(Conclusion);

/// Whether chance alone can explain the differences between some counts.
pub(crate) enum Gap {
    TooFewToTell,
    /// The differences are ordinary. The text says how often equal chances give such counts.
    WithinLuck(String),
    /// Equal chances give such counts in under one run in 20. The text says how often.
    Unusual(String),
}

impl Gap {
    /// Tests whether the counts could come from equally likely outcomes. The test assumes nothing
    /// about the game's rules, so it is valid even if a student has edited them.
    pub(crate) fn between(counts: &[u64]) -> Self {
        let chance = 1.0 / counts.len() as f64;
        let groups: Vec<_> = counts.iter().map(|&count| (count, chance)).collect();
        let (Some(p_value), _) = judge(&groups) else {
            return Self::TooFewToTell;
        };
        let share = percent(p_value);
        let how_often =
            format!("equal chances give counts at least this uneven in {share} of runs");
        if p_value < SIGNIFICANCE_LEVEL {
            Self::Unusual(how_often)
        } else {
            Self::WithinLuck(how_often)
        }
    }
}
