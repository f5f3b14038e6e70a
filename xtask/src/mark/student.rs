//! One student's submission: the files, the check results, and notes for the teacher.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::library::{Sources, game_folder};
use super::report::{Part, Report};
use super::write_up::WriteUp;
use super::{Assignment, sources};
use crate::notebook::{list, printable, text};
use crate::project::Project;
use crate::python;

const OLDER_STARTER: &str =
    "Work from an older starter must be marked with the release that made it";

pub struct Student {
    pub name: String,
    /// The student's ID in Canvas. Empty unless the uploaded file's name gives it unambiguously.
    pub id: String,
    pub is_late: bool,
    /// The zip or folder that is marked.
    pub source: String,
    /// The files in both `game/` folders. Empty if no project could be read.
    pub code: Sources,
    /// The student's notebooks. Each is a JSON object with the keys `name`, and either `copy` (the
    /// path that it was extracted to) or `fault` (why it could not be read).
    pub notebooks: Vec<Value>,
    /// The result for each game that is marked.
    pub games: BTreeMap<&'static str, Work>,
    /// The reasons why a person should look at this work, each as a sentence.
    pub notes: Vec<String>,
}

/// A student's work on one game.
pub struct Work {
    pub report: Report,
    pub write_up: Option<WriteUp>,
    /// The name and the code of each function that a person may want to read.
    pub listings: Vec<(String, String)>,
}

/// Lists who handed in what. Copies of their notebooks go to `folder`.
pub fn read_class(project: &Project, submissions: &Path, folder: &Path) -> Result<Vec<Student>> {
    let script = project.tooling().join("xtask/src/mark/submissions.py");
    let mut python = python::any(project)?;
    python.args(["-E", "-s", "-B", "-X", "utf8"]).args([&script, submissions, folder]);
    let output = python.output().context("Could not start Python")?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());

    let mut students = Vec::new();
    for mut row in serde_json::from_slice::<Vec<Value>>(&output.stdout)? {
        students.push(Student {
            name: printable(&text(&row["name"])),
            id: text(&row["id"]),
            is_late: row["late"] == true,
            source: printable(&text(&row["source"])),
            code: serde_json::from_value(row["code"].take())?,
            notebooks: list(&row["notebooks"]).into(),
            games: BTreeMap::new(),
            notes: list(&row["notes"]).iter().map(text).collect(),
        });
    }
    ensure!(!students.is_empty(), "{} holds no submissions.", submissions.display());
    Ok(students)
}

impl Student {
    /// Stores the student's results for a game, and adds a note for anything that the teacher
    /// should look at by hand.
    pub fn add(&mut self, own: &Assignment, report: Report) {
        let (game, code) = (own.game, game_folder(&self.code, own.game));
        let write_up = WriteUp::read(&self.notebooks, game, &own.notebook);
        let mut reasons = reasons_in_code(&report);
        if code.is_empty() && !self.code.is_empty() {
            reasons.push(format!("the project has no src/{game}/game"));
        }
        match &write_up {
            Ok(write_up) => reasons.extend(reasons_in_notebook(write_up, &report.parts)),
            Err(why) => reasons.push(why.to_string()),
        }
        self.notes.extend(reasons.iter().map(|reason| format!("{game}: {reason}.")));
        let listings = sources::listings(&code, &own.code, &own.parts);
        self.games.insert(game, Work { report, write_up: write_up.ok(), listings });
    }

    /// Returns the result for each of a game's graded functions, or none if it was not checked.
    pub fn parts(&self, game: &str) -> &[Part] {
        self.games.get(game).map_or(&[], |work| &work.report.parts)
    }

    /// Returns how many graded functions passed, or an empty string if the game was not checked.
    pub fn score(&self, game: &str) -> String {
        let checked = self.games.get(game).filter(|work| !work.report.parts.is_empty());
        checked.map(|work| work.report.passed().to_string()).unwrap_or_default()
    }

    /// Returns the student's score for a game as text, such as "4 of 5" or "not checked".
    pub fn score_in_words(&self, game: &str) -> String {
        match self.parts(game).len() {
            0 => "not checked".into(),
            total => format!("{} of {total}", self.score(game)),
        }
    }

    pub fn name_and_id(&self) -> String {
        format!("{} {}", self.name, self.id).trim().into()
    }

    /// All the notes, on one line.
    pub fn note(&self) -> String {
        self.notes.join(" ").replace(char::is_control, " ")
    }
}

fn reasons_in_code(Report { parts, errors }: &Report) -> Vec<String> {
    let mut reasons = Vec::new();
    if parts.is_empty() && !errors.is_empty() {
        let errors: Vec<_> = errors.iter().take(3).map(ToString::to_string).collect();
        return vec![format!("it does not compile: {}. {OLDER_STARTER}", errors.join("; "))];
    }
    for error in errors {
        let what = error.function.as_deref().unwrap_or("an import");
        reasons.push(format!("{what} does not compile: {error}"));
    }
    for part in parts.iter().filter(|part| !part.doubt.is_empty()) {
        reasons.push(format!("read what {} prints, as {}", part.name, part.doubt));
    }
    for part in parts.iter().filter(|part| part.is_waiting()) {
        reasons.push(format!("{} could not be judged: it {}", part.name, part.detail));
    }
    if !parts.is_empty() && parts.iter().all(Part::is_unwritten) {
        reasons.push("no part is written in src/".into());
    }
    reasons
}

fn reasons_in_notebook(write_up: &WriteUp, parts: &[Part]) -> Vec<String> {
    let mut reasons = Vec::new();
    let is_in_cell = |part: &&Part| write_up.functions.iter().any(|(name, _)| *name == part.name);
    let unwritten = parts.iter().filter(|part| part.is_unwritten());
    let only_in_cells: Vec<_> = unwritten.filter(is_in_cell).map(|it| it.name.as_str()).collect();
    if !only_in_cells.is_empty() {
        reasons.push(format!("the code of {} is in the notebook alone", only_in_cells.join(", ")));
    } else if parts.iter().all(Part::is_unwritten) && !write_up.functions.is_empty() {
        reasons.push("there is code in the notebook alone".into());
    }

    let mut differences = Vec::new();
    for Part { name, status, .. } in parts {
        // Compare the status, such as "passed", that the student's saved notebook shows for this
        // function with the one found in marking. Skip a function that the notebook did not check.
        let shown = write_up.table.get(name).filter(|it| *it != "waiting" && *it != "not checked");
        if let Some(shown) = shown.filter(|shown| *shown != status) {
            differences.push(format!("{name} is \"{shown}\" there and \"{status}\" here"));
        }
    }
    if !differences.is_empty() {
        let differences = differences.join(", ");
        reasons.push(format!("the notebook's table differs from the marker's: {differences}"));
    }
    match write_up.conclusion.as_deref() {
        None => reasons.push("the notebook has no heading \"My conclusion\"".into()),
        Some("") => reasons.push("the conclusion is still the prompt, or empty".into()),
        Some(_) => {}
    }
    reasons
}
