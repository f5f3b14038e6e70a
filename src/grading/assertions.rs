//! Test helpers that run a graded function's check on a substitute, such as a deliberately wrong
//! one.

use super::part::Part;
use super::trial::{Finding, Trial};

/// Runs `check` and returns its status and explanation, as in "failed: rock against paper…".
pub(crate) fn verdict_of(check: fn(&Trial) -> Finding) -> String {
    let part = Part { name: "", file: ("game/", ""), needs: &[], check, prints: false };
    let result = part.run_here();
    format!("{}: {}", result.status.word(), result.detail)
}

macro_rules! verdict {
    ($check:ident, $function:expr) => {
        $crate::grading::assertions::verdict_of(|trial| $check(trial, $function))
    };
}

macro_rules! fails {
    ($check:ident, $words:literal, $function:expr) => {
        let verdict = $crate::grading::assertions::verdict!($check, $function);
        assert!(verdict.starts_with("failed") && verdict.contains($words), "{verdict}");
    };
}

macro_rules! passes {
    ($check:ident, $function:expr) => {
        let verdict = $crate::grading::assertions::verdict!($check, $function);
        assert!(verdict.starts_with("passed"), "{verdict}");
    };
}

pub(crate) use {fails, passes, verdict};
