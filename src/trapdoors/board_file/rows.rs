//! Splits a table into rows of cells.

use super::words::{TWO_NUMBERS, number};
use crate::error::{Result, refuse};

/// The possible column separators. If two fit a file equally well, the later one here wins, since a
/// space may be only padding, and a comma may be a decimal comma.
const SEPARATORS: [char; 5] = [' ', ',', '|', '\t', ';'];

pub struct Row<'a> {
    pub line: usize,
    pub cells: Vec<&'a str>,
    /// The cells that are not empty, joined.
    pub text: String,
    pub filled_count: usize,
    /// The columns that hold a number.
    pub numbers: Vec<usize>,
}

impl<'a> Row<'a> {
    pub fn new(line: usize, text: &'a str, separator: char) -> Self {
        let mut is_in_quotes = false;
        let ends_cell = |c: char| {
            is_in_quotes ^= c == '"';
            !is_in_quotes && (c == separator || (separator == ' ' && c.is_whitespace()))
        };
        let cells = text.split(ends_cell).map(|cell| cell.trim().trim_matches('"').trim());
        let cells: Vec<&str> = cells.filter(|cell| separator != ' ' || !cell.is_empty()).collect();
        let filled: Vec<&str> = cells.iter().copied().filter(|cell| !cell.is_empty()).collect();
        let text = filled.join(if separator == ' ' { " " } else { ", " });
        let numbers = (0..cells.len()).filter(|&at| number(cells[at]).is_some()).collect();
        Self { line, cells, text, filled_count: filled.len(), numbers }
    }

    pub fn is_count(&self) -> bool {
        self.filled_count == 1 && self.numbers.len() == 1
    }
}

/// Picks the column separator that yields the most numeric cells in the first 5,000 lines. At most
/// two cells count per line, so that a title with many numbers cannot sway the choice.
pub fn find_separator(text: &str) -> char {
    let numbers_set_apart = |&separator: &char| -> usize {
        let lines = text.lines().filter(|line| !line.trim().is_empty());
        let rows = lines.take(5000).map(|line| Row::new(0, line, separator));
        rows.filter(|row| row.cells.len() > 1).map(|row| row.numbers.len().min(2)).sum()
    };
    SEPARATORS.into_iter().max_by_key(numbers_set_apart).unwrap_or(',')
}

/// Splits the text into rows, leaving out empty lines and lines such as "|---|---|".
pub fn split(text: &str, separator: char) -> Result<Vec<Row<'_>>> {
    let (mut rows, mut start, mut end, mut first_line, mut quotes) = (Vec::new(), 0, 0, 1, 0);
    for (number, line) in (1..).zip(text.split_inclusive('\n')) {
        // A quoted cell may span several lines. But if one of those lines looks like a jump, such
        // as "30,8", the opening quotation mark is probably a mistake, so the file is refused.
        if number > first_line && TWO_NUMBERS.is_match(line) {
            break;
        }
        end += line.len();
        quotes += line.matches('"').count();
        if quotes % 2 == 0 {
            rows.push(Row::new(first_line, &text[start..end], separator));
            (start, first_line) = (end, number + 1);
        }
    }
    if start < text.len() {
        refuse!("A quotation mark on line {first_line} hides the rows after it. Remove it.");
    }
    Ok(rows.into_iter().filter(|row| row.text.contains(char::is_alphanumeric)).collect())
}
