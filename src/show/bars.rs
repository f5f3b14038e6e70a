//! Draws the bars of every bar chart and histogram, and marks any calculated expected counts.

use plotters::prelude::*;

use super::canvas::{Area, DrawResult};
use super::figure::{Figure, Page};
use super::theme::{self, Axis, BLUE, CENTRE, INK, MUTED, PALETTE, Plot, RIGHT};
use crate::error::Result;
use crate::stats::{bins::round_numbers, distributions::Binomial};
use crate::text::{decimal, one_line};

const LONGEST_LABEL: usize = 100;
const MAX_BARS_SIDE_BY_SIDE: usize = 24;

// The sizes below are in pixels.
const MIN_PLOT_SIZE: (i32, i32) = (560, 240);
const MAX_SIDEWAYS_LABEL_WIDTH: i32 = 260;

pub(crate) struct Bar {
    label: String,
    value: f64,
    colour: RGBColor,
    /// The theoretical distribution of the bar's count, if the chart marks the expected count.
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

/// The bars of one chart. There is at least one.
pub(crate) struct Bars {
    /// If there are groups, the bars are ordered by label, and within each label by group.
    pub(super) bars: Vec<Bar>,
    /// For a histogram of numbers, the axis label at which each bar's range starts. The list is
    /// empty if each bar stands for one number. `None` means an ordinary bar chart, whose bars have
    /// gaps between them and show expected counts as error bars instead of a curve.
    pub(super) range_starts: Option<Vec<String>>,
    /// The legend's name for each group of bars. It is empty if the data is not grouped.
    pub(super) groups: Vec<String>,
}

impl Bars {
    pub(crate) fn new(bars: impl IntoIterator<Item = Bar>) -> Self {
        Self { bars: bars.into_iter().collect(), range_starts: None, groups: Vec::new() }
    }

    pub(crate) fn draw(&self, mut page: Page) -> Result<Figure> {
        let values = self.values();
        let listing = self.bars.iter().zip(&values).enumerate().map(|(index, (bar, value))| {
            let expected =
                bar.exact.map(|exact| format!(" (expected {})", decimal(exact.mean(), 1)));
            let group = self.groups.get(index % self.bars_per_label()).map(|it| format!(" ({it})"));
            format!("{}: {value}{}", bar.label, expected.or(group).unwrap_or_default())
        });
        page = page.alt_text(listing);
        let firsts = self.bars.iter().step_by(self.bars_per_label());
        let labels: Vec<_> = firsts.map(|bar| bar.label.clone()).collect();
        // If the labels are sorted numbers, some can be left out when they do not all fit. Other
        // labels must all show, so if they do not fit, the bars are drawn horizontally.
        let numbers = labels.iter().map(|label| label.parse().unwrap_or(f64::NAN));
        let are_numbers = labels.len() > 1 && numbers.is_sorted();
        let fit = theme::widest(&labels, &theme::font(12.0)) + 4 <= self.label_width();
        if fit || are_numbers || self.range_starts.is_some() {
            return page.draw(|area| self.draw_upright(area, &labels, &values));
        }
        let wrap =
            |label: &String| theme::wrap(label, &theme::font(14.0), MAX_SIDEWAYS_LABEL_WIDTH);
        let labels: Vec<_> = labels.iter().map(wrap).collect();
        let row = 6 + 15 * labels.iter().map(Vec::len).max().unwrap_or(1) as i32;
        let row = row.max(20 * self.bars_per_label() as i32);
        page.is_sideways = true;
        (page.sized(720, (135 + row * labels.len() as i32).max(400)))
            .draw(|area| self.draw_sideways(area, &labels, &values))
    }

    fn bars_per_label(&self) -> usize {
        self.groups.len().max(1)
    }

    fn label_count(&self) -> usize {
        self.bars.len() / self.bars_per_label()
    }

    /// Whether the groups' histograms are drawn on top of each other, rather than as bars side by
    /// side.
    fn are_overlaid(&self) -> bool {
        let are_many = self.bars.len() > MAX_BARS_SIDE_BY_SIDE;
        self.groups.len() > 1
            && self.range_starts.as_ref().is_some_and(|it| !it.is_empty() || are_many)
    }

    /// The room for one label under upright bars, in pixels.
    fn label_width(&self) -> i32 {
        MIN_PLOT_SIZE.0 / self.label_count().max(3) as i32
    }

    fn largest(&self) -> f64 {
        self.bars.iter().map(|bar| bar.value.abs()).fold(0.0, f64::max)
    }

    /// The number of decimals that shows four significant figures of the largest value, or 0 if all
    /// values are whole.
    fn decimals(&self) -> usize {
        let are_whole = self.bars.iter().all(|bar| bar.value.fract() == 0.0);
        if are_whole { 0 } else { (3.0 - self.largest().log10().floor()).clamp(2.0, 10.0) as usize }
    }

    fn values(&self) -> Vec<String> {
        // A value this tiny, compared with the largest, is a rounding error and is written as 0.
        let (decimals, noise) = (self.decimals(), (1e-14 * self.largest()).min(1e-9));
        let value = |bar: &Bar| if bar.value.abs() < noise { 0.0 } else { bar.value };
        self.bars.iter().map(|bar| decimal(value(bar), decimals)).collect()
    }

    /// Where a bar starts and ends on the labels' axis, on which each label has a length of 1.
    fn sides(&self, index: usize) -> (f64, f64) {
        let count = self.bars_per_label();
        let gap = match (&self.range_starts, count) {
            (Some(_), 1) => 0.04,
            (None, 1) => 0.18,
            _ => 0.1,
        };
        let width = (1.0 - 2.0 * gap) / count as f64;
        let start = (index / count) as f64 + gap + (index % count) as f64 * width;
        (start, start + width)
    }

    fn middle(&self, index: usize) -> f64 {
        let (start, end) = self.sides(index);
        start.midpoint(end)
    }

    /// Returns how high a bar reaches, including the mark for its expected count if that is higher.
    fn end(&self, index: usize) -> f64 {
        let Bar { value, exact, .. } = self.bars[index];
        let top = |exact: Binomial| match self.range_starts {
            Some(_) => exact.mean(),
            None => exact.band().1 as f64,
        };
        exact.map_or(value, |exact| top(exact).max(value))
    }

    /// Draws the axes and the bars. `headroom` is the share of the values' axis that is kept free
    /// beyond the longest bar, on either side of 0.
    fn plot<'a>(&self, area: &'a Area, headroom: f64, is_sideways: bool) -> DrawResult<Plot<'a>> {
        let ends = (0..self.bars.len()).map(|index| self.end(index));
        let (low, high) = ends.fold((0f64, 0f64), |(low, high), end| (low.min(end), high.max(end)));
        let high = if low == high { 1.0 } else { high };
        let sides = [low < 0.0, high > 0.0].map(|is_used| if is_used { headroom } else { 0.0 });
        let whole = (high - low) / (1.0 - sides[0] - sides[1]);
        let values =
            Axis::numbers(low - sides[0] * whole..high + sides[1] * whole, self.decimals());
        // Leave margins if there are only one or two bars, since a bar as wide as the chart would
        // look like its background.
        let margin = (3.0 - self.label_count() as f64).max(0.0) / 2.0;
        let (first, last) = (-margin, self.label_count() as f64 + margin);
        let mut plot = match is_sideways {
            true => theme::plot(area, &values, &Axis::bare(last..first))?,
            false => theme::plot(area, &Axis::bare(first..last), &values)?,
        };
        if self.are_overlaid() {
            self.draw_outlines(&mut plot)?;
            return Ok(plot);
        }
        plot.draw_series(self.bars.iter().enumerate().map(|(index, bar)| {
            let (start, end) = self.sides(index);
            let corners = [(start, bar.value), (end, 0.0)];
            let corners = corners.map(|(x, y)| if is_sideways { (y, x) } else { (x, y) });
            // A bar is paler if its expected count is marked on it, so that the dark mark shows.
            let strength = if bar.exact.is_some() { 0.55 } else { 1.0 };
            Rectangle::new(corners, theme::tint(bar.colour, strength).filled())
        }))?;
        Ok(plot)
    }

    /// Draws overlapping histograms: a translucent shape for each group, then all the outlines.
    fn draw_outlines(&self, plot: &mut Plot) -> DrawResult {
        let outline = |group: usize| {
            let mut corners = vec![(0.0, 0.0)];
            for (left, bar) in (0..).zip(self.bars.iter().skip(group).step_by(self.groups.len())) {
                corners.extend([left, left + 1].map(|x| (f64::from(x), bar.value)));
            }
            corners.push((self.label_count() as f64, 0.0));
            (corners, PALETTE[group])
        };
        let (groups, strength) = (0..self.groups.len(), 0.5 / self.groups.len() as f64);
        let outlines = groups.map(outline);
        plot.draw_series(
            outlines.clone().map(|(at, colour)| Polygon::new(at, colour.mix(strength))),
        )?;
        plot.draw_series(
            outlines.map(|(at, colour)| PathElement::new(at, colour.stroke_width(2))),
        )?;
        Ok(())
    }

    /// Draws the legend, and returns the area that is left below it.
    fn draw_legend(&self, area: &Area) -> DrawResult<Area> {
        let expected = match self.range_starts {
            Some(_) => "exact expected count",
            None => "exact expected count and its 95% band",
        };
        let mut legend = Vec::from_iter(self.bars[0].exact.map(|_| (INK, expected)));
        legend.extend(PALETTE.into_iter().zip(self.groups.iter().map(String::as_str)));
        theme::legend(area, &legend)
    }

    fn draw_upright(&self, area: &Area, labels: &[String], values: &[String]) -> DrawResult {
        let (label_width, is_histogram) = (self.label_width(), self.range_starts.is_some());
        let area = self.draw_legend(area)?;

        let width = label_width / self.bars_per_label() as i32;
        let style = if is_histogram || width < 40 { theme::font(12.0) } else { theme::bold(15.0) };
        let widest = theme::widest(values, &style);
        // A number that is wider than its bar is written vertically, or left out if the bar is too
        // narrow even for that.
        let (is_horizontal, shows_values) = (widest <= width, width >= 12 && !self.are_overlaid());
        let room = if is_horizontal || !shows_values { 24 } else { widest + 12 };
        let style = if is_horizontal { style } else { style.transform(FontTransform::Rotate270) };
        let mut plot =
            self.plot(&area, (f64::from(room) / f64::from(MIN_PLOT_SIZE.1)).min(0.4), false)?;
        self.draw_exact(&mut plot)?;
        for (index, value) in values.iter().enumerate().filter(|_| shows_values) {
            let (x, y) = theme::locate(&area, &plot, (self.middle(index), self.end(index)));
            let reach = if is_horizontal { 13 } else { 8 + theme::width_of(value, &style) / 2 };
            let y = if self.end(index) < 0.0 { y + reach } else { y - reach };
            theme::write_over(&area, value, &style, (x, y), WHITE)?;
        }

        let range_starts = self.range_starts.as_deref().unwrap_or_default();
        let (labels, along) =
            if range_starts.is_empty() { (labels, 0.5) } else { (range_starts, 0.0) };
        let fits_large =
            !is_histogram && theme::widest(labels, &theme::font(15.0)) + 6 <= label_width;
        let style = theme::font(if fits_large { 15.0 } else { 12.0 }).pos(CENTRE);
        let style = if is_histogram { style.color(&MUTED) } else { style };
        let crowding = f64::from(theme::widest(labels, &style) + 1) / f64::from(label_width);
        let every = round_numbers().find(|&step| step as f64 >= crowding).unwrap_or(1) as usize;
        // If only every nth axis label fits, choose the first so that a final open range such as
        // "44+" is among those shown.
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
        if self.range_starts.is_some() {
            let means = exact.map(|(at, exact)| (self.middle(at), exact.mean()));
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

    /// Draws the bars horizontally. Each of the `labels` is already wrapped into lines.
    fn draw_sideways(&self, area: &Area, labels: &[Vec<String>], values: &[String]) -> DrawResult {
        let area = &self.draw_legend(area)?;
        let (label_style, value_style) = (theme::font(14.0).pos(RIGHT), theme::bold(13.0));
        let indent = theme::widest(&labels.concat(), &label_style);
        let room = f64::from(theme::widest(values, &value_style) + 12);
        let beside = area.margin(0, 0, indent, 0);
        let plot =
            self.plot(&beside, (room / f64::from(MIN_PLOT_SIZE.0 - indent)).min(0.4), true)?;
        for (index, value) in values.iter().enumerate() {
            let (end, middle) = (self.end(index), self.middle(index));
            let (x, y) = theme::locate(area, &plot, (end, middle));
            let reach = 6 + theme::width_of(value, &value_style) / 2;
            let x = if end < 0.0 { x - reach } else { x + reach };
            theme::write_over(area, value, &value_style, (x, y), WHITE)?;
        }
        for (index, lines) in labels.iter().enumerate() {
            let (x, y) = theme::locate(area, &plot, (plot.x_range().start, index as f64 + 0.5));
            for (line, y) in lines.iter().zip((y - 15 * (lines.len() as i32 - 1) / 2..).step_by(15))
            {
                area.draw_text(line, &label_style, (x - 8, y))?;
            }
        }
        Ok(())
    }
}
