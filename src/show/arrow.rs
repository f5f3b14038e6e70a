//! A smooth arrow, straight or curved.

use plotters::style::{Color, RGBAColor};
use plotters_backend::BackendCoord;
use tiny_skia::PathBuilder;

use super::canvas::{Area, DrawResult, on_canvas, polyline, to_f32};

pub(crate) struct Arrow {
    pub(crate) ends: [BackendCoord; 2],
    /// How far the curve is pulled to one side, in pixels. 0 is straight.
    pub(crate) bow: f32,
    /// How far short of each end the arrow stops.
    pub(crate) gaps: [f32; 2],
    pub(crate) width: f32,
    pub(crate) colour: RGBAColor,
}

type Point = (f32, f32);

/// Returns the unit vector that points from `from` to `to`.
fn direction(from: Point, to: Point) -> Point {
    let length = ((to.0 - from.0).powi(2) + (to.1 - from.1).powi(2)).sqrt();
    ((to.0 - from.0) / length, (to.1 - from.1) / length)
}

/// Moves `from` by `ahead` pixels in `direction`, and by `aside` pixels to the left of that.
fn offset(from: Point, direction: Point, ahead: f32, aside: f32) -> Point {
    (
        from.0 + direction.0 * ahead + direction.1 * aside,
        from.1 + direction.1 * ahead - direction.0 * aside,
    )
}

impl Arrow {
    pub(crate) fn draw(&self, area: &Area) -> DrawResult {
        let (left, top) = area.get_base_pixel();
        let [from, to] = self.ends.map(|(x, y)| to_f32((left + x, top + y)));
        let middle = (from.0.midpoint(to.0), from.1.midpoint(to.1));
        let control = offset(middle, direction(from, to), 0.0, self.bow);
        let start = offset(from, direction(from, control), self.gaps[0], 0.0);
        let arrival = direction(control, to);
        let tip = offset(to, arrival, -self.gaps[1], 0.0);
        let head = 5.0 + 2.5 * self.width;
        let head_base = offset(tip, arrival, -head, 0.0);

        let mut shaft = PathBuilder::new();
        shaft.move_to(start.0, start.1);
        shaft.quad_to(control.0, control.1, head_base.0, head_base.1);
        let colour = self.colour.to_backend_color();
        let barbs = [-0.45, 0.45].map(|side| offset(head_base, arrival, 0.0, side * head));
        on_canvas(area, &|canvas| {
            canvas.paint(shaft.clone().finish(), colour, Some(self.width));
            canvas.paint(polyline([barbs[0], tip, barbs[1]]), colour, None);
        })
    }
}
