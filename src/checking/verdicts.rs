//! How the tests of both games' checks put another function in a part's place. Each macro uses the
//! `Functions`, `IN_GAME` and `PARTS` of the game that calls it.

/// The part's status and detail, as in "failed: rock against paper…".
macro_rules! verdict {
    ($part:ident, $function:expr) => {{
        let part = PARTS.iter().position(|part| part.name == stringify!($part)).unwrap();
        let functions = Functions { $part: $function, ..IN_GAME };
        let checklist = $crate::checking::part::check_all("", "", &PARTS[part..=part], functions);
        checklist.rows()[0][1..].join(": ")
    }};
}

macro_rules! fails {
    ($part:ident, $words:literal, $function:expr) => {
        let verdict = $crate::checking::verdicts::verdict!($part, $function);
        assert!(verdict.starts_with("failed") && verdict.contains($words), "{verdict}");
    };
}

macro_rules! passes {
    ($part:ident, $function:expr) => {
        let verdict = $crate::checking::verdicts::verdict!($part, $function);
        assert!(verdict.starts_with("passed"), "{verdict}");
    };
}

pub(crate) use {fails, passes, verdict};
