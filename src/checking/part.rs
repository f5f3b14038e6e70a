//! The graded parts of an assignment, and which of them can be checked yet.

use super::checklist::{Checklist, Row, Status};
use super::trial::{Ending, Finding, Line, Trial};
use crate::{text::one_line, tokens};

const LONGEST_FAILURE: usize = 400;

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
        if let Some(number) = self.line_if_blank() {
            return unwritten(Some(Line { file: self.file.0.into(), number }));
        }
        if !lacking.is_empty() {
            return (Status::Waiting, format!("needs {} to pass first", lacking.join(", ")));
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

    /// The line of the `todo!` that the function's body begins with, if it does.
    fn line_if_blank(&self) -> Option<u32> {
        let text = self.file.1;
        let body = tokens::find(text, "fn", self.name)?.body?;
        let [name, bang, ..] = &tokens::tokens(&text[body.clone()])[..] else { return None };
        let line = 1 + text[..body.start + name.start].matches('\n').count() as u32;
        (name.text == "todo" && bang.text == "!").then_some(line)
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
