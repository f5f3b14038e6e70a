//! What a cell did, less all that depends on the machine or on how Jupyter saved it.

use crate::notebook::{Cell, excerpt, pattern, text};

/// Ends each line in which the library tells how far a long run has come.
const PROGRESS_MARK: char = '\u{2063}';

/// Our kernel cuts a flood of output short and a bare one does not, so only its start counts.
const MOST_LINES: usize = 5_000;
const MOST_CHARACTERS: usize = 500_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcome {
    pub stdout: String,
    pub stderr: String,
    /// The cell's value as text, and its picture if that is a form of its own.
    pub shown: Option<(String, Option<String>)>,
    /// How it failed, as in `panicked: "boom"`.
    pub failure: Option<String>,
}

impl Outcome {
    /// A bare kernel tells of failures on stderr. There a panic can be recognized by its backtrace,
    /// which our kernel never shows, but an error through `?` is like any other line.
    pub fn of(cell: Cell) -> Self {
        let stdout = cell.stream("stdout");
        let stdout = stdout.lines().filter(|line| !line.ends_with(PROGRESS_MARK));
        let stderr = cell.stream("stderr");
        // `dbg!` names a line of the code that the kernel writes around the cell's.
        let stderr = pattern(r"(?m)^\[\S*lib\.rs:[\d:]+\] ").replace_all(&stderr, "");
        // The kernel may leave out the richer forms of a value, depending on what ran before.
        let shown = cell.shown().map(|forms| {
            let all = || forms.as_object().into_iter().flatten().map(|(_, form)| text(form));
            (forms.get("text/plain").map_or_else(|| all().collect(), text), cell.picture())
        });
        let error = cell.outputs().iter().find(|output| output["output_type"] == "error");
        let is_bare_panic = shown.is_none() && stderr.contains("stack backtrace:");
        let panic = pattern(r"panicked at .*\n(.*)").captures(&stderr).filter(|_| is_bare_panic);
        let failure = match (panic, error) {
            (_, Some(error)) if error["ename"] == "Panic" => {
                Some(panicked(&text(&error["evalue"])))
            }
            (Some(panic), _) => Some(panicked(&panic[1])),
            (None, error) => error.map(|error| in_error(&text(&error["evalue"]))),
        };
        Self { stdout: start_of(stdout), stderr: start_of(stderr.lines()), shown, failure }
    }

    /// Earlier releases saved a chart only inside its HTML, and in other bytes. There the text,
    /// which lists the chart's values, has to do.
    pub fn shows_the_same_as(&self, other: &Self) -> bool {
        match (&self.shown, &other.shown) {
            (Some((one, None)), Some((other, _))) | (Some((one, _)), Some((other, None))) => {
                one == other
            }
            (one, other) => one == other,
        }
    }

    pub fn is_blank(&self) -> bool {
        self.stdout.is_empty() && self.stderr.is_empty() && self.shown.is_none()
    }
}

fn in_error(message: &str) -> String {
    format!("ended in an error: \"{}\"", excerpt(message))
}

fn panicked(message: &str) -> String {
    format!("panicked: \"{}\"", excerpt(message))
}

fn start_of<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let text: String = lines.take(MOST_LINES).map(as_displayed).collect();
    text.chars().take(MOST_CHARACTERS).collect()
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
            {"name": "stderr", "text": "[src/lib.rs:9:4] x = 5\n"},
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
    fn our_kernel_and_a_bare_one_give_the_same_outcome() {
        let printing = |lines| json!({"name": "stdout", "text": "again\n".repeat(lines)});
        let value = json!({"data": {"text/plain": "5"}});
        let note = json!({"data": {"text/plain": "Left out."}, "metadata": {"parlor": "note"}});
        let ours = json!([printing(10_000), {"data": {}}, note, value]);
        assert_eq!(outcome(ours), outcome(json!([printing(12_000), value])));

        let ours = json!([{"output_type": "error", "ename": "Panic", "evalue": "boom"}]);
        let said = "thread 'a' panicked at x:1:\nboom\nstack backtrace:\n";
        let bare = json!([{"name": "stderr", "text": said}]);
        assert_eq!(outcome(ours).failure, outcome(bare).failure);
    }

    #[test]
    fn a_panic_that_our_kernel_let_pass_was_caught() {
        let ours = json!([{"name": "stderr", "text": "thread 'a' panicked at x:1:\nboom\n"}]);
        assert_eq!(outcome(ours).failure, None);
    }

    #[test]
    fn a_changed_picture_is_another_outcome() {
        let chart = |png| outcome(json!([{"data": {"text/plain": "Wins", "image/png": png}}]));
        assert!(chart("AAAA").shows_the_same_as(&chart("AAAA")));
        assert!(!chart("AAAA").shows_the_same_as(&chart("BBBB")));
    }

    #[test]
    fn a_chart_that_a_release_saved_is_judged_by_its_text() {
        let html = "<img src=\"data:image/png;base64,AAAA\">";
        let saved = outcome(json!([{"data": {"text/plain": "Wins: 5", "text/html": html}}]));
        let fresh = |text| outcome(json!([{"data": {"text/plain": text, "image/png": "BBBB"}}]));
        assert!(fresh("Wins: 5").shows_the_same_as(&saved));
        assert!(!fresh("Wins: 6").shows_the_same_as(&saved));
    }
}
