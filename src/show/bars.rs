//! The bars behind every bar chart and histogram, with exact values over them if there are any.

use plotters::prelude::*;

use super::canvas::{Area, DrawResult};
use super::figure::{Figure, Page};
use super::theme::{self, Axis, BLUE, CENTRE, INK, MUTED, Plot, RIGHT};
use crate::error::Result;
use crate::stats::{bins::round_numbers, distributions::Binomial};
use crate::text::{decimal, one_line};

const LONGEST_LABEL: usize = 100;

// In pixels: about the least that a plot measures, and the most that sideways labels get.
const PLOT_SIZE: (i32, i32) = (560, 240);
const SIDE_LABELS: i32 = 260;

pub(crate) struct Bar {
    label: String,
    value: f64,
    colour: RGBColor,
    /// How the value varies in fair play.
    exact: Option<Binomial>,
}

impl Bar {
    pub(crate) fn new(label: &str, value: f64) -> Self {
        Self { label: one_line(label, LONGEST_LABEL), value, colour: BLUE, exact: None }
    }

    pub(crate) fn coloured(self, colour: RGBColor) -> Self {
        Self { colour, ..self }
    }

    pub(crate) fn expecting(self, exact: Option<Binomial>) -> Self {
        Self { exact, ..self }
    }
}

/// Makes bars neighbouring ranges of numbers. They then touch, and their exact values make a
/// curve; otherwise each has its 95% band.
pub(super) struct Ranges {
    /// Where each starts, to mark as on a number line. Empty if each is a single number.
    pub(super) starts: Vec<String>,
    /// The width of the last, as a share of the others'.
    pub(super) last_width: f64,
}

/// At least one bar.
pub(crate) struct Bars {
    pub(super) bars: Vec<Bar>,
    pub(super) ranges: Option<Ranges>,
}

impl Bars {
    pub(crate) fn new(bars: impl IntoIterator<Item = Bar>) -> Self {
        Self { bars: bars.into_iter().collect(), ranges: None }
    }

    pub(crate) fn draw(&self, mut page: Page) -> Result<Figure> {
        let values = self.values();
        let listing = self.bars.iter().zip(&values).map(|(bar, value)| {
            let expected =
                bar.exact.map(|exact| format!(" (expected {})", decimal(exact.mean(), 1)));
            format!("{}: {value}{}", bar.label, expected.unwrap_or_default())
        });
        page = page.listing(listing);
        let labels: Vec<_> = self.bars.iter().map(|bar| bar.label.clone()).collect();
        // Numbers in order can be thinned out, but every other label must be read.
        let numbers = labels.iter().map(|label| label.parse().unwrap_or(f64::NAN));
        let are_numbers = labels.len() > 1 && numbers.is_sorted();
        let fit = theme::widest(&labels, &theme::font(12.0)) + 4 <= self.slot();
        if fit || are_numbers || self.ranges.is_some() {
            return page.draw(|area| self.draw_upright(area, &labels, &values));
        }
        let wrap = |label: &String| theme::wrap(label, &theme::font(14.0), SIDE_LABELS);
        let labels: Vec<_> = labels.iter().map(wrap).collect();
        let row = 6 + 15 * labels.iter().map(Vec::len).max().unwrap_or(1) as i32;
        page.is_sideways = true;
        (page.sized(720, (135 + row * labels.len() as i32).max(400)))
            .draw(|area| self.draw_sideways(area, &labels, &values))
    }

    /// The width that an upright bar has to itself.
    fn slot(&self) -> i32 {
        PLOT_SIZE.0 / self.bars.len().max(3) as i32
    }

    /// Enough decimals for four figures of the largest value, or 0 if all are whole.
    fn places(&self) -> usize {
        let largest = self.bars.iter().map(|bar| bar.value.abs()).fold(0.0, f64::max);
        let are_whole = self.bars.iter().all(|bar| bar.value.fract() == 0.0);
        if are_whole { 0 } else { (3.0 - largest.log10().floor()).clamp(2.0, 10.0) as usize }
    }

    fn values(&self) -> Vec<String> {
        let places = self.places();
        self.bars.iter().map(|bar| decimal(bar.value, places)).collect()
    }

    /// A narrower range gets a narrower bar, and a taller one: its area stands for its count.
    fn width(&self, index: usize) -> f64 {
        let ranges = self.ranges.as_ref().filter(|_| index + 1 == self.bars.len());
        ranges.map_or(1.0, |ranges| ranges.last_width)
    }

    fn middle(&self, index: usize) -> f64 {
        index as f64 + self.width(index) / 2.0
    }

    /// The far end of a bar, or of what is drawn over it.
    fn end(&self, index: usize) -> f64 {
        let Bar { value, exact, .. } = self.bars[index];
        let top = |exact: Binomial| match self.ranges {
            Some(_) => exact.mean(),
            None => exact.band().1 as f64,
        };
        exact.map_or(value, |exact| top(exact).max(value)) / self.width(index)
    }

    /// Draws the axes and the bars. `spare` is the share of the values' axis that is kept free
    /// beyond the longest bar, on either side of 0.
    fn plot<'a>(&self, area: &'a Area, spare: f64, is_sideways: bool) -> DrawResult<Plot<'a>> {
        let ends = (0..self.bars.len()).map(|index| self.end(index));
        let (low, high) = ends.fold((0f64, 0f64), |(low, high), end| (low.min(end), high.max(end)));
        let high = if low == high { 1.0 } else { high };
        let sides = [low < 0.0, high > 0.0].map(|is_used| if is_used { spare } else { 0.0 });
        let whole = (high - low) / (1.0 - sides[0] - sides[1]);
        let values = Axis::numbers(low - sides[0] * whole..high + sides[1] * whole, self.places());
        // A lone bar as wide as the page would read as a background.
        let margin = (3.0 - self.bars.len() as f64).max(0.0) / 2.0;
        let (first, last) = (-margin, self.bars.len() as f64 + margin);
        let mut plot = match is_sideways {
            true => theme::plot(area, &values, &Axis::bare(last..first))?,
            false => theme::plot(area, &Axis::bare(first..last), &values)?,
        };
        let gap = if self.ranges.is_some() { 0.04 } else { 0.18 };
        plot.draw_series(self.bars.iter().enumerate().map(|(index, bar)| {
            let (left, width) = (index as f64, self.width(index));
            let corners = [(left + gap, bar.value / width), (left + width * (1.0 - gap), 0.0)];
            let corners = corners.map(|(x, y)| if is_sideways { (y, x) } else { (x, y) });
            // The exact values are drawn in ink, which needs a lighter ground.
            let strength = if bar.exact.is_some() { 0.55 } else { 1.0 };
            Rectangle::new(corners, theme::tint(bar.colour, strength).filled())
        }))?;
        Ok(plot)
    }

    fn draw_upright(&self, area: &Area, labels: &[String], values: &[String]) -> DrawResult {
        let (slot, is_histogram) = (self.slot(), self.ranges.is_some());
        let expected = match is_histogram {
            true => "exact expected count",
            false => "exact expected count and its 95% band",
        };
        let mut key = Vec::from_iter(self.bars[0].exact.map(|_| (INK, expected)));
        if self.width(self.bars.len() - 1) < 1.0 {
            key.push((BLUE, "the last range is narrower, so its bar is scaled to compare"));
        }
        let area = theme::legend(area, &key)?;

        let style = if is_histogram || slot < 40 { theme::font(12.0) } else { theme::bold(15.0) };
        let widest = theme::widest(values, &style);
        // Values that do not fit across their bars stand on end, and are left out if even that fails.
        let (is_level, are_written) = (widest <= slot, slot >= 12);
        let room = if is_level || !are_written { 24 } else { widest + 12 };
        let style = if is_level { style } else { style.transform(FontTransform::Rotate270) };
        let mut plot =
            self.plot(&area, (f64::from(room) / f64::from(PLOT_SIZE.1)).min(0.4), false)?;
        self.draw_exact(&mut plot)?;
        for (index, value) in values.iter().enumerate().filter(|_| are_written) {
            let (x, y) = theme::locate(&area, &plot, (self.middle(index), self.end(index)));
            let reach = if is_level { 13 } else { 8 + theme::width_of(value, &style) / 2 };
            let y = if self.end(index) < 0.0 { y + reach } else { y - reach };
            theme::write_over(&area, value, &style, (x, y), WHITE)?;
        }

        let starts = self.ranges.as_ref().map(|ranges| &ranges.starts[..]).unwrap_or_default();
        let (labels, along) = if starts.is_empty() { (labels, 0.5) } else { (starts, 0.0) };
        let fits_large = !is_histogram && theme::widest(labels, &theme::font(15.0)) + 6 <= slot;
        let style = theme::font(if fits_large { 15.0 } else { 12.0 }).pos(CENTRE);
        let style = if is_histogram { style.color(&MUTED) } else { style };
        let crowding = f64::from(theme::widest(labels, &style) + 1) / f64::from(slot);
        let every = round_numbers().find(|&step| step as f64 >= crowding).unwrap_or(1) as usize;
        // The mark of an open range must be among those that are kept.
        let first =
            if labels[labels.len() - 1].ends_with('+') { (labels.len() - 1) % every } else { 0 };
        for (index, label) in labels.iter().enumerate().skip(first).step_by(every) {
            let (x, y) = theme::locate(&area, &plot, (index as f64 + along, plot.y_range().start));
            area.draw_text(label, &style, (x, y + 15))?;
        }
        Ok(())
    }

    fn draw_exact(&self, plot: &mut Plot) -> DrawResult {
        let exact = self.bars.iter().filter_map(|bar| bar.exact).enumerate();
        if self.ranges.is_some() {
            let means = exact.map(|(at, exact)| (self.middle(at), exact.mean() / self.width(at)));
            plot.draw_series(LineSeries::new(means, INK.filled().stroke_width(2)).point_size(3))?;
            return Ok(());
        }
        for (index, exact) in exact {
            let (x, (low, high)) = (self.middle(index), exact.band());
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

    /// Each label is the lines that it wraps to.
    fn draw_sideways(&self, area: &Area, labels: &[Vec<String>], values: &[String]) -> DrawResult {
        let (label_style, value_style) = (theme::font(14.0).pos(RIGHT), theme::bold(13.0));
        let indent = theme::widest(&labels.concat(), &label_style);
        let room = f64::from(theme::widest(values, &value_style) + 12);
        let beside = area.margin(0, 0, indent, 0);
        let plot = self.plot(&beside, (room / f64::from(PLOT_SIZE.0 - indent)).min(0.4), true)?;
        for (index, (lines, value)) in labels.iter().zip(values).enumerate() {
            let (end, middle) = (self.end(index), self.middle(index));
            let (x, y) = theme::locate(area, &plot, (end, middle));
            let reach = 6 + theme::width_of(value, &value_style) / 2;
            let x = if end < 0.0 { x - reach } else { x + reach };
            theme::write_over(area, value, &value_style, (x, y), WHITE)?;
            let x = theme::locate(area, &plot, (plot.x_range().start, middle)).0 - 8;
            for (line, y) in lines.iter().zip((y - 15 * (lines.len() as i32 - 1) / 2..).step_by(15))
            {
                area.draw_text(line, &label_style, (x, y))?;
            }
        }
        Ok(())
    }
}
