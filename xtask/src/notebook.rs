//! A notebook file: its cells, their outputs, and running it afresh.

use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use regex_lite::Regex;
use serde::Serialize;
use serde_json::Value;

use crate::process::read;
use crate::python::Python;

#[derive(Clone)]
pub struct Notebook {
    pub path: PathBuf,
    pub json: Value,
}

/// One cell. Its number counts every cell from the top, from 1, as JupyterLab's status bar does.
#[derive(Clone, Copy)]
pub struct Cell<'a> {
    pub number: usize,
    pub json: &'a Value,
}

/// A notebook stores a text whole or as a list of lines.
pub fn text(value: &Value) -> String {
    match value {
        Value::Array(lines) => lines.iter().filter_map(Value::as_str).collect(),
        other => other.as_str().unwrap_or_default().into(),
    }
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn pattern(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the patterns in this program are valid")
}

/// What cargo prints while a cell compiles a crate, which is no error.
pub fn is_compile_notice(output: &Value) -> bool {
    let notice = pattern(r"^\s*Compiling \S+ v\d");
    output["name"] == "stderr" && text(&output["text"]).lines().all(|line| notice.is_match(line))
}

impl Notebook {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes =
            std::fs::read(path).with_context(|| format!("Could not read {}", path.display()))?;
        Self::parse(path, &bytes)
    }

    fn parse(path: &Path, bytes: &[u8]) -> Result<Self> {
        let no_notebook = || format!("{} is not a Jupyter notebook", path.display());
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let json: Value = serde_json::from_slice(bytes).with_context(no_notebook)?;
        let has_cells =
            json["cells"].as_array().is_some_and(|cells| cells.iter().all(Value::is_object));
        ensure!(json["nbformat"] == 4 && has_cells, "{}.", no_notebook());
        Ok(Self { path: path.into(), json })
    }

    /// Laid out as Jupyter saves it.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let layout = serde_json::ser::PrettyFormatter::with_indent(b" ");
        self.json.serialize(&mut serde_json::Serializer::with_formatter(&mut bytes, layout))?;
        bytes.push(b'\n');
        Ok(bytes)
    }

    pub fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into()
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell<'_>> {
        (1..).zip(list(&self.json["cells"])).map(|(number, json)| Cell { number, json })
    }

    pub fn code_cells(&self) -> impl Iterator<Item = Cell<'_>> {
        self.cells().filter(|cell| cell.json["cell_type"] == "code")
    }

    fn edit_outputs(mut self, edit: impl Fn(&mut Vec<Value>)) -> Self {
        let cells = self.json["cells"].as_array_mut().into_iter().flatten();
        cells.filter_map(|cell| cell.get_mut("outputs")?.as_array_mut()).for_each(edit);
        self
    }

    /// These name folders of the machine, and bury a page.
    pub fn without_compile_notices(self) -> Self {
        self.edit_outputs(|outputs| outputs.retain(|output| !is_compile_notice(output)))
    }

    /// JupyterLab saves prompts and answers in a stream that nbconvert leaves out of a page.
    pub fn with_answers_as_output(self) -> Self {
        self.edit_outputs(|outputs| {
            for output in outputs.iter_mut().filter(|output| output["name"] == "stdin") {
                output["name"] = "stdout".into();
            }
        })
    }

    /// Gives the notebook to nbconvert, in the notebook's folder, and returns what it writes.
    pub fn convert(&self, nbconvert: &mut Command) -> Result<String> {
        let mut input = tempfile::tempfile()?;
        input.write_all(&self.to_bytes()?)?;
        input.rewind()?;
        read(nbconvert.args(["--stdin", "--stdout"]).stdin(input).current_dir(self.folder()))
    }

    /// A copy run in a fresh kernel. Interactive games use `seed` and answer their own questions.
    pub fn rerun(&self, python: &Python, seed: u64) -> Result<Self> {
        let mut nbconvert = python.module("nbconvert");
        nbconvert.env("PARLOR_SCRIPTED", seed.to_string()).args([
            "--to=notebook",
            "--execute",
            // The checks name the cell of an error better than a Python traceback does.
            "--allow-errors",
            "--ExecutePreprocessor.kernel_name=rust",
            "--ExecutePreprocessor.startup_timeout=600",
            "--ExecutePreprocessor.record_timing=False",
            "--ExecutePreprocessor.coalesce_streams=True",
        ]);
        Ok(Self::parse(&self.path, self.convert(&mut nbconvert)?.as_bytes())?
            .without_compile_notices())
    }
}

impl<'a> Cell<'a> {
    pub fn source(self) -> String {
        text(&self.json["source"])
    }

    /// The source without its comments.
    pub fn code(self) -> String {
        pattern(r"(?s:/\*.*?\*/)|//.*").replace_all(&self.source(), "").trim().into()
    }

    pub fn has_tag(self, tag: &str) -> bool {
        list(&self.json["metadata"]["tags"]).iter().any(|held| held == tag)
    }

    pub fn outputs(self) -> &'a [Value] {
        list(&self.json["outputs"])
    }

    /// All that the cell printed or showed, as plain text.
    pub fn output_text(self) -> String {
        let plain = |output: &Value| text(&output["text"]) + &text(&output["data"]["text/plain"]);
        self.outputs().iter().map(plain).collect()
    }

    /// The cell's chart, as a PNG in base64.
    pub fn chart(self) -> Option<String> {
        self.outputs()
            .iter()
            .map(|output| text(&output["data"]["image/png"]))
            .find(|png| !png.is_empty())
    }
}

impl std::fmt::Display for Cell<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Cell {} (`{}`)", self.number, excerpt(&self.code()))
    }
}

/// The start of a user's text, safe to print.
pub fn excerpt(text: &str) -> String {
    let line = text.lines().map(str::trim).find(|line| !line.is_empty()).unwrap_or_default();
    line.chars().filter(|character| !character.is_control()).take(160).collect()
}
