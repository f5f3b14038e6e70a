//! What a cell did, less all that depends on the machine or on how Jupyter saved it.

use crate::notebook::{Cell, excerpt, pattern, text, without_compile_notices};

/// Ends each line in which the library tells how far a long run has come.
const PROGRESS_MARK: char = '\u{2063}';

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcome {
    pub stdout: String,
    pub stderr: String,
    /// The cell's value as text, and its picture.
    pub shown: Option<(String, Option<String>)>,
    /// How it failed, as in `panicked: "boom"`.
    pub failure: Option<String>,
}

impl Outcome {
    /// An error through `?` is no failure here: once saved, it is like any other line on stderr.
    pub fn of(cell: Cell) -> Self {
        let stdout = cell.stream("stdout");
        let stdout = stdout.lines().filter(|line| !line.ends_with(PROGRESS_MARK));
        let stderr = without_compile_notices(&cell.stream("stderr"));
        // `dbg!` names a line of the code that the kernel writes around the cell's.
        let stderr = pattern(r"(?m)^\[\S*lib\.rs:[\d:]+\] ").replace_all(&stderr, "");
        // The kernel may leave out the richer forms of a value, depending on what ran before.
        let shown = cell.shown().map(|forms| {
            let all = || forms.as_object().into_iter().flatten().map(|(_, form)| text(form));
            (forms.get("text/plain").map_or_else(|| all().collect(), text), cell.chart())
        });
        let error = cell.outputs().iter().find(|output| output["output_type"] == "error");
        let panic = pattern(r"panicked at .*\n(.*)").captures(&stderr).filter(|_| shown.is_none());
        let failure = match (panic, error) {
            (Some(panic), _) => Some(format!("panicked: \"{}\"", excerpt(&panic[1]))),
            (None, error) => error.map(|error| in_error(&text(&error["evalue"]))),
        };
        Self {
            stdout: stdout.map(as_displayed).collect(),
            stderr: stderr.lines().map(as_displayed).collect(),
            shown,
            failure,
        }
    }

    pub fn is_blank(&self) -> bool {
        self.stdout.is_empty() && self.stderr.is_empty() && self.shown.is_none()
    }
}

pub fn in_error(message: &str) -> String {
    format!("ended in an error: \"{}\"", excerpt(message))
}

/// JupyterLab saves a line as a terminal shows it, where a carriage return writes over the start.
fn as_displayed(line: &str) -> String {
    let write_over = |under: String, over: &str| {
        over.chars().chain(under.chars().skip(over.chars().count())).collect()
    };
    line.split('\r').fold(String::new(), write_over) + "\n"
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::notebook::Notebook;

    fn outcome(outputs: Value) -> Outcome {
        Outcome::of(Notebook::of(&[("", outputs)]).cells().next().unwrap())
    }

    #[test]
    fn what_depends_on_the_machine_is_left_out() {
        let slow = json!([
            {"name": "stderr", "text": "   Compiling polars v0.55.2\n[src/lib.rs:9:4] x = 5\n"},
            {"name": "stdout", "text": "5% played\u{2063}\n"},
            {"name": "stdout", "text": ["1 of 2\r2\n", "done\n"]},
            {"data": {"text/plain": "Wins", "text/html": "<p>Wins</p>"}},
        ]);
        let quick = json!([
            {"name": "stdout", "text": "2 of 2\ndone\n"},
            {"name": "stderr", "text": "[cell/src/lib.rs:120:4] x = 5\n"},
            {"data": {"text/plain": ["Wins"]}},
        ]);
        assert_eq!(outcome(slow), outcome(quick));
    }

    #[test]
    fn a_changed_picture_is_another_outcome() {
        let chart = |png| outcome(json!([{"data": {"text/plain": "Wins", "image/png": png}}]));
        assert_ne!(chart("AAAA"), chart("BBBB"));
    }
}
