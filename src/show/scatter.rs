//! A dot for each row of a table.

use plotters::style::Color;

use super::figure::Figure;
use super::series::Series;
use super::table::Table;
use super::theme::PALETTE;
use crate::error::Result;

/// The groups take turns to add about this many dots, so that the last does not bury the others.
const DOTS_A_ROUND: usize = 20;

impl Table {
    /// A dot for each row, at its values in the columns `x` and `y`. After [`by`](Self::by), each
    /// group has its colour. Dots that fall together are darker.
    ///
    /// The columns are as for [`line_chart`](Self::line_chart), and the axes hold every dot.
    ///
    /// ```
    /// # use parlor::prelude::*;
    /// let games = df!("trapdoors" => [0, 7, 3], "turns" => [24, 90, 51])?;
    /// let chart = table(&games).scatter("trapdoors", "turns")?;
    /// assert!(chart.to_string().ends_with("3 points, x from 0 to 7, y from 24 to 90"));
    /// # Ok::<(), parlor::Error>(())
    /// ```
    pub fn scatter(&self, x: &str, y: &str) -> Result<Figure> {
        let series = Series::of(self, x, y)?;
        let groups = || series.groups.iter().map(|(_, points)| points);
        let scale = series.y_scale(groups().flatten().map(|point| point.1))?;
        let (radius, strength) = match series.rows() {
            ..=100 => (3.5, 0.8),
            101..=10_000 => (2.75, 0.45),
            _ => (1.5, 0.35),
        };
        let page = self.page(&format!("{y} against {x}"), series.rows(), None).axis_names(x, y);
        let listings = groups().map(|points| series.extent(points, &scale));
        series.draw(page, &scale, listings, &|graph| {
            let rounds = series.rows().div_ceil(DOTS_A_ROUND);
            for round in 0..rounds {
                for (points, colour) in groups().zip(PALETTE) {
                    let [from, to] = [round, round + 1].map(|round| points.len() * round / rounds);
                    graph.dots(&points[from..to], colour.mix(strength), radius)?;
                }
            }
            Ok(())
        })
    }
}
