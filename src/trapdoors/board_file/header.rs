//! Which columns of a board file hold the jumps.

use super::cells::Row;
use super::words::{ARROWS, Side, hints_at, is_goal_word, looks_numeric, side_of, space_number};
use crate::error::{Result, refuse};
use crate::trapdoors::game::board::Jump;

pub(super) const IF_A_TITLE: &str = "If it is a title, start it with \"# \".";

pub(super) fn is_header(row: &Row) -> bool {
    let has = |wanted: fn(Side) -> bool| row.filled().filter_map(side_of).any(wanted);
    row.numeric_columns().len() < 2 && has(|side| side != Side::To) && has(|side| side == Side::To)
}

#[derive(Clone, Copy)]
pub(super) struct Columns {
    pub(super) from: usize,
    pub(super) to: usize,
    /// A number beyond these columns belongs to none, as when "1,000" is split at its comma.
    pub(super) count: usize,
}

impl Columns {
    pub(super) fn of_header(row: &Row) -> Result<Self> {
        if row.filled().any(is_goal_word) {
            refuse!("{row} has a column for the goal. Give it a row instead, as in \"goal,100\".");
        }
        let mut sides: Vec<_> = row.cells.iter().map(|cell| side_of(cell)).collect();
        let from_side = if sides.contains(&Some(Side::From)) { Side::From } else { Side::Space };
        let others_hint =
            |side| row.filled().any(|cell| side_of(cell).is_none() && hints_at(cell, side));
        let has_a_rival = match from_side {
            Side::From => {
                // Beside "Square", "Entry" may only number the rows.
                let has_entry = row.filled().any(|cell| cell.eq_ignore_ascii_case("entry"));
                (has_entry && !row.is_split_at_spaces && sides.contains(&Some(Side::Space)))
                    || (others_hint(Side::From) && others_hint(Side::To))
            }
            _ => others_hint(Side::From),
        };
        if row.is_split_at_spaces && from_side == Side::From {
            // "From square" is one column.
            sides.retain(|&side| side != Some(Side::Space));
        }
        let named =
            |side| (0..sides.len()).filter(|&at| sides[at] == Some(side)).collect::<Vec<_>>();
        match (&named(from_side)[..], &named(Side::To)[..]) {
            (&[from], &[to]) if !has_a_rival => Ok(Self { from, to, count: sides.len() }),
            _ => refuse!("{row} should have one \"from\" column and one \"to\" column."),
        }
    }

    /// For a row under no header.
    pub(super) fn of_numbers(row: &Row) -> Result<Self> {
        let is_arrow = |cell: &String| cell.is_empty() || ARROWS.contains(&&*cell.to_lowercase());
        match row.numeric_columns()[..] {
            [from, to] if !row.cells[from + 1..to].iter().all(is_arrow) => refuse!(
                "{row} has words between its two numbers. If it is a jump, add a header with \
                 \"from\" and \"to\". {IF_A_TITLE}"
            ),
            [_, _, ..] if side_of(row.cell(0)) == Some(Side::To) => {
                refuse!("{row} looks like a column laid on its side. Give each jump a row.")
            }
            [from, to] => Ok(Self { from, to, count: row.cells.len() }),
            [_, _, ..] => refuse!(
                "{row} has more than two numbers. Add a header with \"from\" and \"to\" to say \
                 which are the jump."
            ),
            _ => refuse!("{row} should be two numbers, from and to."),
        }
    }

    pub(super) fn jump(self, row: &Row) -> Result<Jump> {
        let Self { from, to, count } = self;
        if row.cells.iter().skip(count).any(|cell| looks_numeric(cell)) {
            refuse!("{row} has a number beyond the header's columns.");
        }
        // Between spaces, an empty cell or one of two words shifts all that follow it.
        if row.is_split_at_spaces && from.max(to) > 1 && row.cells.len() != count {
            refuse!("{row} does not line up with the header. Separate the columns with commas.");
        }
        if row.cell(from).is_empty() || row.cell(to).is_empty() {
            refuse!("{row} should have both a \"from\" and a \"to\".");
        }
        let space = |column| space_number(row.cell(column), row.line);
        Ok(Jump { from: space(from)?, to: space(to)? })
    }
}
