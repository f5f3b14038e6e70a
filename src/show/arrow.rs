//! A smooth arrow, straight or bowed, as a plotters element.

use std::convert::Infallible;

use plotters::element::{Drawable, PointCollection};
use plotters::style::{Color, RGBAColor};
use plotters_backend::{BackendCoord, DrawingErrorKind};
use tiny_skia::PathBuilder;

use super::canvas::{Canvas, exactly, polyline};

pub(crate) struct Arrow {
    pub(crate) ends: [BackendCoord; 2],
    /// How far the middle is pulled aside, in pixels.
    pub(crate) bow: f32,
    /// How far short of each end the arrow stops.
    pub(crate) gaps: [f32; 2],
    pub(crate) width: f32,
    pub(crate) colour: RGBAColor,
}

type Point = (f32, f32);

fn direction(from: Point, to: Point) -> Point {
    let length = ((to.0 - from.0).powi(2) + (to.1 - from.1).powi(2)).sqrt();
    ((to.0 - from.0) / length, (to.1 - from.1) / length)
}

/// The point `ahead` of `from` along `way`, and `aside` to the left of it.
fn step(from: Point, way: Point, ahead: f32, aside: f32) -> Point {
    (from.0 + way.0 * ahead + way.1 * aside, from.1 + way.1 * ahead - way.0 * aside)
}

impl<'a> PointCollection<'a, BackendCoord> for &'a Arrow {
    type Point = &'a BackendCoord;
    type IntoIter = &'a [BackendCoord];

    fn point_iter(self) -> Self::IntoIter {
        &self.ends
    }
}

impl Drawable<Canvas> for Arrow {
    fn draw<I: Iterator<Item = BackendCoord>>(
        &self,
        ends: I,
        canvas: &mut Canvas,
        _: (u32, u32),
    ) -> Result<(), DrawingErrorKind<Infallible>> {
        let ends: Vec<_> = ends.map(exactly).collect();
        let (from, to) = (ends[0], ends[1]);
        let middle = (from.0.midpoint(to.0), from.1.midpoint(to.1));
        let via = step(middle, direction(from, to), 0.0, self.bow);
        let start = step(from, direction(from, via), self.gaps[0], 0.0);
        let arrival = direction(via, to);
        let tip = step(to, arrival, -self.gaps[1], 0.0);
        let head = 5.0 + 2.5 * self.width;
        let neck = step(tip, arrival, -head, 0.0);

        let mut shaft = PathBuilder::new();
        shaft.move_to(start.0, start.1);
        shaft.quad_to(via.0, via.1, neck.0, neck.1);
        let colour = self.colour.to_backend_color();
        canvas.paint(shaft.finish(), colour, Some(self.width));
        let barbs = [-0.45, 0.45].map(|side| step(neck, arrival, 0.0, side * head));
        canvas.paint(polyline([barbs[0], tip, barbs[1]]), colour, None);
        Ok(())
    }
}
