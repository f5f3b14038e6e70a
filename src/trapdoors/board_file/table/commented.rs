//! Comments in a table, where their signs are also found in cells: "Snake #1", "5 %", "#REF!".

use super::header::Header;
use super::row::Row;
use crate::error::{Result, refuse};
use crate::trapdoors::board_file::columns::is_plain;
use crate::trapdoors::board_file::comments::{self, Comment};
use crate::trapdoors::board_file::words::number;

/// The text without comments such as `<!-- -->`, but with their line ends.
pub fn without_blocks(text: &str) -> Result<String> {
    let mut kept = String::with_capacity(text.len());
    // The end of these was looked for in vain, and is not looked for again.
    let mut unclosed = Vec::new();
    let (mut rest, mut starts_line) = (text, true);
    while !rest.is_empty() {
        let comment = comments::at_start_of(rest).filter(|it| may_open(it, rest, starts_line));
        if let Some(block @ Comment::Block(open, _)) = &comment
            && !unclosed.contains(open)
        {
            if let Some(length) = block.length(rest) {
                kept.extend(rest[..length].matches('\n'));
                rest = &rest[length..];
                continue;
            } else if starts_line {
                let line = 1 + kept.matches('\n').count();
                refuse!("The comment that opens on line {line} is never closed.");
            }
            unclosed.push(*open);
        }
        // Go on by a word, or past a line that is a comment, in which no block opens.
        let ends: &[char] =
            if let Some(Comment::Line) = comment { &['\n'] } else { &['\n', ' ', '\t'] };
        let (passed, after) = rest.split_at(rest.find(ends).map_or(rest.len(), |end| end + 1));
        starts_line = passed.ends_with('\n') || (starts_line && passed.trim().is_empty());
        kept += passed;
        rest = after;
    }
    Ok(kept)
}

/// Inside a row, `#` may be text and triple quotes ditto marks. `"""` also starts a quoted cell.
fn may_open(comment: &Comment, rest: &str, starts_line: bool) -> bool {
    match comment {
        Comment::Block("\"\"\"", _) => starts_line && rest.starts_with("\"\"\"\n"),
        Comment::Block("'''", _) | Comment::Line => starts_line,
        Comment::Block(..) => true,
    }
}

/// Where a comment starts in the cell that is the first `length` bytes of `rest`, or right after
/// it. `quoted` is the part of the cell that has been read already.
pub fn trailing_comment(quoted: &str, rest: &str, length: usize) -> Option<usize> {
    let gaps = rest[..length].match_indices([' ', '\t']).map(|(at, _)| at);
    let mut gaps = gaps.chain(rest[length..].starts_with(' ').then_some(length));
    let at =
        gaps.find(|at| matches!(comments::at_start_of(&rest[at + 1..]), Some(Comment::Line)))?;

    let is_last_cell = rest[length..].is_empty() || rest[length..].starts_with('\n');
    // Where it would take in more cells, only a plain sign after a number will do.
    let is_plain_sign = ["# ", "// "].iter().any(|sign| rest[at + 1..].starts_with(sign));
    let follows_a_number = number([quoted, &rest[..at]].concat().trim()).is_some();
    (is_last_cell || (is_plain_sign && follows_a_number)).then_some(at)
}

/// Whether the numbers after these words may be in a comment, as in "Ladders # once 7,3".
pub fn may_start_a_comment(words: &str) -> bool {
    words.split(' ').skip(1).any(|word| ["#", "//", "%", "--"].contains(&word))
}

/// Whether the whole row is a comment.
pub fn is_a_comment(row: &Row) -> bool {
    let first = row.cell(0);
    // Alone in a cell these are values: "--,30,8".
    let is_a_value = !row.is_words && ["--", "%"].contains(&first);
    matches!(comments::at_start_of(first), Some(Comment::Line))
        && !is_a_value
        && !is_a_broken_formula(first)
}

/// A spreadsheet shows "#REF!", "#N/A" or a translation where a number was.
fn is_a_broken_formula(cell: &str) -> bool {
    cell.starts_with('#')
        && !cell.contains(|c: char| c.is_lowercase() || c.is_whitespace())
        && (cell.ends_with(['!', '?']) || cell.starts_with("#N/") || cell == "#NV")
}

/// The rows that are no comments. "# to,from", as NumPy writes a header, stays if there is no other.
pub fn without_comments(rows: Vec<Row>) -> Result<Vec<Row>> {
    let is_headed = rows.iter().any(|row| !is_a_comment(row) && Header::is_meant_by(row));
    let mut kept = Vec::new();
    for row in rows {
        let is_numbered =
            row.cell(0).strip_prefix('#').is_some_and(|it| it.starts_with(char::is_numeric));
        if !is_a_comment(&row) {
            kept.push(row);
        } else if is_numbered && row.numbers.len() > 1 {
            refuse!("{row} could be a comment or a jump. Remove the #, or put a space after it.");
        } else if !is_headed {
            kept.extend(as_header(row));
        }
    }
    Ok(kept)
}

/// The comment, if it names one from and one to.
fn as_header(comment: Row) -> Option<Row> {
    if !Header::is_meant_by(&comment) || !is_plain(&Header::new(&comment).ok()?.columns) {
        return None;
    }
    match &comment.cells[..] {
        // Between spaces, the sign of "# to from" is no column.
        [sign, names @ ..]
            if comment.is_words && names.len() == 2 && !sign.contains(char::is_alphabetic) =>
        {
            Some(Row::new(comment.line, names.into(), true))
        }
        _ => Some(comment),
    }
}
