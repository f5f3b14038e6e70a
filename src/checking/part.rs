//! The graded parts of an assignment, and which of them can be checked yet.

use super::body::{line_if_blank, line_of_stdin};
use super::checklist::{Checklist, Row, Status};
use super::trial::{Ending, Finding, Line, Trial};
use crate::text::one_line;

const LONGEST_FAILURE: usize = 400;

const NO_STDIN: &str = "a notebook has no `stdin()` to read. Use `ask(…)?` or `ask_or(…)?`, whichever the file imports";

/// One graded function. `Functions` holds all of a game's, so that tests can put others in.
pub(crate) struct Part<Functions> {
    pub(crate) name: &'static str,
    /// Its file's path and text. See [`game_file`].
    pub(crate) file: (&'static str, &'static str),
    /// The parts that it calls. It is not run until they pass, so one mistake fails one part.
    pub(crate) needs: &'static [&'static str],
    pub(crate) check: fn(&Trial, Functions) -> Finding,
}

/// The path and the text of a file in a game's `game/` folder, for a file in its `check/` folder.
macro_rules! game_file {
    ($game:literal, $name:literal) => {
        (concat!("src/", $game, "/game/", $name), include_str!(concat!("../game/", $name)))
    };
}
pub(crate) use game_file;

/// Checks the parts, each of which must come after those that it needs.
pub(crate) fn check_all<Functions: Copy + Send + 'static>(
    game: &str,
    title: &'static str,
    parts: &[Part<Functions>],
    functions: Functions,
) -> Checklist {
    let mut rows: Vec<Row> = Vec::new();
    for part in parts {
        let mut lacking = Vec::new();
        for (earlier, row) in parts.iter().zip(&rows) {
            if part.needs.contains(&earlier.name) && row.status != Status::Passed {
                lacking.push(earlier.name);
            }
        }
        let (status, detail) = part.judge(&lacking, functions);
        rows.push(Row { name: format!("{game}::{}", part.name), status, detail });
    }
    Checklist { title, rows }
}

impl<Functions: Send + 'static> Part<Functions> {
    fn judge(&self, lacking: &[&str], functions: Functions) -> (Status, String) {
        let unwritten = |line| (Status::NotWritten, format!("a todo! in {}", self.place(line)));
        let (path, text) = self.file;
        let in_file = |number| Some(Line { file: path.into(), number });
        if let Some(number) = line_if_blank(text, self.name) {
            return unwritten(in_file(number));
        }
        if !lacking.is_empty() {
            return (Status::Waiting, format!("needs {} to pass first", lacking.join(", ")));
        }
        // It must not be run: its thread would wait for ever, and swallow the kernel's commands.
        if let Some(number) = line_of_stdin(text, self.name) {
            return (Status::Failed, format!("{NO_STDIN} ({})", self.place(in_file(number))));
        }
        let check = self.check;
        match Trial::run(move |trial| check(trial, functions)) {
            Ending::Right(tried) => (Status::Passed, tried),
            Ending::Unwritten(line) => unwritten(line),
            Ending::Wrong(why, line) => {
                let why = one_line(&why, LONGEST_FAILURE);
                (Status::Failed, format!("{why} ({})", self.place(line)))
            }
        }
    }

    /// Where to look. A line in another file would lead into code that the student did not write.
    fn place(&self, line: Option<Line>) -> String {
        let path = self.file.0;
        match line.filter(|line| line.file.replace('\\', "/").ends_with(path)) {
            Some(line) => format!("{path}, line {}", line.number),
            None => path.into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The status and the detail of `names`, and of `play`, which needs it. Both pass if run.
    fn verdicts(text: &'static str) -> Vec<String> {
        let part = |name, needs| Part::<()> {
            name,
            file: ("play.rs", text),
            needs,
            check: |_, ()| Ok("it ran".into()),
        };
        let checklist = check_all("", "", &[part("names", &[]), part("play", &["names"])], ());
        checklist.rows().iter().map(|row| row[1..].join(": ")).collect()
    }

    #[test]
    fn a_part_that_reads_stdin_fails_without_being_run() {
        for text in [
            "fn play() { names() }\nfn names() {\n std::io::stdin().read_line(&mut line); }",
            "fn play() { line() }\nfn names() { name() } fn name() { name(); line() }\n\
             fn line() { stdin().lines() }",
        ] {
            let verdicts = verdicts(text);
            assert!(verdicts[0].starts_with("failed: a notebook has no `stdin()`"), "{verdicts:?}");
            assert!(verdicts[0].contains("ask(") && verdicts[0].ends_with("(play.rs, line 3)"));
            assert!(verdicts[1].starts_with("waiting"), "{verdicts:?}");
        }
    }

    #[test]
    fn only_the_part_that_calls_stdin_is_blamed() {
        let verdicts = verdicts(
            "fn names() { /* stdin() */ \"stdin()\"; push(line); text.line(); Game::play() }
             fn play() { line() }
             fn line() { stdin() }",
        );
        assert_eq!(verdicts[0], "passed: it ran");
        assert!(verdicts[1].starts_with("failed"), "{verdicts:?}");
    }
}
