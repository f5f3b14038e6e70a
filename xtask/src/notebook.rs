//! A notebook file: its cells and their outputs.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use regex_lite::Regex;
use serde::Serialize;
use serde_json::{Value, json};

use crate::starter::tokens::tokens;

/// The key in an output's metadata under which the kernel records what a cell's run depended on, so
/// that out-of-date output can be detected. See `proxy/record/run.py`.
pub const RECORD: &str = "parlor_record";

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

/// Reads a text from a notebook's JSON, which may store it as one string or as a list of lines.
pub fn text(value: &Value) -> String {
    match value {
        Value::Array(lines) => lines.iter().filter_map(Value::as_str).collect(),
        other => other.as_str().unwrap_or_default().into(),
    }
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Compiles a regular expression and caches it, since many are used for every cell or formula.
pub fn pattern(pattern: &str) -> Rc<Regex> {
    thread_local!(static COMPILED: RefCell<BTreeMap<String, Rc<Regex>>> = RefCell::default());
    let compile = || Rc::new(Regex::new(pattern).expect("the patterns in this program are valid"));
    COMPILED.with_borrow_mut(|known| known.entry(pattern.into()).or_insert_with(compile).clone())
}

impl Notebook {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes =
            std::fs::read(path).with_context(|| format!("Could not read {}", path.display()))?;
        Self::parse(path, &bytes)
    }

    pub fn parse(path: &Path, bytes: &[u8]) -> Result<Self> {
        let no_notebook = || format!("{} is not a Jupyter notebook", path.display());
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let json: Value = serde_json::from_slice(bytes).with_context(no_notebook)?;
        let has_cells =
            json["cells"].as_array().is_some_and(|cells| cells.iter().all(Value::is_object));
        ensure!(json["nbformat"] == 4 && has_cells, "{}.", no_notebook());
        Ok(Self { path: path.into(), json })
    }

    /// The notebook as JSON, indented as Jupyter saves it.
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

    /// Whether this is one of the two assignments' notebooks, going by its metadata and not its
    /// name.
    pub fn is_assignment(&self) -> bool {
        self.json["metadata"]["parlor"]["game"].is_string()
    }

    /// The last cell that shows the table of `rpsls::check()` or `trapdoors::check()`.
    pub fn check_table(&self) -> Option<Cell<'_>> {
        let has_output = |cell: &Cell| cell.shown().is_some() || !cell.stream("stdout").is_empty();
        self.code_cells().filter(|cell| cell.code().contains("::check(")).filter(has_output).last()
    }

    /// All Markdown after the heading "My conclusion", without the prompt that the notebook came
    /// with. It is empty if the student wrote nothing, and `None` if the heading is gone.
    pub fn conclusion(&self) -> Option<String> {
        let texts = self.cells().filter(|cell| cell.json["cell_type"] == "markdown");
        let markdown = texts.map(Cell::source).collect::<Vec<_>>().join("\n\n");
        let heading = pattern(r"(?im)^#+ *My conclusion\b").find(&markdown)?;
        let prompt = pattern(r"\*?Double-click here, and say in your own words[^*\n]*\?\*?");
        Some(prompt.replace_all(&markdown[heading.end()..], "").trim().into())
    }
}

impl<'a> Cell<'a> {
    pub fn source(self) -> String {
        text(&self.json["source"])
    }

    /// The source without its comments.
    pub fn code(self) -> String {
        let source = self.source();
        let (mut code, mut end) = (String::new(), 0);
        for token in tokens(&source).into_iter().filter(|token| !token.text.starts_with("///")) {
            // Only spaces and comments lie between two tokens.
            let gap = &source[end..token.start];
            code += if gap.trim().is_empty() { gap } else { "\n" };
            code += token.text;
            end = token.start + token.text.len();
        }
        code.trim().into()
    }

    pub fn has_tag(self, tag: &str) -> bool {
        list(&self.json["metadata"]["tags"]).iter().any(|held| held == tag)
    }

    pub fn outputs(self) -> &'a [Value] {
        list(&self.json["outputs"])
    }

    /// Returns the cell's output on the stream `name`: `stdout`, `stderr` or `stdin`. JupyterLab
    /// saves input prompts and their answers under `stdin`.
    pub fn stream(self, name: &str) -> String {
        let parts = self.outputs().iter().filter(|output| output["name"] == name);
        parts.map(|output| text(&output["text"])).collect()
    }

    /// Returns the value that the cell displayed, if any, as a map from MIME type to content. Notes
    /// added by Parlor's kernel, such as hints, are skipped.
    pub fn shown(self) -> Option<&'a Value> {
        let outputs = self.outputs().iter().filter(|output| output["metadata"]["parlor"] != "note");
        outputs.filter_map(|output| output.get("data")).find(|&forms| *forms != json!({}))
    }

    /// Returns the PNG or JPEG image that the cell displayed, in base64, if there is one.
    pub fn chart(self) -> Option<String> {
        let shown = self.shown()?;
        Some(text(shown.get("image/png").or(shown.get("image/jpeg"))?).trim().into())
    }

    /// Whether the user answered an input prompt in this cell, according to the metadata that the
    /// kernel saved with its output.
    pub fn was_answered(self) -> bool {
        // Earlier releases of Parlor saved this metadata under the key `parlor_run`.
        let says_so = |output: &Value, key| output["metadata"][key]["answered"] == true;
        self.outputs().iter().any(|one| says_so(one, RECORD) || says_so(one, "parlor_run"))
    }
}

impl std::fmt::Display for Cell<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Cell {} (`{}`)", self.number, excerpt(&self.code()))
    }
}

/// The first line of a user's text, shortened and made safe to print in a terminal.
pub fn excerpt(text: &str) -> String {
    let line = text.lines().map(str::trim).find(|line| !line.is_empty()).unwrap_or_default();
    printable(line).chars().take(160).collect()
}

pub fn printable(text: &str) -> String {
    text.replace(char::is_control, "")
}

#[cfg(test)]
impl Notebook {
    /// A notebook of code cells that have been run, each with its source and outputs.
    pub fn of(cells: &[(&str, Value)]) -> Self {
        let cell = |(source, outputs): &(&str, Value)| {
            json!({
                "cell_type": "code", "execution_count": 1, "source": source, "outputs": outputs
            })
        };
        let cells: Vec<_> = cells.iter().map(cell).collect();
        Self { path: "test.ipynb".into(), json: json!({ "cells": cells }) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_conclusion_is_what_the_student_added_to_the_prompt() {
        let xtask = PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR").unwrap());
        for path in crate::project::ASSIGNMENTS {
            let mut notebook = Notebook::read(&xtask.with_file_name(path)).unwrap();
            assert_eq!(notebook.conclusion().as_deref(), Some(""));
            let own = json!({"cell_type": "markdown", "source": "It is *luck*?"});
            notebook.json["cells"].as_array_mut().unwrap().push(own);
            assert_eq!(notebook.conclusion().as_deref(), Some("It is *luck*?"));
        }
    }

    #[test]
    fn comments_are_not_sought_inside_literals() {
        let source = "f('\"', \"a//b\", r\"c\\\"); // \"d\"\n/* \"e\" */";
        let notebook = Notebook::of(&[(source, json!([]))]);
        let cell = notebook.cells().next().unwrap();
        assert_eq!(cell.code(), "f('\"', \"a//b\", r\"c\\\");");
    }
}
