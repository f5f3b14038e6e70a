//! The result of checking an assignment, as a table for a cell or a terminal.

use std::fmt;

use crate::console::kernel;
use crate::text::escape_html;

/// Begins the lines of a detail that are output or code.
pub(super) const CODE_INDENT: &str = "    ";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Status {
    Passed,
    Failed,
    NotWritten,
    Waiting,
}

impl Status {
    pub(super) const ALL: [Self; 4] = [Self::Passed, Self::Failed, Self::NotWritten, Self::Waiting];

    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::NotWritten => "not written",
            Self::Waiting => "waiting",
        }
    }

    /// Translucent, to suit both the light and the dark theme.
    fn background(self) -> &'static str {
        match self {
            Self::Passed => "rgba(0,158,115,0.3)",
            Self::Failed => "rgba(213,94,0,0.35)",
            Self::NotWritten | Self::Waiting => "rgba(128,128,128,0.2)",
        }
    }
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Row {
    pub(crate) name: String,
    pub(crate) status: Status,
    pub(crate) detail: String,
}

/// Each graded part of an assignment, and whether it is right. It shows as a table.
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
    pub(super) rows: Vec<Row>,
}

impl Checklist {
    /// Whether every part passed.
    pub fn all_passed(&self) -> bool {
        self.rows.iter().all(|row| row.status == Status::Passed)
    }

    /// Each part's name, status and detail. The status is `passed`, `failed`, `not written`, or
    /// `waiting` for a part that it needs. The detail of a failure may have several lines.
    pub fn rows(&self) -> Vec<[&str; 3]> {
        self.rows.iter().map(|row| [&row.name, row.status.word(), &row.detail]).collect()
    }

    fn score(&self) -> String {
        let passed = self.rows.iter().filter(|row| row.status == Status::Passed).count();
        format!("{passed} of {} parts pass the check against the assignment", self.rows.len())
    }

    fn html(&self) -> String {
        let left = "text-align:left;vertical-align:top";
        let mut rows = String::new();
        for Row { name, status, detail } in &self.rows {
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
             <thead><tr>{}</tr></thead><tbody>{rows}</tbody></table>",
            escape_html(self.title),
            self.score(),
            header.concat()
        )
    }

    fn show(&self) {
        kernel::show_html(&self.html(), &self.to_string());
        if !self.all_passed() {
            // A house rule is a fair reason to fail, so `cargo submit` is only asked to warn.
            let warning = format!("{}. The grader will see that in this table.", self.score());
            kernel::show("text/x-parlor-warning", &warning);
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
        Ok(())
    }
}
