//! From text to rows of cells, whatever separates them.

use std::{fmt, mem::take};

use super::words::{Kind, kind_in, mark, number, pairs};
use crate::error::{Result, refuse};
use crate::text::quoted;

/// The later wins a tie: a space may be mere padding, and a comma a decimal one.
const SEPARATORS: [char; 5] = [' ', ',', '|', '\t', ';'];

pub struct Row {
    pub line: usize,
    pub cells: Vec<String>,
    /// The [`mark`] of each cell that is filled.
    pub marks: String,
    /// The columns that hold a number.
    pub numbers: Vec<usize>,
    /// Split at spaces, where a title or a header has more words than it has columns.
    pub is_words: bool,
}

impl Row {
    pub fn new(line: usize, cells: Vec<String>, is_words: bool) -> Self {
        let numbers = (0..cells.len()).filter(|&at| number(&cells[at]).is_some()).collect();
        let marks = cells.iter().filter(|it| !it.is_empty()).map(|it| mark(it, None)).collect();
        Self { line, cells, marks, numbers, is_words }
    }

    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn filled(&self) -> Vec<&str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty()).collect()
    }

    pub fn text(&self) -> String {
        self.filled().join(if self.is_words { " " } else { ", " })
    }

    /// The kind that a cell is, unlike the note "by the long snake".
    pub fn label(&self) -> Kind {
        kind_in(&String::from_iter(self.filled().into_iter().filter(|it| mark(it, None) == 'K')))
    }

    fn is_well_split(&self) -> bool {
        let is_paired = self.marks.contains('T') && !pairs(&self.filled(), None).is_empty();
        let names = self.cells.iter().filter(|it| is_paired || kind_in(it).is_none());
        // As when "16,0 6,0" is split at its commas.
        let mut halves = self.cells.iter().filter_map(|it| it.split_once(char::is_whitespace));
        !halves.any(|(one, other)| number(one).and(number(other.trim())).is_some())
            && self.numbers.len() + names.filter(|it| "FTSG".contains(mark(it, None))).count() >= 2
    }
}

/// The subject of a message.
impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Line {}, {},", self.line, quoted(&self.text()))
    }
}

/// The rows that are neither empty nor ruled lines, split at the separator that suits most of them.
pub fn rows(text: &str) -> Result<Vec<Row>> {
    let splits = SEPARATORS.iter().map(|&separator| split(text, separator));
    let suited = |rows: &[Row]| rows.iter().filter(|row| row.is_well_split()).count();
    match splits.max_by_key(|(rows, _)| suited(rows)).unwrap_or_default() {
        (_, Some(line)) => refuse!("A quotation mark on line {line} hides the rows after it."),
        (rows, None) => Ok(rows),
    }
}

/// Also gives the line of a quotation mark that is left open, or takes in rows as ditto marks do.
fn split(text: &str, separator: char) -> (Vec<Row>, Option<usize>) {
    let (mut rows, mut cells, mut cell) = (Vec::new(), Vec::new(), String::new());
    let (mut line, mut first_line, mut quote, mut stray) = (1, 1, None, None);
    let is_row =
        |line: &str| line.split(SEPARATORS).filter(|it| "NG".contains(mark(it, None))).count() > 1;
    let mut characters = text.chars().chain(['\n']).peekable();
    while let Some(c) = characters.next() {
        let ends_cell = c == '\n' || c == separator || (separator == ' ' && c.is_whitespace());
        match (c, quote) {
            ('"', None) if cell.is_empty() => quote = Some(line),
            ('"', Some(opened)) if characters.next_if_eq(&'"').is_none() => {
                stray = stray.or(quote.take().filter(|_| opened < line && cell.lines().any(is_row)))
            }
            (_, None) if ends_cell && (separator != ' ' || !cell.is_empty()) => {
                cells.push(take(&mut cell).trim().to_owned())
            }
            (_, None) if c.is_whitespace() && cell.is_empty() => {}
            _ => cell.push(c),
        }
        line += usize::from(c == '\n');
        if c == '\n' && quote.is_none() {
            let row = Row::new(first_line, take(&mut cells), separator == ' ');
            rows.extend(row.cells.concat().contains(|c| !"-=:`".contains(c)).then_some(row));
            first_line = line;
        }
    }
    (rows, stray.or(quote))
}
