//! What the rows of a board file mean: title, header, goal or jump. Doubt is an error, not a guess.

use super::cells::Row;
use super::words::{Side, is_goal_word, looks_numeric, number_after_goal, side_of, space_number};
use crate::error::refuse;
use crate::text::quoted;
use crate::trapdoors::board::{Jump, check_goal};
use crate::{Error, Result};

/// The goal and the jumps, each with its line.
#[derive(Default)]
pub(super) struct Contents {
    pub(super) goal: Option<(u32, usize)>,
    pub(super) jumps: Vec<(Jump, usize)>,
}

#[derive(Clone, Copy)]
struct Columns {
    from: usize,
    to: usize,
    /// A number beyond these columns belongs to none, as when "1,000" is split at its comma.
    count: usize,
}

/// Whether a row reads as a header, a goal or a jump, which shows that it was split rightly.
pub(super) fn is_meaningful(row: &Row) -> bool {
    let known =
        |cell: &&String| looks_numeric(cell) || is_goal_word(cell) || side_of(cell).is_some();
    row.cells.iter().filter(known).count() >= 2
}

pub(super) fn interpret(rows: &[Row]) -> Result<Contents> {
    let rows: Vec<_> = rows.iter().filter(|row| is_header(row) || !is_comment(row)).collect();
    let has_header = rows.iter().any(|row| is_header(row));
    let start =
        rows.iter().position(|row| if has_header { is_header(row) } else { starts_data(row) });
    let (titles, body) = rows.split_at(start.unwrap_or(rows.len()));
    let mut contents = Contents::default();
    for row in titles {
        if let Some(goal) = goal_in_title(row) {
            contents.set_goal(&goal, row.line)?;
        } else if row.filled().all(looks_numeric) && row.filled().count() >= 2 {
            refuse!("Line {} looks like a jump, but stands above the header.", row.line);
        }
    }
    if !has_header {
        refuse_unknown_header(titles, body)?;
    }
    let mut columns = None;
    for row in body {
        if is_header(row) {
            columns = Some(header_columns(row)?);
        } else if let Some(goal) = goal_in_row(row, columns)? {
            contents.set_goal(goal, row.line)?;
        } else {
            let here = columns.filter(|_| has_header).map_or_else(|| numeric_columns(row), Ok)?;
            contents.jumps.push((jump(row, here)?, row.line));
        }
    }
    if body.is_empty() && contents.goal.is_none() {
        refuse!("It holds no jumps and no goal. Each row should be two numbers, such as \"16,6\".");
    }
    Ok(contents)
}

impl Contents {
    fn set_goal(&mut self, cell: &str, line: usize) -> Result<()> {
        let goal = space_number(cell, line)?;
        check_goal(goal).map_err(|why| Error::new(format!("On line {line}: {why}")))?;
        match self.goal.get_or_insert((goal, line)) {
            (first, first_line) if *first != goal => {
                refuse!("It has two goals: {first} on line {first_line} and {goal} on line {line}.")
            }
            _ => Ok(()),
        }
    }
}

impl Row {
    fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    fn numeric_columns(&self) -> Vec<usize> {
        (0..self.cells.len()).filter(|&column| looks_numeric(&self.cells[column])).collect()
    }

    fn quoted(&self) -> String {
        quoted(&self.filled().collect::<Vec<_>>().join(", "))
    }
}

/// "#1,16,6" is no comment, but a jump with a label.
fn is_comment(row: &Row) -> bool {
    let is_labelled_jump = row.numeric_columns().len() >= 2;
    row.cell(0).strip_prefix('#').is_some_and(|rest| !(is_labelled_jump && looks_numeric(rest)))
}

fn is_header(row: &Row) -> bool {
    let has =
        |wanted: fn(Side) -> bool| row.cells.iter().filter_map(|cell| side_of(cell)).any(wanted);
    row.numeric_columns().is_empty() && has(|side| side != Side::To) && has(|side| side == Side::To)
}

/// Without a header, the titles end at the first row that could be a jump, even a mistyped one.
fn starts_data(row: &Row) -> bool {
    let is_mistyped = row.filled().count() <= 2 && !row.numeric_columns().is_empty();
    let starts_with_digit = row.filled().take(1).any(|cell| cell.starts_with(char::is_numeric));
    goal_in_title(row).is_none()
        && (row.numeric_columns().len() >= 2 || is_mistyped || starts_with_digit)
}

fn refuse_unknown_header(titles: &[&Row], body: &[&Row]) -> Result<()> {
    let last_title = titles.iter().rfind(|row| goal_in_title(row).is_none());
    match (last_title, body.first()) {
        (Some(title), Some(jump)) if title.filled().count() == jump.filled().count() => refuse!(
            "The header on line {}, {}, does not say which way the jumps go. Use \"from\" and \"to\".",
            title.line,
            title.quoted()
        ),
        _ => Ok(()),
    }
}

fn header_columns(row: &Row) -> Result<Columns> {
    let named =
        |side| (0..row.cells.len()).filter(|&c| side_of(&row.cells[c]) == Some(side)).collect();
    let (from, to): (Vec<_>, Vec<_>) = (named(Side::From), named(Side::To));
    let from = if from.is_empty() { named(Side::Space) } else { from };
    match (&from[..], &to[..]) {
        (&[from], &[to]) => Ok(Columns { from, to, count: row.cells.len() }),
        _ => refuse!(
            "The header on line {}, {}, should have one \"from\" column and one \"to\" column.",
            row.line,
            row.quoted()
        ),
    }
}

fn numeric_columns(row: &Row) -> Result<Columns> {
    match row.numeric_columns()[..] {
        [from, to] => Ok(Columns { from, to, count: row.cells.len() }),
        [_, _, ..] => refuse!(
            "Line {}, {}, has more than two numbers. Add a header with \"from\" and \"to\" to say \
             which are the jump.",
            row.line,
            row.quoted()
        ),
        _ => refuse!("Line {}, {}, should be two numbers, from and to.", row.line, row.quoted()),
    }
}

fn jump(row: &Row, Columns { from, to, count }: Columns) -> Result<Jump> {
    if let Some(extra) = row.cells.iter().skip(count).find(|cell| looks_numeric(cell)) {
        refuse!("Line {} has a number, {}, beyond the header's columns.", row.line, quoted(extra));
    }
    if row.cell(from).is_empty() || row.cell(to).is_empty() {
        refuse!("Line {}, {}, should have both a \"from\" and a \"to\".", row.line, row.quoted());
    }
    Ok(Jump {
        from: space_number(row.cell(from), row.line)?,
        to: space_number(row.cell(to), row.line)?,
    })
}

/// "goal,100" above the header, or "goal: 100" anywhere in a title.
fn goal_in_title(row: &Row) -> Option<String> {
    number_after_goal(&row.filled().collect::<Vec<_>>().join(" "))
}

/// "goal" counts where a "from" belongs, or first in its row: "80,goal" may mean a catapult.
fn goal_in_row(row: &Row, columns: Option<Columns>) -> Result<Option<&str>> {
    if let Some(Columns { from, to, count }) = columns
        && is_goal_word(row.cell(from))
        && row.numeric_columns().iter().all(|&column| column < count)
        && looks_numeric(row.cell(to))
    {
        return Ok(Some(row.cell(to)));
    }
    let numbers = row.numeric_columns();
    let is_jump = columns.is_some_and(|c| numbers.contains(&c.from) && numbers.contains(&c.to));
    match numbers[..] {
        _ if is_jump || !row.filled().take(1).any(is_goal_word) => Ok(None),
        [only] => Ok(Some(row.cell(only))),
        _ => refuse!("Line {}, {}, should give the goal as one number.", row.line, row.quoted()),
    }
}
