//! The result of checking an assignment, as a table for a cell or a terminal.

use std::fmt;

use crate::console::kernel;
use crate::text::escape_html;

/// In the explanation of a check's result, a line with this indent is program output or code, and
/// is shown in a fixed-width font.
pub(super) const CODE_INDENT: &str = "    ";

const NOTE_ON_WAITING: &str = "A waiting part may still earn its mark: the marker checks it with \
                               correct versions of the parts that it needs.";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Status {
    Passed,
    Failed,
    NotWritten,
    Waiting,
    /// The check could not be run here, so the graded function may be right or wrong.
    NotChecked,
}

impl Status {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::NotWritten => "not written",
            Self::Waiting => "waiting",
            Self::NotChecked => "not checked",
        }
    }

    /// Returns the status's background colour, which is translucent to suit light and dark themes.
    fn background(self) -> &'static str {
        match self {
            Self::Passed => "rgba(0,158,115,0.3)",
            Self::Failed => "rgba(213,94,0,0.35)",
            _ => "rgba(128,128,128,0.2)",
        }
    }
}

/// The result of checking one graded function.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct PartResult {
    pub(crate) status: Status,
    pub(crate) detail: String,
    pub(crate) review: Review,
}

impl PartResult {
    pub(super) fn new(status: Status, detail: String) -> Self {
        Self { status, detail, review: Review::default() }
    }
}

/// What a teacher needs in order to judge by eye the messages that a graded function prints.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Review {
    /// Why a teacher should read the function's printed messages, although it passed the check.
    pub doubt: Option<String>,
    pub examples: Vec<Example>,
}

/// What a graded function printed in one test case.
#[derive(Clone, PartialEq, Eq)]
pub struct Example {
    /// What happened in the test case's game, such as "A tie: both chose rock".
    pub caption: String,
    /// The last lines that a player would have seen, including prompts and typed answers.
    pub screen: String,
}

/// Each graded function of an assignment, and whether it is right. A cell shows it as a table.
///
/// ```
/// let checklist = parlor::rpsls::check();
/// for [name, status, detail] in checklist.rows() {
///     println!("{name} {status}: {detail}");
/// }
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Checklist {
    pub(super) title: &'static str,
    pub(super) rows: Vec<(String, PartResult)>,
}

impl Checklist {
    /// Whether every graded function passed its check.
    pub fn all_passed(&self) -> bool {
        self.count(Status::Passed) == self.rows.len()
    }

    /// Returns each graded function's name, status and explanation. The status is `passed`,
    /// `failed`, `not written`, `waiting` (a function that it calls has not passed), or `not
    /// checked` (the check cannot run here). The explanation of a failure may have several lines.
    pub fn rows(&self) -> Vec<[&str; 3]> {
        self.rows.iter().map(|(name, it)| [name, it.status.word(), &it.detail]).collect()
    }

    /// Returns samples of what each graded function printed, in the order of `rows`. `cargo mark`
    /// shows the samples to the teacher.
    #[doc(hidden)]
    pub fn reviews(&self) -> Vec<&Review> {
        self.rows.iter().map(|(_, result)| &result.review).collect()
    }

    fn count(&self, status: Status) -> usize {
        self.rows.iter().filter(|(_, result)| result.status == status).count()
    }

    fn note(&self) -> Option<&str> {
        (self.count(Status::Waiting) > 0).then_some(NOTE_ON_WAITING)
    }

    fn score(&self) -> String {
        let passed = self.count(Status::Passed);
        format!("{passed} of {} parts pass the check against the assignment", self.rows.len())
    }

    fn html(&self) -> String {
        let left = "text-align:left;vertical-align:top";
        let mut rows = String::new();
        for (name, PartResult { status, detail, .. }) in &self.rows {
            let (word, colour, detail) =
                (status.word(), status.background(), detail_as_html(detail));
            rows += &format!(
                "<tr><td style=\"{left};white-space:nowrap\">{name}</td>\
                 <td style=\"{left};white-space:nowrap;background-color:{colour}\">{word}</td>\
                 <td style=\"{left}\">{detail}</td></tr>"
            );
        }
        let header =
            ["part", "status", "detail"].map(|it| format!("<th style=\"{left}\">{it}</th>"));
        format!(
            "<p style=\"margin-bottom:0.4em\"><b>{}</b><br>{}</p><table style=\"margin-left:0\">\
             <thead><tr>{}</tr></thead><tbody>{rows}</tbody></table>{}",
            escape_html(self.title),
            self.score(),
            header.concat(),
            self.note().map(|note| format!("<p>{note}</p>")).unwrap_or_default()
        )
    }

    fn show(&self) {
        kernel::show_html(&self.html(), &self.to_string());
        if !self.all_passed() {
            // A student may have changed the rules on purpose, so a failed check makes `cargo
            // submit` warn, but not refuse to write the hand-in.
            let warning = format!("{}. The grader will see that in this table.", self.score());
            kernel::warn_at_hand_in(&warning);
        }
    }
}

fn detail_as_html(detail: &str) -> String {
    let mut lines = detail.lines();
    let mut html = escape_html(lines.next().unwrap_or_default());
    for line in lines {
        html += &match line.strip_prefix(CODE_INDENT) {
            Some(code) => format!(
                "<div style=\"margin-left:1.5em;font-family:monospace;white-space:pre-wrap;\
                 overflow-wrap:anywhere\">{}</div>",
                escape_html(code)
            ),
            None => format!("<div style=\"margin-top:0.5em\">{}</div>", escape_html(line)),
        };
    }
    html
}

kernel::shows_in_cell!(Checklist, Checklist::show);

impl fmt::Display for Checklist {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.title, self.score())?;
        let rows = self.rows();
        let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
        let (names, statuses) = (width(0), width(1));
        for [name, status, detail] in &rows {
            let detail = detail.replace('\n', "\n      ");
            write!(f, "\n  {name:names$}  {status:statuses$}  {detail}")?;
        }
        self.note().map_or(Ok(()), |note| write!(f, "\n{note}"))
    }
}
