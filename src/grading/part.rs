//! One graded function, and the words of its verdict.

use super::body::{line_if_blank, line_of_stdin};
use super::checklist::{CODE_INDENT, Status};
use super::trial::{Ending, Failure, Finding, NO_STDIN, Trial};
use crate::text::one_line;

const LONGEST_MESSAGE: usize = 500;
/// How much of a failed case's output is shown.
pub(super) const LAST_LINES: usize = 6;
const LONGEST_LINE: usize = 160;

/// A part's status and its detail.
pub(super) type PartResult = (Status, String);

pub(crate) struct Part {
    pub(crate) name: &'static str,
    /// Its file's path and text.
    pub(crate) file: (&'static str, &'static str),
    /// The parts that it calls. It is not run until they pass, so one mistake fails one part.
    pub(crate) needs: &'static [&'static str],
    pub(crate) check: fn(&Trial) -> Finding,
}

/// The part for a function in a game's `game/` folder, for use in its `check/` folder.
macro_rules! part {
    ($game:literal, $module:ident::$function:ident, $check:expr, needs $needs:expr) => {
        Part {
            name: stringify!($function),
            file: (
                concat!("src/", $game, "/game/", stringify!($module), ".rs"),
                include_str!(concat!("../game/", stringify!($module), ".rs")),
            ),
            needs: &$needs,
            check: |trial| $check(trial, $module::$function),
        }
    };
}
pub(crate) use part;

impl Part {
    /// The verdict on a function whose body begins with `todo!`.
    pub(super) fn verdict_if_blank(&self) -> Option<PartResult> {
        let line = line_if_blank(self.file.1, self.name)?;
        Some(self.verdict(Ending::Unwritten(self.line(line))))
    }

    /// Runs the check on a thread of this process.
    pub(super) fn run_here(&self) -> PartResult {
        // A thread that reads stdin would take the kernel's next command, and hang the notebook.
        if let Some(line) = line_of_stdin(self.file.1, self.name) {
            let failure =
                Failure { message: NO_STDIN.into(), line: self.line(line), ..Failure::default() };
            return self.verdict(Ending::Failed(failure));
        }
        self.verdict(Trial::run(self.check, false))
    }

    pub(super) fn verdict(&self, ending: Ending) -> PartResult {
        match ending {
            Ending::Passed(tried) => (Status::Passed, one_line(&tried, LONGEST_MESSAGE)),
            Ending::Unwritten(line) => {
                (Status::NotWritten, format!("a todo! in {}", self.place(line)))
            }
            Ending::Failed(failure) => (Status::Failed, self.explain(failure)),
        }
    }

    fn explain(&self, Failure { message, line, output, code }: Failure) -> String {
        let mut detail = format!("{} ({})", one_line(&message, LONGEST_MESSAGE), self.place(line));
        let printed: Vec<_> = output.lines().filter(|line| !line.trim().is_empty()).collect();
        if !printed.is_empty() {
            detail += "\nThe last lines that it printed:";
        }
        for line in &printed[printed.len().saturating_sub(LAST_LINES)..] {
            detail += &format!("\n{CODE_INDENT}{}", one_line(line, LONGEST_LINE));
        }
        if !code.is_empty() {
            detail +=
                &format!("\nTo repeat the case, paste this into a cell:\n{CODE_INDENT}{code}");
        }
        detail
    }

    fn line(&self, number: u32) -> Option<String> {
        Some(format!("{}, line {number}", self.file.0))
    }

    /// Where to look. A line outside `game/` would lead into code that the student did not write.
    fn place(&self, line: Option<String>) -> String {
        let folder = self.file.0.trim_end_matches(|letter| letter != '/');
        match line.unwrap_or_default().replace('\\', "/").rsplit_once(folder) {
            Some((_, in_folder)) => format!("{folder}{in_folder}"),
            None => self.file.0.into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The detail of a part that passes if it is run.
    fn detail(name: &'static str, text: &'static str) -> String {
        let check = |_: &Trial| Ok("it ran".into());
        Part { name, file: ("game/play.rs", text), needs: &[], check }.run_here().1
    }

    #[test]
    fn in_a_cell_only_the_part_that_reads_stdin_fails_without_being_run() {
        let text = "fn names() { /* stdin() */ \"stdin()\"; push(line); text.line(); Game::play() }
                    fn play() { play(); line() }
                    fn line() { std::io::stdin().lines() }";
        assert_eq!(detail("names", text), "it ran");
        assert_eq!(detail("play", text), format!("{NO_STDIN} (game/play.rs, line 3)"));
    }
}
