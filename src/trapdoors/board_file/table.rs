//! Reads a table. Each row is a header, a setting, a heading, a count or jumps.

use std::sync::LazyLock;

use regex::Regex;

use super::rows::{self, Row};
use super::words::{Kind, cite, has_number, is_in, mentions_jumps, number, regex, words};
use super::{columns::find_ends, comments, lists::Lists, settings::Settings};
use crate::error::{Result, refuse};

/// "My board, goal 100".
const TITLE: &str = r"^[^0-9]*[,(] *([Gg]oal)[:= ]+([0-9]+)\)?$";
/// "goal, 100" or "Goal: 100", perhaps with a note in another cell.
const SETTING: &str = r"^([A-Za-z_ ]+)[,:= \t]+([^ ]*[^ ,])(?:, [^0-9]*)?$";
static PATTERNS: LazyLock<[Regex; 2]> = LazyLock::new(|| [TITLE, SETTING].map(regex));

pub fn read(text: &str, lists: &mut Lists, settings: &mut Settings) -> Result<()> {
    let (text, separator) = remove_comments(text)?;
    let mut rows = rows::split(&text, separator)?;
    remove_players(&mut rows);

    let (mut heading, mut header, mut is_counted) = ("", &[][..], false);
    // Several cells of words are a title if a header follows. If none does, they may be one.
    let mut unknown_header = None;
    for (index, row) in rows.iter().enumerate() {
        let kind = Kind::named_in(heading);
        if row.numbers.is_empty() && !find_ends(&row.cells, kind.or(lists.file_kind)).is_empty() {
            (header, unknown_header) = (&row.cells, None);
        } else if read_setting(row, header, settings)? {
            continue;
        } else if row.numbers.is_empty() && !has_number(&row.text) {
            // A sentence under a heading leaves the heading in force.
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
        } else if separator == ' ' && row.cells.len() != header.len() {
            return refuse_row(row, "does not line up with the header");
        } else {
            lists.add(heading, kind, (header, &row.cells), row.line)?;
        }
    }
    unknown_header.map_or(Ok(()), |row| refuse_row(row, "could be a header in unknown words"))
}

fn refuse_row<T>(row: &Row, fault: &str) -> Result<T> {
    let form =
        "Write rows such as \"from,to\", \"goal,100\" and \"30,8\", and comments after \"# \"";
    refuse!("{} {fault}. {form}.", cite(row.line, &row.text))
}

/// Keeps NumPy's header "# to,from" and Markdown's "## Snakes". Also returns the separator.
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

/// Counted lists often end with the number of players and their names.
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

/// Returns false if the row is not a setting.
fn read_setting(row: &Row, header: &[&str], settings: &mut Settings) -> Result<bool> {
    // A spreadsheet moves "goal,100" along with the columns "from,to".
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

/// Without a header, words before the two numbers are a label and words after them a note.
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
