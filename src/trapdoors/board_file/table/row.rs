//! One row of a table, and what each of its cells stands for.

use std::fmt;

use crate::trapdoors::board_file::prose::Line;
use crate::trapdoors::board_file::words::{Kind, Role};

#[derive(Clone)]
pub struct Row {
    pub line: usize,
    pub cells: Vec<String>,
    /// The role of each cell that is not empty.
    pub roles: Vec<Role>,
    /// The columns that hold a number.
    pub numbers: Vec<usize>,
    /// Split at spaces, where a title or a header has more words than it has columns.
    pub is_words: bool,
    /// The kind that makes a header of it, if it has only names such as "head" and "tail".
    pub names_ends_of: Option<Kind>,
    /// What the row above may call its lists, from left to right.
    pub captions: Vec<Caption>,
    /// The Markdown heading of the table that it starts.
    pub heading: Option<Line>,
}

#[derive(Clone)]
pub struct Caption {
    pub column: usize,
    pub name: String,
}

impl Row {
    pub fn new(line: usize, cells: Vec<String>, is_words: bool) -> Self {
        let (mut roles, mut numbers) = (Vec::new(), Vec::new());
        for (column, cell) in cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
            let role = Role::of(cell);
            numbers.extend((role == Role::Number).then_some(column));
            roles.push(role);
        }
        Self {
            line,
            cells,
            roles,
            numbers,
            is_words,
            names_ends_of: None,
            captions: Vec::new(),
            heading: None,
        }
    }

    /// Empty beyond the row's end.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn filled(&self) -> Vec<&str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty()).collect()
    }

    pub fn as_line(&self) -> Line {
        Line { number: self.line, text: self.filled().join(if self.is_words { " " } else { ", " }) }
    }

    /// The kind that a cell names, unless another cell names the other.
    pub fn label(&self) -> Option<Kind> {
        let mut kinds = self.roles.iter().filter_map(|role| role.as_kind());
        kinds.next().filter(|&first| kinds.all(|kind| kind == first))
    }

    /// The columns in which a row of jumps names a kind.
    pub fn kind_columns(&self) -> impl Iterator<Item = usize> {
        let is_a_kind = |&column: &usize| Role::of(self.cell(column)).as_kind().is_some();
        (0..self.cells.len()).filter(|_| self.numbers.len() > 1).filter(is_a_kind)
    }

    /// The text before its first number.
    pub fn lead(&self) -> String {
        let first = self.numbers.first().map_or(self.cells.len(), |&first| first);
        self.cells[..first].join(" ").trim().into()
    }

    /// The one word that the row is, such as "Snakes" or "Up:".
    pub fn as_heading(&self) -> Option<&str> {
        match self.roles[..] {
            [Role::Kind(_)] => Some(self.filled()[0]),
            [Role::Other] => Some(self.filled()[0].trim_end_matches(':'))
                .filter(|it| it.chars().all(char::is_alphabetic)),
            _ => None,
        }
    }

    /// "3" or "Snakes,3".
    pub fn is_a_count(&self) -> bool {
        let others = self.roles.iter().filter(|role| role.as_kind().is_none());
        others.eq([&Role::Number])
    }

    /// Two numbers side by side, of which one may be mistyped.
    pub fn has_a_pair(&self) -> bool {
        self.roles.windows(2).any(|two| {
            matches!(
                two,
                [Role::Number, Role::Number | Role::Mistyped] | [Role::Mistyped, Role::Number]
            )
        })
    }
}

/// The subject of a message.
impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_line().fmt(f)
    }
}
