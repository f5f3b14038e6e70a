//! Summary statistics of each numeric column in a table.

use polars::prelude::{Column, DataFrame, IdxSize};

use super::groups::LEFT_OUT;
use super::table::Table;
use crate::error::{Result, refuse};
use crate::stats::frame;
use crate::stats::sample::Sample;
use crate::text::{commas, quoted};

const MAX_GROUPS: usize = 300;

type Measure = fn(&Sample) -> Option<f64>;

const MEASURES: [(&str, Measure); 7] = [
    ("mean", Sample::mean),
    ("std", Sample::std),
    ("min", |sample| sample.quantile(0.0)),
    ("25%", |sample| sample.quantile(0.25)),
    ("50%", |sample| sample.quantile(0.5)),
    ("75%", |sample| sample.quantile(0.75)),
    ("max", |sample| sample.quantile(1.0)),
];

impl Table {
    /// Returns summary statistics, like pandas' `describe`, with a row for each numeric column.
    /// After [`by`](Self::by), there is a row for each column in each of up to 300 groups.
    ///
    /// The result's columns are `column`, any given to `by`, `count`, `mean`, `std`, `min`, `25%`,
    /// `50%`, `75%` and `max`. As in pandas, `std` is the sample standard deviation, and quartiles
    /// are interpolated. Missing values, NaN and infinities are left out, and a note says how many.
    pub fn describe(&self) -> Result<Table> {
        let groups = self.groups(MAX_GROUPS, "A description")?;
        let (mut names, mut first_rows, mut counts) = (Vec::new(), Vec::new(), Vec::new());
        let mut figures = MEASURES.map(|_| Vec::new());
        let mut left_out = Vec::new();
        for column in self.described_columns()? {
            let numbers = frame::numbers(column)?;
            let mut unused = numbers.len();
            for group in &groups {
                let sample = Sample::new(group.rows.iter().map(|&row| numbers[row]));
                names.push(column.name().as_str());
                first_rows.push(group.rows[0] as IdxSize);
                counts.push(sample.size() as u32);
                for (values, (_, measure)) in figures.iter_mut().zip(MEASURES) {
                    values.push(measure(&sample));
                }
                unused -= sample.size();
            }
            if unused > 0 {
                left_out.push(format!("{} of {}", commas(unused as u64), quoted(column.name())));
            }
        }

        let mut columns = vec![Column::new("column".into(), names), frame::column("count", counts)];
        for ((name, _), values) in MEASURES.into_iter().zip(figures) {
            columns.push(Column::new(name.into(), values));
        }
        for (place, name) in (1..).zip(&self.by) {
            let mut keys = frame::filled_column(&self.frame, name)?.take_slice(&first_rows)?;
            if columns.iter().any(|column| column.name() == name) {
                keys.rename(format!("by_{name}").into());
            }
            columns.insert(place, keys);
        }
        let title = self.title_or(&format!("The numeric columns{}", self.for_each_group()));
        let frame = DataFrame::new_infer_height(columns)?;
        let mut table = Table::new(frame, &title, self.subtitle.clone()).all_rows();
        table.notes.clone_from(&self.notes);
        if !left_out.is_empty() {
            table.notes.push(format!("Values {LEFT_OUT}: {}.", left_out.join(", ")));
        }
        Ok(table)
    }

    fn described_columns(&self) -> Result<Vec<&Column>> {
        let is_key = |column: &Column| self.by.iter().any(|name| column.name() == name);
        let columns: Vec<_> = (self.frame.columns().iter())
            .filter(|column| column.dtype().is_primitive_numeric() && !is_key(column))
            .collect();
        if columns.is_empty() {
            refuse!("There is no column of numbers to describe. To count values, use `histogram`.");
        }
        Ok(columns)
    }
}
