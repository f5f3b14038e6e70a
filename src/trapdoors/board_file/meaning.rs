//! What the rows of a board file mean: title, header, goal or jump. Doubt is an error, not a guess.

use super::cells::Row;
use super::header::{Columns, is_header};
use super::words::{
    GoalMention, is_goal_word, looks_numeric, mention_of_goal, side_of, space_number,
};
use crate::error::refuse;
use crate::trapdoors::board::{Jump, check_goal};
use crate::{Error, Result};

const IF_A_TITLE: &str = "If it is a title, start it with #.";

/// The goal and the jumps, each with its line.
#[derive(Default)]
pub(super) struct Contents {
    pub(super) goal: Option<(u32, usize)>,
    pub(super) jumps: Vec<(Jump, usize)>,
}

/// Whether a row reads as a header, a goal or a jump, which shows that it was split rightly.
pub(super) fn is_meaningful(row: &Row) -> bool {
    let known = |cell: &&str| looks_numeric(cell) || is_goal_word(cell) || side_of(cell).is_some();
    row.filled().filter(known).count() >= 2
}

pub(super) fn interpret(rows: &[Row]) -> Result<Contents> {
    let rows: Vec<_> = rows.iter().filter(|row| is_header(row) || !is_comment(row)).collect();
    let header = rows.iter().position(|row| is_header(row));
    let start = header.or_else(|| rows.iter().position(|row| could_be_a_jump(row)));
    let (titles, body) = rows.split_at(start.unwrap_or(rows.len()));
    let mut contents = Contents::default();
    let mut last_title = None;
    for &row in titles {
        if let Some(goal) = goal_in_words(row)? {
            contents.set_goal(&goal, row.line)?;
        } else if has_a_pair(row) || (header.is_none() && row.numeric_columns().len() >= 2) {
            refuse!(
                "{row} could be a jump, but stands above the header or the jumps. {IF_A_TITLE}"
            );
        } else {
            last_title = Some(row);
        }
    }
    if let Some(title) = last_title.filter(|title| header.is_none() && could_head(title, body)) {
        refuse!(
            "{title} does not say which way the jumps go: use \"from\" and \"to\". {IF_A_TITLE}"
        );
    }
    let mut columns = None;
    for row in body {
        if is_header(row) {
            columns = Some(Columns::of_header(row)?);
        } else if let Some(goal) = goal_in_row(row, columns)? {
            contents.set_goal(&goal, row.line)?;
        } else {
            let columns = columns.map_or_else(|| Columns::of_numbers(row), Ok)?;
            contents.jumps.push((columns.jump(row)?, row.line));
        }
    }
    if contents.jumps.is_empty() && contents.goal.is_none() {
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

/// "#1,16,6" is no comment, but a jump with a label.
fn is_comment(row: &Row) -> bool {
    let is_labelled_jump = row.numeric_columns().len() >= 2;
    row.cell(0).strip_prefix('#').is_some_and(|rest| !(is_labelled_jump && looks_numeric(rest)))
}

fn starts_with_digit(cell: &str) -> bool {
    cell.starts_with(char::is_numeric)
}

/// Two numbers side by side, of which one may be mistyped.
fn has_a_pair(row: &Row) -> bool {
    let cells: Vec<_> = row.filled().collect();
    cells.windows(2).any(|pair| {
        pair.iter().all(|cell| starts_with_digit(cell))
            && pair.iter().any(|cell| looks_numeric(cell))
    })
}

/// Without a header, the titles end at the first row that could be a jump, even a mistyped one.
fn could_be_a_jump(row: &Row) -> bool {
    let is_half_of_one = row.filled().count() <= 2 && !row.numeric_columns().is_empty();
    !row.filled().any(is_goal_word)
        && (has_a_pair(row) || is_half_of_one || row.filled().take(1).any(starts_with_digit))
}

/// Whether a title could be a header in words that we do not know, which might turn every jump round.
fn could_head(title: &Row, body: &[&Row]) -> bool {
    let widest = body.iter().map(|row| row.filled().count()).max();
    let cells = title.filled().count();
    widest.is_some_and(|widest| cells >= 2 && (cells <= widest || !title.is_split_at_spaces))
}

fn goal_in_words(row: &Row) -> Result<Option<String>> {
    match mention_of_goal(&row.filled().collect::<Vec<_>>().join(" ")) {
        GoalMention::None => Ok(None),
        GoalMention::Number(goal) => Ok(Some(goal)),
        GoalMention::Unclear => {
            refuse!("{row} should give the goal as in \"goal,100\". {IF_A_TITLE}")
        }
    }
}

fn goal_in_row(row: &Row, columns: Option<Columns>) -> Result<Option<String>> {
    let numbers = row.numeric_columns();
    match columns {
        Some(Columns { from, to, .. }) if numbers.contains(&from) && numbers.contains(&to) => {
            Ok(None)
        }
        // Other columns, such as an index, may hold numbers too.
        Some(Columns { from, to, count })
            if is_goal_word(row.cell(from))
                && numbers.contains(&to)
                && numbers.iter().all(|&column| column < count) =>
        {
            Ok(Some(row.cell(to).into()))
        }
        None if numbers.len() == 2 && numbers[0] == 0 => Ok(None),
        _ => goal_in_words(row),
    }
}
