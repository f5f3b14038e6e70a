//! A `DataFrame` laid out for reading, as HTML and as plain text.

use std::collections::BTreeSet;
use std::fmt;

use polars::prelude::{AnyValue, Column, DataFrame};
use unicode_width::UnicodeWidthStr;

use crate::console::kernel;
use crate::stats::frame;
use crate::text::{commas, escape_html, one_line, padding, percent, quoted, significant};

const MAX_ROWS: usize = 30;
const ROWS_AT_EACH_END: usize = 5;
/// A notebook cell shows at most this many rows, because more would slow the browser down.
const MAX_ROWS_IN_A_CELL: usize = 10_000;
const MAX_CHARACTERS: usize = 200;

/// A row of a summary: its name, its simulated value and its exact value.
pub(crate) type Measure = (String, Option<f64>, Option<f64>);

/// Makes a readable table of a `DataFrame`. With more than 30 rows, it shows the first and last
/// five, unless you call [`Table::rows`] or [`Table::all_rows`]. The [`Table`] can also describe,
/// group, chart and save the rows.
pub fn table(frame: &DataFrame) -> Table {
    Table::new(frame.clone(), "", frame::describe(frame))
}

/// A `DataFrame` with a heading, ready to show, describe, chart or save. See [`table`].
#[derive(Clone)]
pub struct Table {
    pub(super) frame: DataFrame,
    title: String,
    pub(super) subtitle: String,
    /// The columns that are shown as percentages.
    pub(super) percentages: &'static [&'static str],
    decimals: usize,
    /// Notes that are shown under the table, and under any chart or summary that is made from it.
    pub(super) notes: Vec<String>,
    /// The columns whose values make groups of the rows.
    pub(super) by: Vec<String>,
    first_rows: Option<usize>,
}

impl Table {
    pub(crate) fn new(frame: DataFrame, title: &str, subtitle: String) -> Self {
        Self {
            frame,
            title: title.into(),
            subtitle,
            percentages: &[],
            decimals: 4,
            notes: Vec::new(),
            by: Vec::new(),
            first_rows: None,
        }
    }

    /// Makes a summary table with a row for each measure. A column that has no values is left out.
    pub(crate) fn of_measures(title: &str, subtitle: String, rows: &[Measure]) -> Self {
        let names: Vec<_> = rows.iter().map(|row| row.0.as_str()).collect();
        let mut columns = vec![
            Column::new("measure".into(), names),
            Column::new("simulated".into(), Vec::from_iter(rows.iter().map(|row| row.1))),
            Column::new("exact".into(), Vec::from_iter(rows.iter().map(|row| row.2))),
        ];
        columns.retain(|column| column.null_count() < rows.len());
        let frame = DataFrame::new_infer_height(columns).expect("the columns are equally long");
        Self::new(frame, title, subtitle)
    }

    /// Sets the table's title.
    #[must_use]
    pub fn titled(mut self, title: impl AsRef<str>) -> Self {
        self.title = one_line(title.as_ref(), MAX_CHARACTERS);
        self
    }

    /// Makes the table show its first `rows` rows. A notebook cell shows 10,000 at most.
    #[must_use]
    pub fn rows(self, rows: usize) -> Self {
        Self { first_rows: Some(rows), ..self }
    }

    /// Makes the table show every row. A notebook cell shows 10,000 at most.
    #[must_use]
    pub fn all_rows(self) -> Self {
        self.rows(usize::MAX)
    }

    /// Returns the table's data as a `DataFrame`, with every row and no rounding.
    pub fn frame(&self) -> DataFrame {
        frame::copy_of(&self.frame)
    }

    pub(crate) fn with_percentages(mut self, columns: &'static [&'static str]) -> Self {
        self.percentages = columns;
        self
    }

    pub(crate) fn with_decimals(mut self, decimals: usize) -> Self {
        self.decimals = decimals;
        self
    }

    /// Adds a note, unless it is empty.
    pub(crate) fn with_note(mut self, note: String) -> Self {
        self.notes.extend((!note.is_empty()).then_some(note));
        self
    }

    pub(super) fn title_or(&self, usual: &str) -> String {
        if self.title.is_empty() { usual.into() } else { self.title.clone() }
    }

    fn show(&self) {
        if self.first_rows.is_some_and(|rows| rows.min(self.frame.height()) > MAX_ROWS_IN_A_CELL) {
            let note = format!("A cell shows {} rows at most.", commas(MAX_ROWS_IN_A_CELL as u64));
            return self.clone().rows(MAX_ROWS_IN_A_CELL).with_note(note).show();
        }
        kernel::show_html(&self.html(), &self.to_string());
    }

    pub(super) fn cell(&self, column: &Column, row: usize) -> String {
        let name = column.name().as_str();
        let value = column.get(row).unwrap_or(AnyValue::Null);
        match (value.extract::<f64>(), value.extract::<i128>()) {
            _ if value.is_null() => "–".into(),
            (Some(share), _) if self.percentages.contains(&name) => percent(share),
            (Some(number), _) if value.is_float() => significant(number, self.decimals),
            // Seeds and game numbers get no thousands separators, because users copy them into
            // code.
            (_, Some(number)) if value.is_integer() && !["seed", "game"].contains(&name) => {
                commas(number)
            }
            _ => one_line(&value.str_value(), MAX_CHARACTERS),
        }
    }

    /// Formats a column's values in the given rows as chart labels. Numbers are left unrounded if
    /// rounding would make different values look the same.
    pub(super) fn labels(&self, column: &Column, rows: &[usize]) -> Vec<String> {
        let cells: Vec<_> = rows.iter().map(|&row| self.cell(column, row)).collect();
        let unrounded = |(&row, cell): (&usize, &String)| match column.get(row) {
            Ok(AnyValue::Float64(number)) => format!("{number:?}"),
            Ok(AnyValue::Float32(number)) => format!("{number:?}"),
            _ => cell.clone(),
        };
        let unrounded: Vec<_> = rows.iter().zip(&cells).map(unrounded).collect();
        let different = |labels: &[String]| BTreeSet::from_iter(labels).len();
        if different(&cells) < different(&unrounded) { unrounded } else { cells }
    }

    fn shown_notes(&self) -> impl Iterator<Item = String> {
        let by = self.by.last().map(|name| {
            format!("To see the groups of by({}), add .describe()? or a chart.", quoted(name))
        });
        self.notes.iter().cloned().chain(by)
    }

    /// The header and the rows to show.
    fn grid(&self) -> Vec<Vec<String>> {
        let (columns, height) = (self.frame.columns(), self.frame.height());
        let row = |row| columns.iter().map(|column| self.cell(column, row)).collect();
        let mut grid = vec![columns.iter().map(|c| one_line(c.name(), MAX_CHARACTERS)).collect()];
        let (head, tail) = match self.first_rows {
            Some(rows) => (rows.min(height), 0),
            None if height <= MAX_ROWS => (height, 0),
            None => (ROWS_AT_EACH_END, ROWS_AT_EACH_END),
        };
        grid.extend((0..head).map(row));
        grid.extend((head < height).then(|| vec!["…".into(); columns.len()]));
        grid.extend((height - tail..height).map(row));
        grid
    }

    fn is_numeric(&self, column: usize) -> bool {
        self.frame.columns()[column].dtype().is_primitive_numeric()
    }

    /// Writes the table as HTML. It sets no colours, so that the notebook's light or dark theme
    /// applies.
    fn html(&self) -> String {
        let mut rows = self.grid().into_iter().enumerate().map(|(row, cells)| {
            let tag = if row == 0 { "th" } else { "td" };
            let cells = cells.iter().enumerate().map(|(column, cell)| {
                let side = if self.is_numeric(column) { "right" } else { "left" };
                format!("<{tag} style=\"text-align:{side}\">{}</{tag}>", escape_html(cell))
            });
            format!("<tr>{}</tr>", cells.collect::<String>())
        });
        let header = rows.next().unwrap_or_default();
        let mut html = String::from("<p style=\"margin-bottom:0.4em\">");
        if !self.title.is_empty() {
            html += &format!("<b>{}</b><br>", escape_html(&self.title));
        }
        html += &format!(
            "{}</p><table style=\"margin-left:0\"><thead>{header}</thead><tbody>{}</tbody></table>",
            escape_html(&self.subtitle),
            rows.collect::<String>()
        );
        html.extend(self.shown_notes().map(|note| format!("<p>{}</p>", escape_html(&note))));
        html
    }
}

kernel::shows_in_cell!(Table, Table::show);

/// Makes a type show and print as the table that its method `summary` returns.
macro_rules! shows_as_summary {
    ($type:ty) => {
        $crate::console::kernel::shows_in_cell!($type, |it: &$type| it.summary().evcxr_display());

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.summary().fmt(f)
            }
        }
    };
}
pub(crate) use shows_as_summary;

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let grid = self.grid();
        let widths: Vec<_> = (0..self.frame.width())
            .map(|column| grid.iter().map(|row| row[column].width()).max().unwrap_or(0))
            .collect();
        let mut lines = vec![self.title.clone(), self.subtitle.clone()];
        lines.extend(grid.iter().map(|row| {
            let cells = row.iter().enumerate().map(|(column, cell)| {
                let gap = padding(cell, widths[column]);
                if self.is_numeric(column) { gap + cell } else { format!("{cell}{gap}") }
            });
            format!("  {}", cells.collect::<Vec<_>>().join("  ").trim_end())
        }));
        lines.extend(self.shown_notes());
        lines.retain(|line| !line.is_empty());
        f.write_str(&lines.join("\n"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn users_text_stays_text_in_html() {
        let frame = polars::df!("<i>" => ["<script>&"]).unwrap();
        let html = table(&frame).titled("<u>").html();
        for escaped in ["&lt;i&gt;", "&lt;script&gt;&amp;", "&lt;u&gt;"] {
            assert!(html.contains(escaped), "{html}");
        }
    }
}
