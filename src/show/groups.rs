//! Splits a table's rows into groups by their values in the columns given to `Table::by`.

use std::collections::BTreeMap;

use polars::prelude::{Column, DataType};

use super::figure::Page;
use super::table::Table;
use super::theme::PALETTE;
use crate::error::{Result, refuse};
use crate::stats::frame;
use crate::text::{commas, one_line, quoted};

pub(super) const LEFT_OUT: &str = "left out as missing, NaN or infinite";
const LONGEST_NAME: usize = 80;

pub(super) struct Group {
    /// The group's name in a legend, such as "winner = 1". It is empty if the table is not grouped.
    pub(super) name: String,
    /// The indices of the group's rows. There is at least one.
    pub(super) rows: Vec<usize>,
}

impl Table {
    /// Groups the rows by their value in `column`, for [`describe`](Self::describe),
    /// [`histogram`](Self::histogram), [`line_chart`](Self::line_chart) or
    /// [`scatter`](Self::scatter). A chart takes up to eight groups, each in its own colour.
    ///
    /// Calling `by` again splits the groups further. Rows whose value is missing, NaN or infinite
    /// are left out, and the result says how many.
    #[must_use]
    pub fn by(mut self, column: &str) -> Self {
        if !self.by.iter().any(|name| name == column) {
            self.by.push(column.into());
        }
        self
    }

    /// Returns the groups of rows, sorted by value. Without `by`, all the rows are one group. More
    /// than `most` groups is an error, whose message begins with `caller`, such as "A chart".
    pub(super) fn groups(&self, most: usize, caller: &str) -> Result<Vec<Group>> {
        frame::check_has_rows(&self.frame)?;
        let mut groups = vec![Vec::from_iter(0..self.frame.height())];
        let mut columns = Vec::new();
        for name in &self.by {
            let column = frame::filled_column(&self.frame, name)?;
            groups = split(&groups, column, most)?;
            columns.push(column);
            if groups.is_empty() {
                refuse!("The column {} has only missing values, NaN or infinities.", quoted(name));
            }
            if groups.len() > most {
                refuse!(
                    "{caller} takes {most} groups at most, but by({}) makes more. Filter the rows \
                     first, or group them by a column with fewer values.",
                    quoted(name)
                );
            }
        }
        let first_rows: Vec<_> = groups.iter().map(|rows| rows[0]).collect();
        let mut names = vec![Vec::new(); groups.len()];
        for column in columns {
            for (name, value) in names.iter_mut().zip(self.labels(column, &first_rows)) {
                name.push(one_line(&format!("{} = {value}", column.name()), LONGEST_NAME));
            }
        }
        let group = |(name, rows): (Vec<String>, _)| Group { name: name.join(", "), rows };
        Ok(names.into_iter().zip(groups).map(group).collect())
    }

    /// Returns the groups of rows for a chart, or an error if there are more groups than colours.
    pub(super) fn chart_groups(&self) -> Result<Vec<Group>> {
        self.groups(PALETTE.len(), "A chart")
    }

    /// Returns the words that end a grouped chart's title, such as ", for each winner".
    pub(super) fn for_each_group(&self) -> String {
        match self.by.is_empty() {
            true => String::new(),
            false => one_line(&format!(", for each {}", self.by.join(" and ")), LONGEST_NAME),
        }
    }

    /// Makes the title, subtitle and note for a chart of this table. `used` is the number of rows
    /// plotted. The subtitle says how many were left out, and ends with `remark`.
    pub(super) fn page(&self, usual_title: &str, used: usize, remark: Option<String>) -> Page {
        let unused = (self.frame.height() - used) as u64;
        let left_out = (unused > 0).then(|| format!("{} {LEFT_OUT}", commas(unused)));
        let parts = [Some(self.subtitle.clone()), left_out, remark].into_iter().flatten();
        let title = self.title_or(&format!("{usual_title}{}", self.for_each_group()));
        let mut page = Page::new(&title, &parts.collect::<Vec<_>>().join("; "));
        page.note = (!self.notes.is_empty()).then(|| self.notes.join(" "));
        page
    }
}

/// Splits each list of row indices by the values in `column`, and drops rows without a value. Stops
/// early once a list splits into more than `most` groups, which the caller refuses anyway.
pub(super) fn split(
    groups: &[Vec<usize>],
    column: &Column,
    most: usize,
) -> Result<Vec<Vec<usize>>> {
    if column.dtype().is_integer() {
        return Ok(split_by(groups, &frame::whole_numbers(column)?, most));
    }
    if column.dtype().is_float() {
        // Floats are not `Ord`, so the key is an integer that sorts the same way: the bits of the
        // absolute value, with the sign.
        let key = |number: f64| number.abs().to_bits() as i64 * number.signum() as i64;
        let keys = frame::numbers(column)?.into_iter().map(|x| x.is_finite().then(|| key(x)));
        return Ok(split_by(groups, &keys.collect::<Vec<_>>(), most));
    }
    let texts = column.cast(&DataType::String)?;
    Ok(split_by(groups, &texts.str()?.iter().collect::<Vec<_>>(), most))
}

fn split_by<Key: Ord + Copy>(
    groups: &[Vec<usize>],
    keys: &[Option<Key>],
    most: usize,
) -> Vec<Vec<usize>> {
    let parts = |rows: &Vec<usize>| {
        let mut parts = BTreeMap::<Key, Vec<usize>>::new();
        for &row in rows {
            if let Some(key) = keys[row] {
                parts.entry(key).or_default().push(row);
            }
            if parts.len() > most {
                break;
            }
        }
        parts.into_values()
    };
    groups.iter().flat_map(parts).collect()
}
