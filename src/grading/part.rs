//! Defines `Part`, one graded function with its check, and turns the check's result into text.

use super::body::{line_if_blank, line_of_stdin, line_of_stdout};
use super::checklist::{CODE_INDENT, PartResult, Status};
use super::trial::{Ending, Failure, Finding, NO_STDIN, Trial, last_lines};
use crate::text::one_line;

const LONGEST_MESSAGE: usize = 500;
/// How many lines of a failed case's output are shown.
pub(super) const LAST_LINES: usize = 6;

const NO_STDOUT: &str = "the check cannot read `std::println!` or `stdout()` in a notebook. Use \
                         plain `println!`, or run `cargo run -- check` in a terminal";

pub(crate) struct Part {
    pub(crate) name: &'static str,
    /// The path and the text of the file that holds the function.
    pub(crate) file: (&'static str, &'static str),
    /// The other graded functions that this one calls. It is checked only after they pass, so that
    /// one mistake causes only one failure.
    pub(crate) needs: &'static [&'static str],
    pub(crate) check: fn(&Trial) -> Finding,
    /// Whether the check judges what the function prints.
    pub(crate) prints: bool,
}

/// Builds the `Part` that pairs a graded function in `game/` with its check. The macro must be
/// called from the same game's `check/` folder, because it includes the source by a relative path.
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
            prints: false,
        }
    };
}
pub(crate) use part;

impl Part {
    /// Returns the result "not written" if the function's body begins with `todo!`.
    pub(super) fn result_if_blank(&self) -> Option<PartResult> {
        let line = line_if_blank(self.file.1, self.name)?;
        Some(self.result(Ending::Unwritten(self.line(line))))
    }

    /// Runs the check on a thread of this process.
    pub(super) fn run_here(&self) -> PartResult {
        // Fail a function that reads stdin without running it. In a notebook, stdin carries the
        // kernel's commands, so reading it would hang the notebook.
        if let Some(line) = line_of_stdin(self.file.1, self.name) {
            let failure =
                Failure { message: NO_STDIN.into(), line: self.line(line), ..Failure::default() };
            return self.result(Ending::Failed(failure));
        }
        if self.prints
            && let Some(line) = line_of_stdout(self.file.1)
        {
            let place = self.place(self.line(line));
            return PartResult::new(Status::NotChecked, format!("{NO_STDOUT} ({place})"));
        }
        self.run(Trial::default())
    }

    pub(super) fn run(&self, trial: Trial) -> PartResult {
        let mut result = self.result(trial.run(self.check));
        result.review = trial.review().clone();
        if let Some(doubt) = &result.review.doubt {
            result.detail += &format!(", but {doubt}");
        }
        result
    }

    pub(super) fn result(&self, ending: Ending) -> PartResult {
        let (status, detail) = match ending {
            Ending::Passed(tried) => (Status::Passed, one_line(&tried, LONGEST_MESSAGE)),
            Ending::Unwritten(line) => {
                (Status::NotWritten, format!("a todo! in {}", self.place(line)))
            }
            Ending::Failed(failure) => (Status::Failed, self.explain(failure)),
        };
        PartResult::new(status, detail)
    }

    fn explain(&self, Failure { message, line, output, code }: Failure) -> String {
        let mut detail = format!("{} ({})", one_line(&message, LONGEST_MESSAGE), self.place(line));
        let printed = last_lines(&output, LAST_LINES);
        if !printed.is_empty() {
            detail += "\nThe last lines that it printed:";
        }
        for line in printed {
            detail += &format!("\n{CODE_INDENT}{line}");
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

    /// Returns the file and line to cite in a check's result. A line outside `game/` is in code
    /// that the student did not write, so the graded function's file is cited instead.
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

    /// Returns the explanation that the function `name` in the source `text` gets from a check that
    /// always passes: "it ran", unless the function was rejected without being run.
    fn detail(name: &'static str, text: &'static str) -> String {
        let check = |_: &Trial| Ok("it ran".into());
        Part { name, file: ("game/play.rs", text), needs: &[], check, prints: true }
            .run_here()
            .detail
    }

    #[test]
    fn in_a_cell_only_the_part_that_reads_stdin_fails_without_being_run() {
        let text = "fn names() { /* stdin() */ \"stdin()\"; push(line); text.line(); Game::play() }
                    fn play() { play(); line() }
                    fn line() { std::io::stdin().lines() }";
        assert_eq!(detail("names", text), "it ran");
        assert_eq!(detail("play", text), format!("{NO_STDIN} (game/play.rs, line 3)"));
    }

    #[test]
    fn in_a_cell_a_part_that_prints_past_the_check_is_not_run() {
        assert_eq!(detail("play", "fn play() { /* std::print!() */ stdout().flush() }"), "it ran");
        for text in ["fn play() { std::println!() }", "fn say() { writeln!(io::stdout()) }"] {
            assert_eq!(detail("play", text), format!("{NO_STDOUT} (game/play.rs, line 1)"));
        }
    }
}
