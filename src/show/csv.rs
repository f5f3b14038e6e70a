//! A table's rows as a CSV file.

use std::borrow::Cow;
use std::fmt::{Debug, Write as _};
use std::io::Write;
use std::path::Path;

use polars::prelude::{Column, DataFrame, DataType};

use super::table::Table;
use crate::base::file;
use crate::error::{Error, Result, refuse};
use crate::stats::frame;
use crate::text::{csv_field, file_name, quoted};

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

    /// Writes all the rows as CSV to `out`, such as stdout, in the format of [`save`](Self::save).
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
    let mut lines = vec![String::new(); frame.height()];
    for (index, column) in frame.columns().iter().enumerate() {
        if index > 0 {
            lines.iter_mut().for_each(|line| line.push(','));
        }
        append_column(&mut lines, column)?;
    }
    Ok(lines.iter().flat_map(|line| [quote_if_blank(line), "\n".into()]).collect())
}

/// Puts a blank CSV line in quotes. CSV readers skip blank lines, so they would otherwise lose a
/// row whose only field is empty or spaces.
fn quote_if_blank(line: &str) -> Cow<'_, str> {
    if line.trim().is_empty() { format!("\"{line}\"").into() } else { line.into() }
}

/// Appends a column's values to the CSV lines. Numbers are formatted here, because polars' cast to
/// text is slow in a notebook's unoptimised build.
fn append_column(lines: &mut [String], column: &Column) -> Result<()> {
    if column.dtype().is_integer() {
        append_numbers(lines, frame::whole_numbers(column)?);
    } else if let Ok(numbers) = column.f64() {
        append_numbers(lines, numbers.to_vec());
    } else if let Ok(texts) = column.cast(&DataType::String) {
        let is_text = !column.dtype().is_float();
        for (line, text) in lines.iter_mut().zip(texts.str()?.iter()) {
            let text = text.unwrap_or("");
            line.push_str(&if is_text { csv_field(text) } else { text.into() });
        }
    } else {
        let (name, kind) = (quoted(column.name()), column.dtype());
        refuse!("The column {name} holds {kind}, which CSV cannot. Drop it first.");
    }
    Ok(())
}

fn append_numbers(lines: &mut [String], numbers: Vec<Option<impl Debug>>) {
    for (line, number) in lines.iter_mut().zip(numbers) {
        if let Some(number) = number {
            // `{:?}` writes 2.0 rather than 2, so that the column is read back as floats.
            write!(line, "{number:?}").expect("a String takes any text");
        }
    }
}
