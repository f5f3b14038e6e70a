//! Draws lines, bands and dots between two axes. Unlike plotters, it places them at fractions of a
//! pixel, and is quick with a million points.

use plotters::style::{Color, FontTransform, RGBAColor, RGBColor};

use super::canvas::{Area, DrawResult, on_canvas, polyline, to_f32};
use super::scale::Scale;
use super::theme::{self, CENTRE, MUTED};

/// The approximate minimum width of a graph's plotting area, in pixels.
pub(super) const WIDTH: i32 = 580;
const NAME_SIZE: f64 = 13.0;

type Pixel = (f32, f32);

/// A vertical range on a chart, such as a confidence interval: (x, lowest y, highest y).
pub(crate) type Interval = (f64, f64, f64);

pub(crate) struct Graph<'a> {
    area: &'a Area,
    scales: [&'a Scale; 2],
    /// The lower left and upper right corners of the plotting area.
    corners: [Pixel; 2],
}

/// The extra height for an x axis whose names must be rotated to fit, or 0 if they fit as they are.
pub(super) fn height_of_rotated_names(x: &Scale) -> i32 {
    let widest = theme::widest(&x.names, &theme::font(NAME_SIZE));
    if (widest + 6) * x.names.len() as i32 <= WIDTH { 0 } else { widest }
}

impl<'a> Graph<'a> {
    /// Draws the axes.
    pub(crate) fn new(area: &'a Area, x: &'a Scale, y: &'a Scale) -> DrawResult<Self> {
        let room = height_of_rotated_names(x);
        let above_names = area.margin(0, (room - 12).max(0), 0, 0);
        let plot = theme::plot(&above_names, &x.axis(), &y.axis())?;
        for (index, name) in x.names.iter().enumerate() {
            let (left, top) = theme::locate(area, &plot, (index as f64, y.positions.start));
            let mut style = theme::font(NAME_SIZE).color(&MUTED).pos(CENTRE);
            let mut offset = 14;
            if room > 0 {
                offset = 8 + theme::width_of(name, &style) / 2;
                style = style.transform(FontTransform::Rotate270);
            }
            area.draw_text(name, &style, (left, top + offset))?;
        }
        let corners = [(x.positions.start, y.positions.start), (x.positions.end, y.positions.end)];
        let corners = corners.map(|corner| to_f32(plot.backend_coord(&corner)));
        Ok(Self { area, scales: [x, y], corners })
    }

    /// A copy that draws everything `pixels` further to the right.
    pub(super) fn shifted(&self, pixels: f32) -> Self {
        Self { corners: self.corners.map(|(x, y)| (x + pixels, y)), ..*self }
    }

    /// Draws a line through the points, which must be sorted by x.
    pub(crate) fn line(&self, points: &[(f64, f64)], colour: RGBColor, width: f32) -> DrawResult {
        let pixels: Vec<_> = points.iter().map(|&point| self.pixel(point)).collect();
        let mut path = Vec::new();
        // Of the points in one column of pixels, keep only the first, last, highest and lowest,
        // since the others would not be visible.
        for column in pixels.chunk_by(|a, b| a.0 as i32 == b.0 as i32) {
            let by_height = |a: &usize, b: &usize| column[*a].1.total_cmp(&column[*b].1);
            let mut kept = vec![0, column.len() - 1];
            kept.extend((0..column.len()).min_by(by_height));
            kept.extend((0..column.len()).max_by(by_height));
            kept.sort_unstable();
            kept.dedup();
            path.extend(kept.into_iter().map(|index| column[index]));
        }
        self.paint(&path, colour.into(), Some(width))
    }

    /// Shades the area between the intervals' lower and upper ends. They must be sorted by x.
    pub(crate) fn band(&self, intervals: &[Interval], colour: RGBAColor) -> DrawResult {
        let ends = |&(x, low, high): &Interval| (self.pixel((x, low)), self.pixel((x, high)));
        let ends: Vec<_> = intervals.iter().map(ends).collect();
        let (mut bottom, mut top) = (Vec::new(), Vec::new());
        for column in ends.chunk_by(|a, b| a.0.0 as i32 == b.0.0 as i32) {
            let x = column[0].0.0;
            bottom.push((x, column.iter().map(|(low, _)| low.1).fold(f32::MIN, f32::max)));
            top.push((x, column.iter().map(|(_, high)| high.1).fold(f32::MAX, f32::min)));
        }
        top.extend(bottom.into_iter().rev());
        self.paint(&top, colour, None)
    }

    pub(super) fn error_bar(&self, (x, low, high): Interval, colour: RGBColor) -> DrawResult {
        let ((x, bottom), (_, top)) = (self.pixel((x, low)), self.pixel((x, high)));
        let cap = |y| [(x - 3.0, y), (x + 3.0, y)];
        for stroke in [[(x, bottom), (x, top)], cap(bottom), cap(top)] {
            self.paint(&stroke, colour.into(), Some(1.25))?;
        }
        Ok(())
    }

    pub(super) fn dots(&self, points: &[(f64, f64)], colour: RGBAColor, radius: f32) -> DrawResult {
        let centres: Vec<_> = points.iter().map(|&point| self.pixel(point)).collect();
        let colour = colour.to_backend_color();
        on_canvas(self.area, &|canvas| canvas.fill_circles(&centres, colour, radius))
    }

    fn pixel(&self, (x, y): (f64, f64)) -> Pixel {
        let [(left, bottom), (right, top)] = self.corners;
        let (across, up) = (self.scales[0].along(x) as f32, self.scales[1].along(y) as f32);
        (left + across * (right - left), bottom + up * (top - bottom))
    }

    fn paint(&self, path: &[Pixel], colour: RGBAColor, width: Option<f32>) -> DrawResult {
        let colour = colour.to_backend_color();
        on_canvas(self.area, &|canvas| canvas.paint(polyline(path.iter().copied()), colour, width))
    }
}
