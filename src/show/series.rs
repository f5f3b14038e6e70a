//! The (x, y) points from two columns of a table, as line charts and scatter plots use them.

use polars::prelude::Column;

use super::canvas::DrawResult;
use super::figure::{Figure, Page};
use super::graph::{self, Graph};
use super::groups;
use super::scale::Scale;
use super::table::Table;
use super::theme::{self, PALETTE};
use crate::error::{Result, refuse};
use crate::stats::frame;
use crate::text::{count, one_line, quoted};

const MAX_NAMES: usize = 40;
const LONGEST_NAME: usize = 40;

/// The (x, y) points to plot, for each group of a table's rows. At least one group has points.
pub(super) struct Series {
    /// Each group's name and points.
    pub(super) groups: Vec<(String, Vec<(f64, f64)>)>,
    pub(super) x: Scale,
    y_holds_shares: bool,
}

impl Series {
    pub(super) fn of(table: &Table, x: &str, y: &str) -> Result<Self> {
        let column = frame::filled_column(&table.frame, x)?;
        let ys = frame::numbers(frame::filled_column(&table.frame, y)?)?;
        let (xs, names) = match column.dtype().is_primitive_numeric() {
            true => (frame::numbers(column)?, Vec::new()),
            false => number_the_names(table, column)?,
        };
        let mut groups = Vec::new();
        for group in table.chart_groups()? {
            let points = group.rows.iter().map(|&row| (xs[row], ys[row]));
            let points: Vec<_> = points.filter(|(x, y)| x.is_finite() && y.is_finite()).collect();
            groups.push((group.name, points));
        }
        if groups.iter().all(|(_, points)| points.is_empty()) {
            refuse!(
                "There is nothing to chart: in every row, {} or {} is missing, NaN or infinite.",
                quoted(x),
                quoted(y)
            );
        }
        let mut scale = match names.is_empty() {
            true => Scale::holding(groups.iter().flat_map(|group| &group.1).map(|point| point.0))?,
            false => Scale::of_names(names),
        };
        scale.are_shares = table.percentages.contains(&x);
        Ok(Self { groups, x: scale, y_holds_shares: table.percentages.contains(&y) })
    }

    pub(super) fn rows(&self) -> usize {
        self.groups.iter().map(|(_, points)| points.len()).sum()
    }

    pub(super) fn y_scale(&self, values: impl IntoIterator<Item = f64>) -> Result<Scale> {
        let mut scale = Scale::holding(values)?;
        scale.are_shares = self.y_holds_shares;
        Ok(scale)
    }

    /// Describes points for screen readers: how many there are, and the ranges of x and y.
    pub(super) fn extent(&self, points: &[(f64, f64)], y: &Scale) -> String {
        let range = |scale: &Scale, value: fn(&(f64, f64)) -> f64| {
            let low = points.iter().map(value).reduce(f64::min)?;
            let high = points.iter().map(value).reduce(f64::max)?;
            Some(format!("from {} to {}", scale.write(low), scale.write(high)))
        };
        match range(&self.x, |point| point.0).zip(range(y, |point| point.1)) {
            Some((x, y)) => format!("{}, x {x}, y {y}", count(points.len() as u64, "point")),
            None => "no points".into(),
        }
    }

    /// Draws the legend and the axes, then calls `draw_data`. `alt_texts` describes each group of
    /// points for screen readers.
    pub(super) fn draw(
        &self,
        page: Page,
        y: &Scale,
        alt_texts: impl IntoIterator<Item = String>,
        draw_data: &dyn Fn(&Graph) -> DrawResult,
    ) -> Result<Figure> {
        let names = self.groups.iter().map(|(name, _)| name.as_str());
        let named = |(name, alt_text): (&str, String)| match name {
            "" => alt_text,
            _ => format!("{name}: {alt_text}"),
        };
        let page = page.alt_text(names.clone().zip(alt_texts).map(named));
        let legend: Vec<_> =
            PALETTE.into_iter().zip(names.filter(|name| !name.is_empty())).collect();
        page.sized(720, 400 + graph::height_of_rotated_names(&self.x))
            .draw(|area| draw_data(&Graph::new(&theme::legend(area, &legend)?, &self.x, y)?))
    }
}

/// Numbers a column's texts from 0, in order of first appearance. Returns each row's number, and
/// the texts.
fn number_the_names(table: &Table, column: &Column) -> Result<(Vec<f64>, Vec<String>)> {
    let mut parts = groups::split(&[Vec::from_iter(0..column.len())], column, MAX_NAMES)?;
    if parts.len() > MAX_NAMES {
        let name = quoted(column.name());
        refuse!(
            "An axis has room for {MAX_NAMES} different texts, but the column {name} has more."
        );
    }
    parts.sort_by_key(|rows| rows[0]);
    let (mut numbers, mut names) = (vec![f64::NAN; column.len()], Vec::new());
    for rows in parts {
        rows.iter().for_each(|&row| numbers[row] = names.len() as f64);
        names.push(one_line(&table.cell(column, rows[0]), LONGEST_NAME));
    }
    Ok((numbers, names))
}
