//! The results of checking a student's code for one game.

use std::fmt;

#[derive(Default)]
pub struct Report {
    /// The result for each graded function. Empty if a compile error kept all from being checked.
    pub parts: Vec<Part>,
    pub errors: Vec<CompileError>,
}

impl Report {
    pub fn passed(&self) -> usize {
        self.parts.iter().filter(|part| part.has_passed()).count()
    }
}

/// One graded function, and its verdict.
#[derive(Clone)]
pub struct Part {
    pub name: String,
    /// `passed`, `failed`, `not written` or `waiting`.
    pub status: String,
    pub detail: String,
    /// The names of the graded functions that must pass before this one is checked.
    pub needs: Vec<String>,
    /// Why the teacher should read this function's printed output, although it passed. Usually
    /// empty.
    pub doubt: String,
    /// Samples for the teacher to read: a description of a test case, and what the function
    /// printed.
    pub examples: Vec<(String, String)>,
}

impl Part {
    pub fn has_passed(&self) -> bool {
        self.status == "passed"
    }

    pub fn is_unwritten(&self) -> bool {
        self.status == "not written"
    }

    pub fn is_waiting(&self) -> bool {
        self.status == "waiting"
    }
}

#[derive(Clone)]
pub struct CompileError {
    pub file: String,
    pub line: usize,
    pub message: String,
    /// The top-level function in which the error lies, if there is one.
    pub function: Option<String>,
}

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, line {}: {}", self.file, self.line, self.message)
    }
}
