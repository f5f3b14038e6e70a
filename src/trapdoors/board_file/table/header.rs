//! A row that names the columns, and the jumps in a row under it.

use super::captions;
use super::row::Row;
use crate::error::{Result, refuse};
use crate::trapdoors::board_file::columns::{Columns, pair_up};
use crate::trapdoors::board_file::labels::Topic;
use crate::trapdoors::board_file::words::{Kind, Role};

/// Marks the rows such as "head,tail", which are headers only where a heading above them, or the
/// name of their file, gives the kind.
pub fn mark_ends_of_kinds(rows: &mut [Row], mut kind: Option<Kind>) {
    for row in rows.iter_mut().filter(|row| row.numbers.is_empty()) {
        if let Some(heading) = &row.heading {
            kind = Kind::named_in(&heading.text);
        }
        if let [Role::Kind(heading)] = row.roles[..] {
            kind = Some(heading);
        } else if kind.is_some()
            && !Header::is_meant_by(row)
            && !pair_up(&row.filled(), kind).is_empty()
        {
            row.names_ends_of = kind;
        }
    }
}

pub struct Header<'a> {
    row: &'a Row,
    /// One for each list, if several stand side by side.
    pub columns: Vec<Columns>,
    /// One for each column.
    pub topics: Vec<Topic>,
}

impl<'a> Header<'a> {
    /// Whether a row is a header, even a faulty one. "Snake head" and the like make one only if
    /// they pair up, since a title may have them too.
    pub fn is_meant_by(row: &Row) -> bool {
        let has = |role| row.roles.contains(&role);
        let is_plain = has(Role::To(None)) && (has(Role::From(None)) || has(Role::Space));
        let has_a_to = row.roles.iter().any(|role| matches!(role, Role::To(_)));
        let may_pair_up = has_a_to || row.names_ends_of.is_some() || !row.captions.is_empty();
        row.numbers.len() < 2 && (is_plain || (may_pair_up && Header::new(row).is_ok()))
    }

    pub fn new(row: &'a Row) -> Result<Self> {
        let names: Vec<_> = (0..row.cells.len()).map(|column| full_name(row, column)).collect();
        let mut names: Vec<_> = names.iter().map(String::as_str).collect();
        if row.is_words && row.roles.contains(&Role::From(None)) {
            // "From square" is one column.
            names.retain(|name| Role::of(name) != Role::Space);
        }
        // Beside a column "Square", "Entry" may only number the rows.
        let has_entry =
            !row.is_words && names.iter().any(|name| name.eq_ignore_ascii_case("entry"));
        let has_two_froms = has_entry && row.roles.contains(&Role::Space);
        let columns = pair_up(&names, row.names_ends_of);
        if columns.is_empty() || has_two_froms || row.roles.contains(&Role::Goal) {
            refuse!("{row} should pair each \"from\" with a \"to\", and leave the goal to a row.");
        }
        Ok(Self { row, columns, topics: names.into_iter().map(Topic::of).collect() })
    }

    /// What the row above calls a list. Above a single list it is a mere title.
    pub fn caption(&self, list: Columns) -> &str {
        if self.columns.len() > 1 { captions::over(self.row, list.from.max(list.to)) } else { "" }
    }

    /// The columns of the jumps in a row. Of lists side by side, one may end before another.
    pub fn jumps_in(&self, row: &Row) -> Result<Vec<Columns>> {
        let is_filled = |column| !row.cell(column).is_empty();
        let mut jumps = self.columns.clone();
        jumps.retain(|jump| is_filled(jump.from) || is_filled(jump.to));
        // Between spaces, a cell of several words moves all those after it.
        let may_be_moved = row.is_words && row.cells.len() != self.topics.len();
        if !self.covers(row) {
            refuse!("{row} has a number beyond the header's columns.");
        } else if jumps.is_empty()
            || jumps.iter().any(|it| !is_filled(it.from) || !is_filled(it.to))
        {
            refuse!("{row} should have both a \"from\" and a \"to\".");
        } else if may_be_moved && jumps.iter().any(|jump| jump.from.max(jump.to) > 1) {
            refuse!("{row} does not line up with the header. Separate the columns with commas.");
        }
        Ok(jumps)
    }

    /// The part of a row that may be a setting, if it is no jump. A setting's name may stand for a
    /// from, and then the other columns are free to hold anything.
    pub fn setting_in(&self, row: &Row) -> Option<Row> {
        let Columns { from, to, .. } = self.columns[0];
        let ends = Row::new(row.line, vec![row.cell(from).into(), row.cell(to).into()], false);
        match ends.roles[..] {
            [Role::Number, Role::Number] => None,
            [Role::Goal | Role::From(_), Role::Number] if self.covers(row) => Some(ends),
            _ if ends.cell(0) == "chains" => Some(ends),
            _ => Some(row.clone()),
        }
    }

    fn covers(&self, row: &Row) -> bool {
        row.numbers.last().is_none_or(|&last| last < self.topics.len())
    }
}

/// "Head" under the caption "Snakes" is a trapdoor's head.
fn full_name(row: &Row, column: usize) -> String {
    let name = row.cell(column);
    match Kind::named_in(captions::over(row, column)) {
        Some(kind) if Role::within(name, Some(kind)) != Role::of(name) => format!("{kind} {name}"),
        _ => name.into(),
    }
}
