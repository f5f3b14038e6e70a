//! From a file's bytes to rows of cells, however it was saved.

use std::fmt;

use super::words::{is_goal_word, looks_numeric};
use crate::error::{Result, refuse};
use crate::text::quoted;

/// In the order in which they win a tie. A comma may be a decimal one, and a space mere padding.
const SEPARATORS: [char; 5] = [';', '\t', '|', ',', ' '];

/// The trimmed cells of a row, and the line on which it starts.
pub(super) struct Row {
    pub(super) line: usize,
    pub(super) cells: Vec<String>,
    /// Then a cell is only a word, and a title or a header has more of them than it has columns.
    pub(super) is_split_at_spaces: bool,
}

impl Row {
    pub(super) fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub(super) fn text(&self) -> String {
        let gap = if self.is_split_at_spaces { " " } else { ", " };
        self.filled().collect::<Vec<_>>().join(gap)
    }

    pub(super) fn numeric_columns(&self) -> Vec<usize> {
        (0..self.cells.len()).filter(|&column| looks_numeric(&self.cells[column])).collect()
    }
}

/// The subject of a message.
impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Line {}, {},", self.line, quoted(&self.text()))
    }
}

pub(super) fn decode(bytes: &[u8]) -> Result<String> {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
    };
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=0xff, 0, _, 0, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0xff, 0, ..] => utf16(u16::from_be_bytes),
        // Other encodings differ only in letters, which matter only in titles and notes.
        _ => String::from_utf8_lossy(bytes).into(),
    };
    if text.contains('\0') {
        refuse!("It is not a text file. In a spreadsheet, use Save As and choose CSV.");
    }
    Ok(text)
}

/// The rows that are neither empty nor ruled lines, split at whichever separator makes the most of
/// them `meaningful`.
pub(super) fn rows(text: &str, meaningful: impl Fn(&Row) -> bool) -> Result<Vec<Row>> {
    let text = text
        .replace("\r\n", "\n")
        .replace('\r', "\n")
        .replace(['\u{feff}', '\u{200b}', '\u{1a}'], "");
    let splits = SEPARATORS.iter().rev().map(|&separator| split(&text, separator));
    let best = splits.max_by_key(|(rows, _)| rows.iter().filter(|row| meaningful(row)).count());
    match best.unwrap_or_default() {
        (_, Some(line)) => refuse!(
            "A quotation mark on line {line} is not closed, and so hides the rows after it."
        ),
        (rows, None) => Ok(rows),
    }
}

/// Whether a quoted cell has taken in whole rows, as happens between two ditto marks.
fn hides_a_row(cell: &str) -> bool {
    let is_known = |piece: &&str| looks_numeric(piece) || is_goal_word(piece);
    let is_row = |line: &str| line.split(SEPARATORS).filter(is_known).count() >= 2;
    cell.contains('\n') && cell.lines().any(is_row)
}

/// Also gives the line of a quotation mark that is left open, or closed only by a later row's.
fn split(text: &str, separator: char) -> (Vec<Row>, Option<usize>) {
    let mut rows = Vec::new();
    let (mut cells, mut cell) = (Vec::new(), String::new());
    let (mut line, mut first_line, mut quote_line) = (1, 1, None);
    let mut stray_quote = None;
    let mut characters = text.chars().chain(['\n']).peekable();
    while let Some(character) = characters.next() {
        let separates = character == separator || (separator == ' ' && character.is_whitespace());
        match character {
            '"' if quote_line.is_none() && cell.is_empty() => quote_line = Some(line),
            '"' if quote_line.is_some() && characters.next_if_eq(&'"').is_none() => {
                stray_quote = stray_quote.or(quote_line.take().filter(|_| hides_a_row(&cell)));
            }
            _ if quote_line.is_none() && (separates || character == '\n') => {
                // Any run of spaces is one separator.
                if separator != ' ' || !cell.is_empty() {
                    cells.push(std::mem::take(&mut cell).trim().to_owned());
                }
            }
            _ if quote_line.is_none() && cell.is_empty() && character.is_whitespace() => {}
            _ => cell.push(character),
        }
        line += usize::from(character == '\n');
        if character == '\n' && quote_line.is_none() {
            rows.push(Row {
                line: first_line,
                cells: std::mem::take(&mut cells),
                is_split_at_spaces: separator == ' ',
            });
            first_line = line;
        }
    }
    rows.retain(|row| row.cells.iter().any(|cell| cell.contains(|c| !"-=:".contains(c))));
    (rows, stray_quote.or(quote_line))
}
