//! Tells the student what the marker will see, by running `cargo mark`'s own check on their code.

use anyhow::Result;

use super::write;
use crate::mark::{self, GAMES, Report};
use crate::notebook::{Notebook, excerpt, pattern, printable};
use crate::project::Project;
use crate::python::Python;

/// The result of checking one game.
pub struct Count {
    /// A message that says how many graded functions pass, or why they could not be checked.
    pub summary: String,
    /// A message for each compile error. Only these stop the hand-in: a graded function that is
    /// wrong or unwritten does not.
    pub faults: Vec<String>,
}

/// The games whose graded functions are handed in with this notebook.
pub fn games_of(notebook: &Notebook) -> Vec<&'static str> {
    let code: Vec<_> = notebook.code_cells().map(|cell| cell.code()).collect();
    let code = code.join("\n");
    // In an assignment's notebook, any use of a game selects it for checking, since the student may
    // have deleted the cell that calls `check`. Other notebooks must call `check`.
    let function = if notebook.is_assignment() { "" } else { "check" };
    let is_used = |game: &&str| code.contains(&format!("{game}::{function}"));
    let loads_parlor = pattern(r":dep\s+parlor\b").is_match(&code);
    GAMES.into_iter().filter(|game| loads_parlor && is_used(game)).collect()
}

pub fn of(project: &Project, python: &Python, game: &str) -> Count {
    match check(project, python, game) {
        Ok(report) => Count { summary: summary(game, &report), faults: faults(game, &report) },
        Err(why) => Count {
            summary: format!("Warning: your {game} code could not be checked: {why:#}"),
            faults: Vec::new(),
        },
    }
}

fn check(project: &Project, python: &Python, game: &str) -> Result<Report> {
    // The zip holds the student's answers, and other users can read the system's temporary folder.
    let folder = tempfile::tempdir_in(&project.cache.root)?;
    mark::check_hand_in(project, &write::zip_without_notebooks(python, folder.path())?, game)
}

fn summary(game: &str, report: &Report) -> String {
    if report.parts.is_empty() {
        return format!("Your code passes no part of {game}, since it does not compile.");
    }
    let (passed, all) = (report.passed(), report.parts.len());
    let mut summary = format!("Your code passes {passed} of {all} parts of {game}.");
    for part in report.parts.iter().filter(|part| !part.has_passed()) {
        summary += &format!("\n  {}, {}: {}", part.name, part.status, excerpt(&part.detail));
    }
    if report.parts.iter().any(|part| part.is_waiting()) {
        summary += "\nA waiting part may still earn its mark: the marker checks it with correct \
            versions of the parts that it needs.";
    }
    summary
}

fn faults(game: &str, report: &Report) -> Vec<String> {
    let mut faults = Vec::new();
    for error in &report.errors {
        let mut fault = format!("It does not compile for the marker: {error}.");
        // These phrases are how rustc reports a missing name, module or method.
        if pattern(r"cannot find|unresolved|could not find|no \w+ named").is_match(&error.message) {
            fault +=
                &format!(" Only src/{game}/game/ is marked, so any helper of yours must be there.");
        }
        fault += &match &error.function {
            Some(function) => format!(
                " Mend it, or put `todo!()` back as the whole body of `{function}`, which saves \
                 the other parts."
            ),
            None => " Mend it, or put `todo!()` back as the whole body of the function that you \
                last changed, which saves the other parts."
                .into(),
        };
        faults.push(printable(&fault));
    }
    faults
}
