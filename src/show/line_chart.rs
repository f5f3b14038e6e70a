//! Line charts, which plot the mean of one column at each value of another.

use plotters::style::{Color, RGBColor};

use super::canvas::DrawResult;
use super::figure::Figure;
use super::graph::{Graph, Interval};
use super::scale::Scale;
use super::series::Series;
use super::table::Table;
use super::theme::PALETTE;
use crate::error::Result;
use crate::stats::frame;
use crate::stats::interval::{Estimate, wilson};

/// A line with more points than this has no room for dots and error bars, so its confidence
/// intervals are drawn as a shaded band.
const MAX_POINTS_WITH_DOTS: usize = 60;

impl Table {
    /// Draws a line chart of the column `y` against the column `x`, with one line for each group
    /// after [`by`](Self::by). Rows with the same x are plotted as their mean, with its 95%
    /// confidence interval (Student's t).
    ///
    /// `y` holds numbers or booleans. Booleans are plotted as the proportion that is true, with
    /// Wilson's confidence interval. `x` holds numbers, or up to 40 distinct strings, which keep
    /// the order of the rows. The axes include every mean and interval. Rows with a missing value,
    /// NaN or infinity are left out, and the chart says how many.
    pub fn line_chart(&self, x: &str, y: &str) -> Result<Figure> {
        let series = Series::of(self, x, y)?;
        let is_boolean = frame::filled_column(&self.frame, y)?.dtype().is_bool();
        let lines: Vec<_> =
            series.groups.iter().map(|(_, points)| Line::through(points, is_boolean)).collect();
        let intervals = lines.iter().flat_map(|line| &line.intervals);
        let scale = series.y_scale(intervals.flat_map(|&(_, low, high)| [low, high]))?;
        let has_means = lines.iter().map(|line| line.means.len()).sum::<usize>() < series.rows();
        let title = if has_means { format!("Mean {y} by {x}") } else { format!("{y} by {x}") };
        let remark = has_means.then(|| "each mean of two or more has its 95% interval".into());
        let page = self.page(&title, series.rows(), remark).axis_names(x, y);
        let alt_texts = lines.iter().map(|line| line.alt_text(&series, &scale));
        series.draw(page, &scale, alt_texts, &|graph| {
            lines.iter().zip(PALETTE).try_for_each(|(line, colour)| line.draw(graph, colour))
        })
    }
}

struct Line {
    means: Vec<(f64, f64)>,
    /// The confidence interval of each mean. A mean of a single row has an interval of width 0.
    intervals: Vec<Interval>,
}

impl Line {
    fn through(points: &[(f64, f64)], is_boolean: bool) -> Self {
        let mut points = points.to_vec();
        points.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let mut line = Self { means: Vec::new(), intervals: Vec::new() };
        for rows in points.chunk_by(|a, b| a.0 == b.0) {
            let estimate = Estimate::of(&Vec::from_iter(rows.iter().map(|row| row.1)));
            let (x, mean) = (rows[0].0, estimate.mean);
            let (low, high) = match estimate.margin {
                None => (mean, mean),
                Some(_) if is_boolean => wilson(mean, rows.len()),
                Some(margin) => (mean - margin, mean + margin),
            };
            line.means.push((x, mean));
            line.intervals.push((x, low, high));
        }
        line
    }

    fn alt_text(&self, series: &Series, y: &Scale) -> String {
        if !(1..=MAX_POINTS_WITH_DOTS).contains(&self.means.len()) {
            return series.extent(&self.means, y);
        }
        let point = |(&(x, mean), &(_, low, high)): (&(f64, f64), &Interval)| {
            let (point, low, high) =
                (format!("{}: {}", series.x.write(x), y.write(mean)), y.write(low), y.write(high));
            if low == high { point } else { format!("{point} ({low} to {high})") }
        };
        self.means.iter().zip(&self.intervals).map(point).collect::<Vec<_>>().join("; ")
    }

    fn draw(&self, graph: &Graph, colour: RGBColor) -> DrawResult {
        if self.means.len() > MAX_POINTS_WITH_DOTS {
            graph.band(&self.intervals, colour.mix(0.25))?;
            return graph.line(&self.means, colour, 1.5);
        }
        for &interval in self.intervals.iter().filter(|(_, low, high)| low < high) {
            graph.error_bar(interval, colour)?;
        }
        graph.line(&self.means, colour, 2.0)?;
        graph.dots(&self.means, colour.into(), 3.25)
    }
}
