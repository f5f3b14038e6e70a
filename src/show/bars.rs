//! The bar chart behind every histogram, with exact values over the bars if there are any.

use plotters::prelude::*;

use super::figure::{Area, DrawResult, Figure, Page};
use super::theme::{self, Axis, CENTRE, INK, MUTED, Plot, write_at, write_over};
use crate::error::Result;
use crate::stats::distributions::Binomial;
use crate::text::{commas, compact, decimal};

pub(crate) struct Bar {
    pub(crate) label: String,
    pub(crate) count: u64,
    pub(crate) colour: RGBColor,
    /// How the count varies in fair play.
    pub(crate) exact: Option<Binomial>,
}

pub(crate) struct BarChart<'a> {
    pub(crate) x_title: &'a str,
    pub(crate) y_title: &'a str,
    pub(crate) bars: Vec<Bar>,
    /// Whether the bars are neighbouring ranges of numbers. They then touch, and their exact values
    /// make a curve; otherwise each has its 95% band.
    pub(crate) is_histogram: bool,
}

impl<'a> BarChart<'a> {
    pub(crate) fn of_categories(
        [x_title, y_title]: [&'a str; 2],
        bars: impl IntoIterator<Item = Bar>,
    ) -> Self {
        Self { x_title, y_title, bars: bars.into_iter().collect(), is_histogram: false }
    }

    pub(crate) fn draw(&self, page: Page) -> Result<Figure> {
        let values = self.bars.iter().map(|bar| {
            let expected =
                bar.exact.map(|exact| format!(" (expected {})", decimal(exact.mean(), 1)));
            format!("{}: {}{}", bar.label, commas(bar.count), expected.unwrap_or_default())
        });
        page.listing(values).draw(|area| self.draw_on(area))
    }

    fn draw_on(&self, area: &Area) -> DrawResult {
        let area = match (self.bars[0].exact, self.is_histogram) {
            (None, _) => area.clone(),
            (_, true) => theme::legend(area, &[(INK, "exact expected count")])?,
            (_, false) => theme::legend(area, &[(INK, "exact expected count and its 95% band")])?,
        };
        let tops: Vec<f64> = self.bars.iter().map(|bar| self.top_of(bar)).collect();
        // A lone bar as wide as the page would read as a background.
        let spare = (3.0 - self.bars.len() as f64).max(0.0) / 2.0;
        let x = Axis {
            title: self.x_title,
            range: -spare..self.bars.len() as f64 + spare,
            label: None,
        };
        let y = Axis {
            title: self.y_title,
            range: 0.0..1.1 * tops.iter().copied().fold(1.0, f64::max),
            label: Some(&|count| compact(count as u64)),
        };
        let mut plot = theme::plot(&area, &x, &y)?;
        let gap = if self.is_histogram { 0.04 } else { 0.18 };
        plot.draw_series(self.bars.iter().zip(0..).map(|(bar, index)| {
            let left = f64::from(index);
            let corners = [(left + gap, bar.count as f64), (left + 1.0 - gap, 0.0)];
            // The exact values are drawn in ink, which needs a lighter ground.
            let strength = if bar.exact.is_some() { 0.55 } else { 1.0 };
            Rectangle::new(corners, theme::tint(bar.colour, strength).filled())
        }))?;
        self.draw_exact(&mut plot)?;
        self.draw_labels(&area, &plot, &tops)
    }

    /// The highest point of a bar or of what is drawn over it.
    fn top_of(&self, bar: &Bar) -> f64 {
        let exact = bar.exact.map_or(0.0, |exact| match self.is_histogram {
            true => exact.mean(),
            false => exact.band().1 as f64,
        });
        exact.max(bar.count as f64)
    }

    fn draw_exact(&self, plot: &mut Plot) -> DrawResult {
        let middles = (0..).map(|index| f64::from(index) + 0.5);
        let exact: Vec<_> = middles.zip(self.bars.iter().filter_map(|bar| bar.exact)).collect();
        if self.is_histogram {
            let means = exact.iter().map(|(x, exact)| (*x, exact.mean()));
            plot.draw_series(LineSeries::new(means, INK.filled().stroke_width(2)).point_size(3))?;
            return Ok(());
        }
        for (x, exact) in exact {
            let (low, high) = exact.band();
            let across = |y: f64, reach: f64| [(x - reach, y), (x + reach, y)];
            plot.draw_series([
                PathElement::new([(x, low as f64), (x, high as f64)], INK),
                PathElement::new(across(low as f64, 0.08), INK),
                PathElement::new(across(high as f64, 0.08), INK),
                PathElement::new(across(exact.mean(), 0.32), INK.stroke_width(2)),
            ])?;
        }
        Ok(())
    }

    fn draw_labels(&self, area: &Area, plot: &Plot, tops: &[f64]) -> DrawResult {
        let slot = plot.backend_coord(&(1.0, 0.0)).0 - plot.backend_coord(&(0.0, 0.0)).0;
        let room = slot as u32 - 3;
        let write_count = if slot > 100 { commas } else { compact };
        let counts: Vec<_> = self.bars.iter().map(|bar| write_count(bar.count)).collect();
        // A range is marked where it starts, as on a number line.
        let has_ranges = self.bars[0].label.contains('–');
        let labels: Vec<_> =
            self.bars.iter().filter_map(|bar| bar.label.split('–').next()).collect();
        let fit = |texts: Vec<&str>, style: TextStyle<'static>| {
            let widest = texts.into_iter().max_by_key(|text| theme::width_of(area, text, &style));
            theme::fitted(area, widest.unwrap_or_default(), style.pos(CENTRE), room)
        };
        let (count_style, label_style) = match self.is_histogram {
            true => (theme::font(12.0), theme::font(13.0).color(&MUTED)),
            false => (theme::bold(15.0), theme::font(15.0)),
        };
        let count_style = fit(counts.iter().map(String::as_str).collect(), count_style);
        let label_style = fit(labels.clone(), label_style);
        for (index, label) in labels.iter().enumerate() {
            let (x, y) = plot.backend_coord(&(index as f64 + 0.5, tops[index]));
            write_over(area, &counts[index], &count_style, (x, y - 13))?;
            let along = if has_ranges { 0.0 } else { 0.5 };
            let (x, y) = plot.backend_coord(&(index as f64 + along, 0.0));
            write_at(area, label, &label_style, (x, y + 15))?;
        }
        Ok(())
    }
}
