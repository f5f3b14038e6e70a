//! Reads a board from a table, such as a CSV file. A row may hold column names, a setting, a
//! heading, the number of jumps that follow, or the jumps themselves.

use std::sync::LazyLock;

use regex::Regex;

use super::rows::{self, Row};
use super::words::{
    Kind, cite, has_number, is_a_kind, is_in, is_prose, mentions_jumps, number, regex, words,
};
use super::{columns::find_ends, comments, lists::Lists, settings::Settings};
use crate::error::{Result, refuse};

/// A title that ends by stating the goal, such as "My board, goal 100".
const TITLE: &str = r"^[^0-9]*[,(] *([Gg]oal)[:= ]+([0-9]+)\)?$";
/// A setting, such as "goal, 100" or "Goal: 100", perhaps with a note in another cell.
const SETTING: &str = r"^([A-Za-z_ ]+)[,:= \t]+([^ ]*[^ ,])(?:, [^0-9]*)?$";
/// A line of a board file that has a number and one of these words may be meant as a setting, so it
/// is never skipped as a mere title.
const SETTING_WORDS: &str =
    "goal win winning target start finish end last size space square player die dice side";
static PATTERNS: LazyLock<[Regex; 2]> = LazyLock::new(|| [TITLE, SETTING].map(regex));

pub fn read(text: &str, lists: &mut Lists, settings: &mut Settings) -> Result<()> {
    let (text, separator) = remove_comments(text)?;
    let mut rows = rows::split(&text, separator)?;
    remove_players(&mut rows);
    let two_row_header = find_two_row_header(&rows);
    if let Some((index, names)) = &two_row_header {
        rows.remove(*index);
        rows[*index].cells = names.iter().map(String::as_str).collect();
    }

    let (mut heading, mut header, mut is_counted) = ("", &[][..], false);
    // The latest row that has words in several cells, but no column name that we recognize. It is
    // only a title if real column names follow. If not, the board file is refused, since the row
    // may name the columns in words that we cannot interpret.
    let mut unknown_header = None;
    let first_header = rows.iter().position(could_be_a_header).unwrap_or(0);
    let last_jump = rows.iter().rposition(|row| row.numbers.len() > 1).unwrap_or(rows.len());
    let mut first_without_header = None;
    for (index, row) in rows.iter().enumerate() {
        let kind = Kind::named_in(heading);
        if row.numbers.is_empty() && !find_ends(&row.cells, kind.or(lists.file_kind)).is_empty() {
            (header, unknown_header) = (&row.cells, None);
        } else if read_setting(row, header, settings)? {
            continue;
        } else if (row.numbers.is_empty() && !has_number(&row.text))
            || (index < first_header && is_title(row))
            || (index > last_jump && !header.is_empty() && row.filled_count == 1 && is_title(row))
        {
            // A line of text becomes the heading of the jumps below it, such as "Snakes", unless it
            // ends in a full stop: a sentence keeps the current heading.
            if !row.text.ends_with('.') {
                lists.close();
                heading = &row.text;
            }
            if row.filled_count > 1 && !(separator == ' ' && mentions_jumps(&row.text)) {
                unknown_header = Some(row);
            }
        } else if row.is_count() && (is_counted || (header.is_empty() && lists.pair_count == 0)) {
            check_count(row, &rows[index + 1..])?;
            is_counted = true;
        } else if unknown_header.is_some() {
            break;
        } else if header.is_empty() {
            lists.add(heading, kind, (&implied_header(row)?, &row.cells), row.line)?;
            check_notes(first_without_header.get_or_insert(row), row)?;
        } else if separator == ' ' && row.cells.len() != header.len() {
            return refuse_row(row, "does not line up with the header");
        } else {
            lists.add(heading, kind, (header, &row.cells), row.line)?;
        }
    }
    unknown_header.map_or(Ok(()), |row| refuse_row(row, "could be a header in unknown words"))
}

fn could_be_a_header(row: &Row) -> bool {
    let has_ends = |kind| !find_ends(&row.cells, Some(kind)).is_empty();
    row.numbers.is_empty() && (has_ends(Kind::Trapdoor) || has_ends(Kind::Catapult))
}

/// Finds a header such as "Snakes,,Ladders," over "from,to,from,to", as a spreadsheet saves merged
/// cells. Returns the index of its upper row, and the joined names, such as "Snakes from".
fn find_two_row_header(rows: &[Row]) -> Option<(usize, Vec<String>)> {
    let first_data = rows.iter().position(|row| row.numbers.len() > 1)?;
    let index =
        rows[..first_data].iter().rposition(|row| row.numbers.is_empty())?.checked_sub(1)?;
    let (upper, lower) = (&rows[index], &rows[index + 1]);
    let (mut group, mut names) = ("", Vec::new());
    for (column, cell) in lower.cells.iter().enumerate() {
        group = upper.cells.get(column).filter(|name| !name.is_empty()).unwrap_or(&group);
        names.push(if cell.is_empty() { String::new() } else { format!("{group} {cell}") });
    }
    let ends = find_ends(&Vec::from_iter(names.iter().map(String::as_str)), None);
    let only_names_kinds = upper.cells.iter().all(|cell| cell.is_empty() || is_a_kind(cell));
    (only_names_kinds && ends.len() == 2).then_some((index, names))
}

/// Whether a row is only a title or a footnote, such as "CS 101 board", and so can be skipped even
/// though it has a number.
fn is_title(row: &Row) -> bool {
    is_prose(&row.text) && !words(&row.text).iter().any(|word| is_in(word, SETTING_WORDS))
}

/// For a board file with no column names, fails if only one of two rows has words after its
/// numbers. Words on every row are just notes, but a lone "1,6,dice" may not be a jump at all.
fn check_notes(first: &Row, other: &Row) -> Result<()> {
    let has_note = |row: &Row| {
        let note = row.cells[row.numbers[1] + 1..].concat();
        note.contains(char::is_alphanumeric) && !mentions_jumps(&note)
    };
    if has_note(first) == has_note(other) {
        return Ok(());
    }
    let row = if has_note(first) { first } else { other };
    refuse!(
        "{} has a word that other rows lack, so it may not be a jump. Remove the row, or add the \
         header \"from,to,note\".",
        cite(row.line, &row.text)
    )
}

fn refuse_row<T>(row: &Row, fault: &str) -> Result<T> {
    let form =
        "Write rows such as \"from,to\", \"goal,100\" and \"30,8\", and comments after \"# \"";
    refuse!("{} {fault}. {form}.", cite(row.line, &row.text))
}

/// Returns a table's text without comments, and its column separator. Two things that look like
/// comments are kept: a header as NumPy writes it, "# to,from", and a Markdown heading, "##
/// Snakes".
fn remove_comments(text: &str) -> Result<(String, char)> {
    let plain = comments::remove(text, |_| String::new())?;
    let separator = rows::find_separator(&plain);
    let is_header = |line: &str| {
        let cells = Row::new(0, line, separator).cells;
        let is_sentence = separator == ' ' && cells.len() > 2;
        !is_sentence && !find_ends(&cells, None).is_empty()
    };
    let has_header = plain.lines().any(is_header);
    let is_markdown = plain.replace([' ', ':'], "").contains("-|-");
    let kept = comments::remove(text, |comment| match comment {
        _ if is_markdown => words(comment).join(" "),
        _ if !has_header && is_header(comment) => comment.into(),
        _ => String::new(),
    })?;
    Ok((kept, separator))
}

/// Removes a player count and the players' names from the end of a board file. Some courses' files
/// list the snakes, the ladders and then the players, each after a line with their count.
fn remove_players(rows: &mut Vec<Row>) {
    let is_name =
        |row: &&Row| !has_number(&row.text) || row.text.to_lowercase().starts_with("player");
    let names = rows.iter().rev().take_while(is_name).count();
    if let [earlier @ .., count] = &rows[..rows.len() - names]
        && number(&count.text) == Some(names as f64)
        && earlier.iter().any(Row::is_count)
    {
        rows.truncate(earlier.len());
    }
}

/// Records the setting in a row. Returns false if the row is not a setting.
fn read_setting(row: &Row, header: &[&str], settings: &mut Settings) -> Result<bool> {
    // A saved board has "goal,100" in its "from" and "to" columns. Look for a setting in those two
    // columns, since the user may have reordered them in a spreadsheet.
    if let [(from, to)] = find_ends(header, None)[..]
        && row.cells.len() == header.len()
        && settings.set(row.cells[from], row.cells[to], row.line, &row.text)?
    {
        return Ok(true);
    }
    match PATTERNS.iter().find_map(|pattern| pattern.captures(&row.text)) {
        Some(parts) => settings.set(&parts[1], &parts[2], row.line, &row.text),
        None if has_number(&row.text) => Ok(false),
        None => settings.set(&row.text, "", row.line, &row.text),
    }
}

fn check_count(row: &Row, below: &[Row]) -> Result<()> {
    let list = below.iter().take_while(|row| !row.is_count());
    let found = list.filter(|row| row.numbers.len() > 1).count();
    if number(&row.text) == Some(found as f64) {
        return Ok(());
    }
    refuse_row(row, &format!("should be two numbers, or count the jumps under it ({found})"))
}

/// Makes up column names for a row of a board file that has none. The two numbers are "from" and
/// "to", and words before them, such as "snake", are the "type".
fn implied_header(row: &Row) -> Result<Vec<&'static str>> {
    let is_arrow = |cell: &&str| cell.is_empty() || is_in(cell, "to - -> => →");
    match row.numbers[..] {
        [from, to]
            if !has_number(&row.cells[..from].join(" "))
                && row.cells[from + 1..to].iter().all(is_arrow) =>
        {
            Ok([vec!["type"; from], vec!["from"], vec![""; to - from - 1], vec!["to"]].concat())
        }
        _ => refuse_row(row, "is neither a jump nor a setting"),
    }
}
