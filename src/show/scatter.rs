//! Scatter plots, with a dot for each row of a table.

use plotters::style::Color;

use super::figure::Figure;
use super::graph::WIDTH;
use super::series::Series;
use super::table::Table;
use super::theme::PALETTE;
use crate::error::Result;

/// Dots are drawn a few from each group at a time, so that the last group does not hide the others.
const DOTS_PER_PASS: usize = 20;

impl Table {
    /// Draws a scatter plot of the column `y` against the column `x`. After [`by`](Self::by), each
    /// group has its own colour, and if the groups share a few values of `x`, their dots are
    /// shifted to stand side by side. Overlapping dots look darker.
    ///
    /// `x` and `y` may hold the same types as in [`line_chart`](Self::line_chart). The axes are
    /// scaled to include every dot.
    pub fn scatter(&self, x: &str, y: &str) -> Result<Figure> {
        let series = Series::of(self, x, y)?;
        let groups = || series.groups.iter().map(|(_, points)| points);
        let scale = series.y_scale(groups().flatten().map(|point| point.1))?;
        let (radius, opacity) = match series.rows() {
            ..=100 => (3.5, 0.8),
            101..=10_000 => (2.75, 0.45),
            _ => (1.5, 0.35),
        };
        let shift = if has_room_side_by_side(&series, 2.0 * radius) { 2.0 * radius } else { 0.0 };
        let remark = (shift > 0.0).then(|| "at each x, the groups stand side by side".into());
        let middle = (series.groups.len() - 1) as f32 / 2.0;
        let page = self.page(&format!("{y} against {x}"), series.rows(), remark).axis_names(x, y);
        let alt_texts = groups().map(|points| series.extent(points, &scale));
        series.draw(page, &scale, alt_texts, &|graph| {
            let passes = series.rows().div_ceil(DOTS_PER_PASS);
            for pass in 0..passes {
                for (index, (points, colour)) in groups().zip(PALETTE).enumerate() {
                    let graph = graph.shifted(shift * (index as f32 - middle));
                    let [from, to] = [pass, pass + 1].map(|pass| points.len() * pass / passes);
                    graph.dots(&points[from..to], colour.mix(opacity), radius)?;
                }
            }
            Ok(())
        })
    }
}

/// Whether to shift each group's dots sideways: some value of x is shared by groups, which could
/// hide each other, and the values of x are far enough apart.
fn has_room_side_by_side(series: &Series, dot_width: f32) -> bool {
    if series.groups.len() == 1 {
        return false;
    }
    let different = |mut xs: Vec<f64>| {
        xs.sort_unstable_by(f64::total_cmp);
        xs.dedup();
        xs
    };
    let mut of_each_group = Vec::new();
    for (_, points) in &series.groups {
        of_each_group.extend(different(points.iter().map(|point| point.0).collect()));
    }
    let xs = different(of_each_group.clone());
    let needed = f64::from(dot_width) * (series.groups.len() + 1) as f64 / f64::from(WIDTH);
    let is_roomy = |two: &[f64]| series.x.along(two[1]) - series.x.along(two[0]) >= needed;
    xs.len() < of_each_group.len() && xs.windows(2).all(is_roomy)
}
