//! A table's rows as a CSV file.

use std::borrow::Cow;
use std::fmt::Write as _;
use std::io::Write;
use std::path::Path;

use polars::prelude::{Column, DataFrame, DataType};

use super::table::Table;
use crate::error::{Error, Result, refuse};
use crate::text::{csv_field, file_name, quoted};
use crate::{file, frame};

const ROWS_AT_A_TIME: usize = 50_000;

impl Table {
    /// Writes all the rows, unrounded, to a file whose name ends in `.csv`. The file appears whole
    /// or not at all.
    ///
    /// A missing value is an empty field. Text that a spreadsheet would take for a formula gets an
    /// apostrophe in front.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        save(&self.frame, path.as_ref())
    }

    /// Writes the same CSV to `out`, such as stdout.
    pub fn write_csv(&self, out: &mut dyn Write) -> Result<()> {
        write(&self.frame, out, "the CSV")
    }
}

fn save(frame: &DataFrame, path: &Path) -> Result<()> {
    let name = file_name(path);
    if !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("csv")) {
        refuse!("A table is saved as CSV, so its file's name must end in .csv: {name} does not.");
    }
    file::write_file(path, |file| write(frame, file, &name))
}

fn write(frame: &DataFrame, out: &mut dyn Write, name: &str) -> Result<()> {
    let failed = |cause| Error::io(&format!("write {name}"), cause);
    let header: Vec<_> = frame.columns().iter().map(|column| csv_field(column.name())).collect();
    writeln!(out, "{}", quote_if_blank(&header.join(","))).map_err(failed)?;
    for first in (0..frame.height()).step_by(ROWS_AT_A_TIME) {
        let text = lines(&frame.slice(first as i64, ROWS_AT_A_TIME))?;
        out.write_all(text.as_bytes()).map_err(failed)?;
    }
    Ok(())
}

fn lines(frame: &DataFrame) -> Result<String> {
    let columns = frame.columns().iter().map(Fields::of).collect::<Result<Vec<_>>>()?;
    let (mut text, mut line) = (String::new(), String::new());
    for row in 0..frame.height() {
        line.clear();
        for column in &columns {
            column.write(row, &mut line);
            line.push(',');
        }
        line.pop();
        text += &quote_if_blank(&line);
        text.push('\n');
    }
    Ok(text)
}

/// CSV readers skip a blank line, which would lose a row whose only field is empty or spaces.
fn quote_if_blank(line: &str) -> Cow<'_, str> {
    if line.trim().is_empty() { format!("\"{line}\"").into() } else { line.into() }
}

/// A column's values, ready to write. polars could make text of numbers too, but is slow at it in a
/// notebook.
enum Fields {
    Whole(Vec<Option<i128>>),
    Float(Vec<Option<f64>>),
    Text(Vec<String>),
}

impl Fields {
    fn of(column: &Column) -> Result<Self> {
        if column.dtype().is_integer() {
            return Ok(Self::Whole(frame::whole_numbers(column)?));
        }
        if let Ok(numbers) = column.f64() {
            return Ok(Self::Float(numbers.to_vec()));
        }
        let Ok(texts) = column.cast(&DataType::String) else {
            let (name, kind) = (quoted(column.name()), column.dtype());
            refuse!("The column {name} holds {kind}, which CSV cannot. Drop it first.");
        };
        let is_text = !column.dtype().is_float();
        let field = |text: &str| if is_text { csv_field(text).into() } else { text.into() };
        Ok(Self::Text(texts.str()?.iter().map(|text| field(text.unwrap_or(""))).collect()))
    }

    fn write(&self, row: usize, line: &mut String) {
        let written = match self {
            Self::Whole(numbers) => numbers[row].map_or(Ok(()), |it| write!(line, "{it}")),
            // `{:?}` writes 2.0 rather than 2, so that the column is read back as floats.
            Self::Float(numbers) => numbers[row].map_or(Ok(()), |it| write!(line, "{it:?}")),
            Self::Text(fields) => line.write_str(&fields[row]),
        };
        written.expect("a String takes any text");
    }
}
