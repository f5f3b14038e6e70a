//! What the rows of a board file mean: title, header, goal or jump. Doubt is an error, not a guess.

use super::cells::Row;
use super::goal::{GoalMention, mention_of_goal};
use super::header::{Columns, IF_A_TITLE, is_header};
use super::words::{END_WORDS, is_error_value, is_goal_word, looks_numeric, side_of, space_number};
use crate::error::{Error, Result, refuse};
use crate::trapdoors::game::board::{Jump, check_goal};

/// The goal and the jumps, each with its line.
#[derive(Default)]
pub(super) struct Contents {
    pub(super) goal: Option<(u32, usize)>,
    pub(super) jumps: Vec<(Jump, usize)>,
}

/// Whether a row reads as a header, a goal or a jump, which shows that it was split rightly.
pub(super) fn is_meaningful(row: &Row) -> bool {
    let known = |cell: &&str| looks_numeric(cell) || is_goal_word(cell) || side_of(cell).is_some();
    // As when "16,0 6,0" is split at its commas.
    let is_two_numbers = |cell: &str| {
        cell.split_once(char::is_whitespace)
            .is_some_and(|(a, b)| looks_numeric(a) && looks_numeric(b.trim()))
    };
    row.filled().filter(known).count() >= 2 && !row.filled().any(is_two_numbers)
}

pub(super) fn interpret(rows: &[Row]) -> Result<Contents> {
    let rows = without_comments(rows)?;
    let header = rows.iter().position(|row| is_header(row));
    let start = header.or_else(|| rows.iter().position(|row| could_be_a_jump(row)));
    let (titles, body) = rows.split_at(start.unwrap_or(rows.len()));
    let widest = body.iter().map(|row| row.filled().count()).max();
    let mut contents = Contents::default();
    let mut unclear_goal = None;
    for &row in titles {
        match goal_in_words(row) {
            Ok(Some(goal)) => {
                contents.set_goal(&goal, row.line)?;
                continue;
            }
            Ok(None) => {}
            Err(doubt) => unclear_goal = unclear_goal.or(Some(doubt)),
        }
        // With no jump below it, one number may be all that is left of the only jump.
        let enough_numbers = if body.is_empty() { 1 } else { 2 };
        if has_a_pair(row) || (header.is_none() && row.numeric_columns().len() >= enough_numbers) {
            refuse!(
                "{row} could be a jump, but stands above the header or the jumps. {IF_A_TITLE}"
            );
        }
        if header.is_none() && widest.is_some_and(|widest| could_head(row, widest)) {
            refuse!(
                "{row} does not say which way the jumps go: use \"from\" and \"to\". {IF_A_TITLE}"
            );
        }
    }
    contents.read_body(body)?;
    if let Some(doubt) = unclear_goal.filter(|_| contents.goal.is_none()) {
        return Err(doubt);
    }
    if contents.jumps.is_empty() && contents.goal.is_none() {
        refuse!("It holds no jumps and no goal. Each row should be two numbers, such as \"16,6\".");
    }
    Ok(contents)
}

impl Contents {
    fn read_body(&mut self, rows: &[&Row]) -> Result<()> {
        let (mut header, mut first_jump) = (None, None);
        for row in rows {
            if is_header(row) {
                header = Some(Columns::of_header(row)?);
            } else if let Some(goal) = goal_in_row(row, header)? {
                self.set_goal(&goal, row.line)?;
            } else {
                let columns = header.map_or_else(|| Columns::of_numbers(row), Ok)?;
                let has_label = !row.filled().take(1).any(looks_numeric);
                let (first, first_has_label) = *first_jump.get_or_insert((row, has_label));
                if header.is_none() && has_label != first_has_label {
                    let (odd, plain) = if has_label { (row, first) } else { (first, row) };
                    refuse!(
                        "{odd} has words before its numbers, and line {} has none. If both are \
                         jumps, add a header with \"from\" and \"to\". {IF_A_TITLE}",
                        plain.line
                    );
                }
                self.jumps.push((columns.jump(row)?, row.line));
            }
        }
        Ok(())
    }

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

/// Keeps a header that starts with #, as NumPy writes it, if the file has no other.
fn without_comments(rows: &[Row]) -> Result<Vec<&Row>> {
    let is_comment = |row: &Row| row.cell(0).starts_with('#') && !is_error_value(row.cell(0));
    let is_numbered = |row: &Row| row.cell(0).strip_prefix('#').is_some_and(starts_with_digit);
    if let Some(row) = rows.iter().find(|row| is_numbered(row) && row.numeric_columns().len() >= 2)
    {
        refuse!(
            "{row} could be a comment or a numbered jump. Remove the #, or put a space after it."
        );
    }
    let has_header = rows.iter().any(|row| !is_comment(row) && is_header(row));
    let heads = |row| !has_header && is_header(row) && Columns::of_header(row).is_ok();
    Ok(rows.iter().filter(|row| !is_comment(row) || heads(row)).collect())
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
fn could_head(title: &Row, widest_jump: usize) -> bool {
    let mut words: Vec<_> = title.filled().map(str::to_lowercase).collect();
    words.sort_unstable();
    // Between spaces, "Landing square Launch square" has more words than columns.
    let names_columns = words.windows(2).any(|pair| pair[0] == pair[1] && pair[0].len() > 3)
        || words.iter().any(|word| END_WORDS.contains(&word.as_str()));
    words.len() >= 2 && (words.len() <= widest_jump || !title.is_split_at_spaces || names_columns)
}

fn goal_in_words(row: &Row) -> Result<Option<String>> {
    match mention_of_goal(&row.text()) {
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
