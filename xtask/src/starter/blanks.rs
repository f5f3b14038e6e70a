//! Replaces the body of each graded function with its comment from `exercises.toml` and a `todo!`.

use anyhow::{Context, Result};

use super::contents::{Files, change_text};
use super::tokens;

/// Text for the top of the starter's `lib.rs`. It turns off the warnings about helpers, imports and
/// arguments that are unused until the student writes the graded functions.
const ALLOWANCE: &str = "\
// The blank functions leave some code unused.
#![allow(dead_code, unused_imports, unused_macros, unused_mut, unused_variables)]
";

pub struct Exercise {
    pub file: String,
    pub function: String,
    comment: String,
}

pub fn exercises() -> Result<Vec<Exercise>> {
    let table: toml::Table = include_str!("exercises.toml").parse()?;
    let mut exercises = Vec::new();
    for entry in table["exercise"].as_array().context("There are no exercises")? {
        let field = |key: &str| {
            let text = entry.get(key).and_then(toml::Value::as_str);
            text.map(String::from).with_context(|| format!("An exercise has no {key}"))
        };
        let (file, function) = (field("file")?, field("function")?);
        exercises.push(Exercise { file, function, comment: field("comment")? });
    }
    Ok(exercises)
}

pub fn leave_blank(files: &mut Files) -> Result<()> {
    for exercise in exercises()? {
        change_text(files, &exercise.file, |code| exercise.blank_in(code))?;
    }
    change_text(files, "src/lib.rs", |code| Ok(format!("{ALLOWANCE}\n{code}")))
}

impl Exercise {
    fn blank_in(&self, code: &str) -> Result<String> {
        let Self { file, function, comment } = self;
        let body = tokens::find(code, "fn", function).and_then(|item| item.body);
        let body =
            body.with_context(|| format!("{file} has no function `{function}` to blank."))?;
        let mut blank = String::from("\n");
        for line in comment.lines() {
            blank += format!("    // {line}").trim_end();
            blank.push('\n');
        }
        blank += &format!("    todo!(\"write `{function}` in {file}\")\n");
        Ok(format!("{}{blank}{}", &code[..body.start], &code[body.end..]))
    }
}
