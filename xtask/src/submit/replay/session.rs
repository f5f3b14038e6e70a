//! A fresh kernel in a copy of the user's folder, given one cell at a time.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Stdio};

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};

use super::answers::{Answers, SCRIPTED_MARK};
use super::sandbox::Sandbox;
use crate::kernel::proxy;
use crate::notebook::{Cell, Notebook, list, text};
use crate::python::Python;
use crate::submit::outcome::Outcome;

const CELL_SECONDS: u64 = 30 * 60;

/// Who answers in place of the student.
#[derive(Clone, Copy)]
pub struct StandIn {
    /// With a seed, the library's games use it and answer their own questions.
    pub script: Option<u64>,
    /// For questions to which no answer was saved.
    pub answer: &'static str,
}

/// One run of a cell.
pub struct Run {
    /// The cell with its new outputs.
    pub json: Value,
    pub outcome: Outcome,
    pub made_up_answers: bool,
}

pub struct Session {
    runner: Child,
    replies: BufReader<ChildStdout>,
    log: File,
    answer: &'static str,
    sandbox: Sandbox,
}

impl Session {
    pub fn start(
        checkout: &Path,
        python: &Python,
        notebook: &Notebook,
        stand_in: StandIn,
    ) -> Result<Self> {
        let (sandbox, log) = (Sandbox::new(checkout, notebook)?, tempfile::tempfile()?);
        let mut runner = (python.command().arg(checkout.join("xtask/jupyter/cell_runner.py")))
            // Only the proxy can tell that a cell has failed.
            .env_remove(proxy::SWITCH)
            .env_remove("PARLOR_SCRIPTED")
            .envs(stand_in.script.map(|seed| ("PARLOR_SCRIPTED", seed.to_string())))
            .current_dir(sandbox.folder())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(log.try_clone()?)
            .spawn()
            .context("Could not start Python")?;
        let replies = BufReader::new(runner.stdout.take().context("Python has no stdout.")?);
        Ok(Self { runner, replies, log, answer: stand_in.answer, sandbox })
    }

    pub fn run(&mut self, cell: Cell) -> Result<Run> {
        let code = self.sandbox.redirect(&cell.source());
        let mut answers = Answers::of(cell, self.answer);
        let mut reply = self.exchange(json!({"code": code, "seconds": CELL_SECONDS}))?;
        while let Some(prompt) = reply["prompt"].as_str() {
            let answer = answers.to(prompt).map(String::from);
            let answer =
                answer.with_context(|| format!("{cell} asks for more answers than were saved"))?;
            let note = if answers.were_made_up() { SCRIPTED_MARK } else { "" };
            reply = self.exchange(json!({"answer": answer, "note": note}))?;
        }
        if let Some(trouble) = reply["trouble"].as_str() {
            bail!("{cell} {trouble}");
        }
        let mut json = cell.json.clone();
        json["execution_count"] = reply["execution_count"].clone();
        json["outputs"] = list(&reply["outputs"]).iter().filter_map(as_saved).collect();
        let outcome = Outcome::of(Cell { json: &json, ..cell });
        Ok(Run { json, outcome, made_up_answers: answers.were_made_up() })
    }

    fn exchange(&mut self, message: Value) -> Result<Value> {
        let mut reply = String::new();
        let requests = self.runner.stdin.as_mut().context("Python has no stdin.")?;
        if writeln!(requests, "{message}").is_err() || self.replies.read_line(&mut reply)? == 0 {
            self.log.rewind()?;
            bail!("The kernel did not run:\n{}", io::read_to_string(&self.log)?.trim());
        }
        Ok(serde_json::from_str(&reply)?)
    }
}

/// With texts as lists of lines, as Jupyter saves them. Progress that has vanished is left out.
fn as_saved(output: &Value) -> Option<Value> {
    let in_lines = |whole: &mut Value| *whole = text(whole).split_inclusive('\n').collect();
    let mut output = output.clone();
    output.get_mut("text").map(in_lines);
    if let Some(forms) = output.get_mut("data").and_then(Value::as_object_mut) {
        if forms.is_empty() {
            return None;
        }
        forms
            .iter_mut()
            .filter(|(kind, _)| kind.starts_with("text/"))
            .for_each(|(_, form)| in_lines(form));
    }
    Some(output)
}

impl Drop for Session {
    /// Waiting closes the runner's stdin, at which it stops its kernel.
    fn drop(&mut self) {
        let _ = self.runner.wait();
    }
}
