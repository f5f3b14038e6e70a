//! From text to rows of cells, whatever separates them.

use super::commented::{is_a_comment, trailing_comment};
use super::row::Row;
use crate::error::{Result, refuse};
use crate::trapdoors::board_file::columns::pair_up;
use crate::trapdoors::board_file::words::{Role, number};

/// The later wins a tie: a space may be mere padding, and a comma a decimal one.
const SEPARATORS: [char; 5] = [' ', ',', '|', '\t', ';'];
/// The separator is chosen by so many rows from the top.
const SAMPLE: usize = 5000;

/// The rows that are neither empty nor ruled lines, split at the separator that suits most of them.
pub fn rows(text: &str) -> Result<Vec<Row>> {
    let suited = |&separator: &char| {
        let rows = Splitter::new(text, separator).filter(|row| !is_a_comment(row));
        rows.take(SAMPLE).filter(is_well_split).count()
    };
    let present = SEPARATORS.into_iter().filter(|&it| it == ' ' || it == ';' || text.contains(it));
    let mut splitter = Splitter::new(text, present.max_by_key(suited).unwrap_or(';'));
    let rows = splitter.by_ref().collect();
    if let Some(line) = splitter.stray_quote {
        refuse!("A quotation mark on line {line} hides the rows after it.");
    }
    Ok(rows)
}

/// Whether a row has two cells that mean something.
fn is_well_split(row: &Row) -> bool {
    // "Ladder end" may be part of a title, so it counts only in a true header.
    let is_a_header = row.roles.iter().any(|role| matches!(role, Role::To(_)))
        && !pair_up(&row.filled(), None).is_empty();
    let means_something = |role: &&Role| match role {
        Role::Number | Role::Goal | Role::Space | Role::From(None) | Role::To(None) => true,
        Role::From(_) | Role::To(_) => is_a_header,
        Role::Mistyped | Role::Kind(_) | Role::Other => false,
    };
    // As when "16,0 6,0" is split at its commas, or a Markdown table at its spaces.
    let is_missplit = row.cell(0) == "|" || row.cells.iter().any(|cell| is_two_numbers(cell));
    !is_missplit && row.roles.iter().filter(means_something).count() >= 2
}

fn is_two_numbers(cell: &str) -> bool {
    let halves = cell.split_once(char::is_whitespace);
    halves.is_some_and(|(one, other)| number(one).is_some() && number(other.trim()).is_some())
}

/// Reads rows as CSV has them: a cell may be quoted, and then holds anything, with `""` for `"`.
struct Splitter<'a> {
    rest: &'a str,
    separator: char,
    line: usize,
    /// The line of a quotation mark that is left open, or that takes in rows as ditto marks do.
    stray_quote: Option<usize>,
}

impl Iterator for Splitter<'_> {
    type Item = Row;

    fn next(&mut self) -> Option<Row> {
        while !self.rest.is_empty() {
            let (line, cells) = (self.line, self.cells());
            if cells.iter().any(|cell| cell.contains(|c| !"-=:`".contains(c))) {
                return Some(Row::new(line, cells, self.separator == ' '));
            }
        }
        None
    }
}

impl<'a> Splitter<'a> {
    fn new(text: &'a str, separator: char) -> Self {
        Self { rest: text, separator, line: 1, stray_quote: None }
    }

    /// Takes one row, with its line end.
    fn cells(&mut self) -> Vec<String> {
        let mut cells = Vec::new();
        loop {
            let cell = self.cell();
            if self.separator != ' ' || !cell.is_empty() {
                cells.push(cell);
            }
            let mut characters = self.rest.chars();
            let end = characters.next();
            self.rest = characters.as_str();
            if matches!(end, None | Some('\n')) {
                self.line += 1;
                return cells;
            }
        }
    }

    /// Takes one cell, and the comment that may follow it.
    fn cell(&mut self) -> String {
        let separator = self.separator;
        let ends_cell =
            |c: char| c == '\n' || c == separator || (separator == ' ' && c.is_whitespace());
        self.rest = self.rest.trim_start_matches(|c: char| c.is_whitespace() && !ends_cell(c));
        let mut cell = if self.rest.starts_with('"') { self.quoted() } else { String::new() };
        // A spreadsheet may save `30,8 # snake` with its comment in the quotes.
        if let Some(comment) = trailing_comment("", &cell, cell.len())
            && number(cell[..comment].trim()).is_some()
            && !cell.contains('\n')
        {
            cell.truncate(comment);
        }

        let length = self.rest.find(ends_cell).unwrap_or(self.rest.len());
        if let Some(comment) = trailing_comment(&cell, self.rest, length) {
            cell += &self.rest[..comment];
            self.rest = &self.rest[self.rest.find('\n').unwrap_or(self.rest.len())..];
        } else {
            cell += &self.rest[..length];
            self.rest = &self.rest[length..];
        }
        cell.trim().into()
    }

    /// Takes a text in quotes, and gives it without them.
    fn quoted(&mut self) -> String {
        let mut text = String::new();
        let mut is_closed = true;
        while let Some(inside) = self.rest.strip_prefix('"') {
            is_closed = inside.contains('"');
            let (piece, rest) = inside.split_once('"').unwrap_or((inside, ""));
            text += piece;
            text.extend(rest.starts_with('"').then_some('"'));
            self.rest = rest;
        }
        if !is_closed || (text.contains('\n') && text.lines().any(looks_like_a_row)) {
            self.stray_quote.get_or_insert(self.line);
        }
        self.line += text.matches('\n').count();
        text
    }
}

fn looks_like_a_row(line: &str) -> bool {
    let roles = line.split(SEPARATORS).map(Role::of);
    roles.filter(|role| matches!(role, Role::Number | Role::Goal)).count() >= 2
}
