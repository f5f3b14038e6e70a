//! How the tests of both games' checks try another function in a part's place.

use super::part::Part;
use super::trial::{Finding, Trial};

/// The status and the detail, as in "failed: rock against paper…".
pub(crate) fn verdict_of(check: fn(&Trial) -> Finding) -> String {
    let (status, detail) = Part { name: "", file: ("game/", ""), needs: &[], check }.run_here();
    format!("{}: {detail}", status.word())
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
