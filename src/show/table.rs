//! A `DataFrame` laid out for reading, as HTML and as plain text.

use std::fmt;

use polars::prelude::{AnyValue, Column, DataFrame, DataType};
use unicode_width::UnicodeWidthStr;

use super::bar_chart;
use super::figure::{Figure, Page};
use crate::console::kernel;
use crate::error::{Result, refuse};
use crate::frame;
use crate::text::{commas, decimal, escape_html, one_line, padding, percent, quoted};

const MOST_ROWS: usize = 30;
const ROWS_AT_EACH_END: usize = 5;
/// More would make the browser crawl.
const MOST_ROWS_IN_A_CELL: usize = 10_000;
const MOST_CHARACTERS: usize = 200;

/// Lays out a `DataFrame`. One of more than 30 rows shows its first and last five, unless
/// told otherwise by [`Table::rows`] or [`Table::all_rows`].
///
/// ```
/// # use parlor::prelude::*;
/// let results = rpsls::simulate(1000, Seed::new(7))?;
/// let text = table(&results).titled("Self-play").to_string();
/// assert!(text.starts_with("Self-play\n1,000 games of seed 7\n"));
/// # Ok::<(), parlor::Error>(())
/// ```
pub fn table(frame: &DataFrame) -> Table {
    Table::new(frame.clone(), "", frame::describe(frame))
}

/// A `DataFrame` with a heading, ready to show. See [`table`].
#[derive(Clone)]
pub struct Table {
    frame: DataFrame,
    title: String,
    subtitle: String,
    percentages: &'static [&'static str],
    decimals: usize,
    note: String,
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
            note: String::new(),
            first_rows: None,
        }
    }

    /// A row for each named measure, with a value in every column.
    pub(crate) fn of_measures(
        title: &str,
        subtitle: String,
        names: Vec<String>,
        values: Vec<(&str, Vec<Option<f64>>)>,
    ) -> Self {
        let mut columns = vec![Column::new("measure".into(), names)];
        columns.extend(values.into_iter().map(|(name, values)| Column::new(name.into(), values)));
        let frame = DataFrame::new_infer_height(columns).expect("the columns are equally long");
        Self::new(frame, title, subtitle)
    }

    /// The same table under this title.
    #[must_use]
    pub fn titled(mut self, title: impl AsRef<str>) -> Self {
        self.title = one_line(title.as_ref(), MOST_CHARACTERS);
        self
    }

    /// The same table, showing its first `rows` rows. A notebook cell shows 10,000 at most.
    #[must_use]
    pub fn rows(self, rows: usize) -> Self {
        Self { first_rows: Some(rows), ..self }
    }

    /// The same table, showing every row. A notebook cell shows 10,000 at most.
    #[must_use]
    pub fn all_rows(self) -> Self {
        self.rows(usize::MAX)
    }

    /// A bar for each row, named by the column `labels` and as long as its number in `values`.
    ///
    /// ```
    /// # use parlor::prelude::*;
    /// let results = rpsls::simulate(1000, Seed::new(2026))?;
    /// let groups = results.group_by(["winner"])?.select(["game"]).count()?;
    /// let chart = table(&groups).bar_chart("winner", "game_count")?;
    /// assert!(chart.to_string().contains("1: 489"));
    /// # Ok::<(), parlor::Error>(())
    /// ```
    pub fn bar_chart(&self, labels: &str, values: &str) -> Result<Figure> {
        let names = frame::filled_column(&self.frame, labels)?;
        let numbers = frame::filled_column(&self.frame, values)?;
        if !numbers.dtype().is_primitive_numeric() {
            refuse!("The column {} must hold numbers, not {}.", quoted(values), numbers.dtype());
        }
        let numbers = numbers.cast(&DataType::Float64)?;
        let usual_title = format!("{values} by {labels}");
        let title = if self.title.is_empty() { &usual_title } else { &self.title };
        bar_chart::draw(
            Page::new(title, &self.subtitle).axis_names(labels, values),
            &mut (0..names.len()).map(|row| self.cell(names, row)),
            &mut numbers.f64()?.iter().map(|number| number.unwrap_or(f64::NAN)),
        )
    }

    /// All the rows, unrounded.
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

    pub(crate) fn with_note(mut self, note: String) -> Self {
        self.note = note;
        self
    }

    fn show(&self) {
        if self.first_rows.is_some_and(|rows| rows.min(self.frame.height()) > MOST_ROWS_IN_A_CELL) {
            let note = format!("A cell shows {} rows at most.", commas(MOST_ROWS_IN_A_CELL as u64));
            return self.clone().rows(MOST_ROWS_IN_A_CELL).with_note(note).show();
        }
        kernel::show_html(&self.html(), &self.to_string());
    }

    fn cell(&self, column: &Column, row: usize) -> String {
        let name = column.name().as_str();
        let value = column.get(row).unwrap_or(AnyValue::Null);
        match (value.extract::<f64>(), value.extract::<i128>()) {
            _ if value.is_null() => "–".into(),
            (Some(share), _) if self.percentages.contains(&name) => percent(share),
            (Some(number), _) if value.is_float() => decimal(number, self.decimals),
            // Seeds and game numbers get retyped in code, where commas would not do.
            (_, Some(number)) if value.is_integer() && !["seed", "game"].contains(&name) => {
                commas(number)
            }
            _ => one_line(&value.str_value(), MOST_CHARACTERS),
        }
    }

    /// The header and the rows to show.
    fn grid(&self) -> Vec<Vec<String>> {
        let (columns, height) = (self.frame.columns(), self.frame.height());
        let row = |row| columns.iter().map(|column| self.cell(column, row)).collect();
        let mut grid = vec![columns.iter().map(|c| one_line(c.name(), MOST_CHARACTERS)).collect()];
        let (head, tail) = match self.first_rows {
            Some(rows) => (rows.min(height), 0),
            None if height <= MOST_ROWS => (height, 0),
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

    /// Sets no colours, so the notebook's light or dark theme applies.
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
        if !self.note.is_empty() {
            html += &format!("<p>{}</p>", escape_html(&self.note));
        }
        html
    }
}

kernel::shows_in_cell!(Table, Table::show);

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
        lines.push(self.note.clone());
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
