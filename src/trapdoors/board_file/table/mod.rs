//! Boards as tables: titles on top, then rows that are each a header, a count, a heading, a setting
//! or jumps.

mod captions;
mod commented;
mod header;
mod markdown;
mod row;
mod split;
mod titles;

use std::collections::HashSet;

use super::columns::Columns;
use super::contents::Contents;
use super::labels::{Labels, Topic};
use super::lists::{List, Naming, Pair};
use super::prose::{count_numbers, starts_like_a_comment, without_dates};
use super::words::{Kind, Role, is_in, number, speaks_of_jumps};
use crate::error::{Result, refuse};
use header::Header;
use row::Row;
use titles::MEND;

/// `kind` is what the file's name says of its jumps.
pub fn read(text: &str, kind: Option<Kind>, contents: &mut Contents) -> Result<()> {
    let text = commented::without_blocks(text)?;
    let mut rows = split::rows(&text)?;
    markdown::mark_headings(&text, &mut rows);
    let mut rows = commented::without_comments(rows)?;
    captions::mark(&mut rows);
    header::mark_ends_of_kinds(&mut rows, kind);
    let (titles, rows) = titles::split_off(&rows);
    titles::read(titles, rows, &mut contents.settings)?;
    let Some(first) = rows.first() else { return Ok(()) };

    let (list, type_columns) = (String::new(), type_columns(rows));
    let mut table = Table { header: None, kind, list, type_columns, first_jump: None, contents };
    table.start(titles, rows)?;
    let is_counted = first.is_a_count();
    for (at, row) in rows.iter().enumerate() {
        let below = &rows[at + 1..];
        if let Some(heading) = &row.heading {
            table.contents.is_by_kind = true;
            table.open_list(&heading.text, heading.number)?;
        }
        if Header::is_meant_by(row) {
            table.header = Some(Header::new(row)?);
        } else if is_counted && row.is_a_count() {
            table.count(row, below)?;
        } else if let Some(name) = heading(row, below) {
            table.contents.is_by_kind = true;
            table.open_list(name, row.line)?;
        } else if !table.setting(row)? {
            table.jumps(row)?;
        }
    }
    Ok(())
}

/// What the rows so far say of the next.
struct Table<'a> {
    header: Option<Header<'a>>,
    kind: Option<Kind>,
    /// The name of the list that jumps are added to.
    list: String,
    type_columns: HashSet<usize>,
    /// Under no header, every jump must look like the first.
    first_jump: Option<&'a Row>,
    contents: &'a mut Contents,
}

impl<'a> Table<'a> {
    /// Opens the first list, unless a Markdown heading will. Any other heading is among the titles.
    fn start(&mut self, titles: &[Row], rows: &[Row]) -> Result<()> {
        if rows[0].heading.is_some() {
            return Ok(());
        }
        let is_a_kind = |title: &&Row| matches!(title.roles[..], [Role::Kind(_)]);
        // A word such as "Easy" is the board's title, unless other lists have headings too.
        let has_headings = rows.iter().any(|row| row.as_heading().is_some());
        let last = titles.last().filter(|_| has_headings && !Header::is_meant_by(&rows[0]));
        if let Some(title) = titles.iter().rfind(is_a_kind).or(last)
            && let Some(name) = title.as_heading()
        {
            return self.open_list(name, title.line);
        }
        self.contents.keep(List::new("", Naming::Jumps, rows[0].line), Vec::new())
    }

    fn open_list(&mut self, name: &str, line: usize) -> Result<()> {
        (self.list, self.kind) = (name.into(), Kind::named_in(name));
        self.contents.keep(List::new(name, Naming::of(name), line), Vec::new())
    }

    /// A row such as "3" or "Snakes,3", which must count the jumps up to the next one.
    fn count(&mut self, row: &Row, below: &[Row]) -> Result<()> {
        let section = below.iter().take_while(|row| !row.is_a_count());
        let found = section.filter(|row| row.numbers.len() > 1).count();
        if number(row.cell(row.numbers[0])) != Some(found as f64) {
            refuse!("{row} should be two numbers, or count the jumps under it ({found}).");
        }
        self.kind = row.label().or(self.kind);
        self.contents.is_by_kind = true;
        Ok(())
    }

    /// Takes a row that is a setting, and says whether it is one.
    fn setting(&mut self, row: &Row) -> Result<bool> {
        let stated = match &self.header {
            Some(header) => header.setting_in(row).map(|part| part.as_line()),
            // "16 6 (goal: 50)" is a jump with a note.
            None if matches!(row.numbers[..], [0, _]) => None,
            None => Some(row.as_line()),
        };
        stated.map_or(Ok(false), |line| self.contents.settings.take(&line))
    }

    fn jumps(&mut self, row: &'a Row) -> Result<()> {
        // Without a header, nothing but the words before the numbers says what a row is.
        let lead = if self.header.is_none() { row.lead() } else { String::new() };
        if starts_like_a_comment(&row.as_line().text) || commented::may_start_a_comment(&lead) {
            refuse!("{row} could be a comment or a jump. Start a comment with \"# \".");
        }
        let columns = match &self.header {
            Some(header) => header.jumps_in(row)?,
            None => vec![two_numbers(row, self.first_jump.get_or_insert(row))?],
        };
        let (row_kind, labels, mut pairs) =
            (row.label().or(self.kind), self.labels(row), Vec::new());
        for list in columns {
            let caption = self.header.as_ref().map_or("", |header| header.caption(list));
            let kind = list.kind.or(Kind::named_in(caption));
            self.contents.is_by_kind |= kind.is_some();
            let pair =
                Pair::new(row.cell(list.from), row.cell(list.to), row.line, kind.or(row_kind))?;
            pairs.push(Pair { labels: labels.under(caption), ..pair });
        }
        self.contents.add_to(&self.list, pairs)
    }

    fn labels(&self, row: &Row) -> Labels {
        // Between spaces, "long snake" is one label.
        if row.is_words && self.header.is_none() && speaks_of_jumps(&row.as_line().text) {
            return Labels::default();
        }
        let topic = |column| match self.header.as_ref().map(|header| header.topics.get(column)) {
            Some(Some(&topic)) if topic != Topic::Unknown => topic,
            _ if self.type_columns.contains(&column) => Topic::Type,
            _ => Topic::Unknown,
        };
        Labels::of(row.cells.iter().enumerate().map(|(at, cell)| (topic(at), cell.as_str())))
    }
}

/// The columns that sort the rows, though no header says so: those in which some row says "snake"
/// or the like. Without a header, so does text before the numbers, unless it gives each row a name.
fn type_columns(rows: &[Row]) -> HashSet<usize> {
    let mut columns: HashSet<_> = rows.iter().flat_map(Row::kind_columns).collect();
    let mut seen = HashSet::new();
    let without_a_header = rows.iter().take_while(|row| !Header::is_meant_by(row));
    for row in without_a_header.filter(|row| row.numbers.len() > 1) {
        for (column, cell) in row.cells[..row.numbers[0]].iter().enumerate() {
            let is_repeated = !cell.is_empty() && !seen.insert((column, cell));
            if is_repeated || speaks_of_jumps(cell) || Topic::of(cell) == Topic::Board {
                columns.insert(column);
            }
        }
    }
    columns
}

/// A kind is always a heading, even of nothing. Another word is one only with a list under it.
fn heading<'a>(row: &'a Row, below: &[Row]) -> Option<&'a str> {
    let starts_a_list =
        |next: &Row| next.numbers.len() > 1 || next.is_a_count() || Header::is_meant_by(next);
    row.as_heading().filter(|_| row.label().is_some() || below.first().is_some_and(starts_a_list))
}

/// The columns of the jump in a row under no header.
fn two_numbers(row: &Row, first: &Row) -> Result<Columns> {
    let (from, to) = match row.numbers[..] {
        [from, to] => (from, to),
        [] | [_] => refuse!("{row} should be two numbers. {MEND}"),
        _ => refuse!("{row} has more than two numbers. {MEND}"),
    };
    let is_arrow =
        |cell: &String| cell.is_empty() || is_in("to - -> --> => →", &cell.to_lowercase());
    if !row.cells[from + 1..to].iter().all(is_arrow) {
        refuse!("{row} has words between its numbers. {MEND}");
    }
    // One number may be part of a name, as in "Snake 2". Two could be another jump.
    let around = row.cells[..from].iter().chain(&row.cells[to + 1..]);
    let around = around.map(String::as_str).collect::<Vec<_>>().join(" ");
    if count_numbers(&without_dates(&around)) > 1 {
        refuse!("{row} has more than two numbers. {MEND}");
    }
    // "to,14,6" is a row of destinations, and so is "Snake end,14,6" under "Snake start,…".
    if let (Role::To(None), _) | (Role::To(_), Role::From(_)) = (row.roles[0], first.roles[0]) {
        refuse!("{row} looks like a turned column. {MEND}");
    }
    match (row.roles[0] == Role::Number, first.roles[0] == Role::Number) {
        (false, true) => refuse!("{row} starts with words, unlike other jumps. {MEND}"),
        (true, false) => refuse!("{first} starts with words, unlike other jumps. {MEND}"),
        _ => Ok(Columns { from, to, kind: None }),
    }
}
