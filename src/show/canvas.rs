//! The plotters backend. plotters' own bitmap has jagged lines and counts in device pixels; this
//! one is smooth, and counts in CSS pixels while it draws at twice that density.

use std::{cell::RefCell, convert::Infallible, rc::Rc};

use ab_glyph::{Font, FontRef, OutlineCurve, Point, ScaleFont};
use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
    FontStyle, FontTransform,
};
use tiny_skia::{FillRule, LineJoin, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform};

pub(super) const DENSITY: u32 = 2;

/// The height of DejaVu Sans's capitals, as a share of the font's size.
const CAP_HEIGHT: f32 = 0.63;

type Done = Result<(), DrawingErrorKind<Infallible>>;

/// The plotters backend under a [`figure`](crate::figure). It counts in CSS pixels.
pub struct Canvas {
    pixels: Rc<RefCell<Pixmap>>,
    regular: FontRef<'static>,
    bold: FontRef<'static>,
}

impl Canvas {
    pub(super) fn new(pixels: Rc<RefCell<Pixmap>>) -> Self {
        let (regular, bold) = (dejavu::sans::regular(), dejavu::sans::bold());
        // plotters measures legends with its own registry: a static, of which each cell may have
        // a copy of its own.
        for family in ["sans-serif", "serif", "monospace"] {
            let _ = plotters::style::register_font(family, FontStyle::Normal, regular);
            let _ = plotters::style::register_font(family, FontStyle::Bold, bold);
        }
        let parse = |bytes| FontRef::try_from_slice(bytes).expect("the built-in font is valid");
        Self { pixels, regular: parse(regular), bold: parse(bold) }
    }

    /// Fills the path, or strokes it if given a `width`. Whole coordinates are pixels' centres.
    pub(super) fn paint(&self, path: Option<Path>, colour: BackendColor, width: Option<f32>) {
        let Some(path) = path else { return };
        let mut paint = Paint::default();
        let (red, green, blue) = colour.rgb;
        paint.set_color_rgba8(red, green, blue, (colour.alpha * 255.0).round() as u8);
        let scale = Transform::from_scale(DENSITY as f32, DENSITY as f32).pre_translate(0.5, 0.5);
        let mut pixels = self.pixels.borrow_mut();
        match width {
            None => pixels.fill_path(&path, &paint, FillRule::Winding, scale, None),
            Some(0.0) => {}
            Some(width) => {
                let stroke = Stroke { width, line_join: LineJoin::Round, ..Stroke::default() };
                pixels.stroke_path(&path, &paint, &stroke, scale, None);
            }
        }
    }

    fn paint_shape(&self, path: Option<Path>, style: &impl BackendStyle, filled: bool) -> Done {
        self.paint(path, style.color(), (!filled).then(|| style.stroke_width() as f32));
        Ok(())
    }

    /// The outlines of a line of text that starts on the baseline at the origin, and its width.
    fn letter(&self, text: &str, size: f32, style: FontStyle) -> (Option<Path>, f32) {
        let font = if matches!(style, FontStyle::Bold) { &self.bold } else { &self.regular };
        let scaled = font.as_scaled(size);
        let (mut path, mut x, mut previous) = (PathBuilder::new(), 0.0, None);
        for glyph in text.chars().map(|character| font.glyph_id(character)) {
            x += previous.map_or(0.0, |previous| scaled.kern(previous, glyph));
            let scale = scaled.h_scale_factor();
            let place = |point: &Point| (x + point.x * scale, -point.y * scale);
            for curve in font.outline(glyph).map(|outline| outline.curves).unwrap_or_default() {
                let [from, via, to] = match &curve {
                    OutlineCurve::Line(from, to) => [from, to, to],
                    // TrueType has no cubic curves.
                    OutlineCurve::Quad(from, via, to) | OutlineCurve::Cubic(from, via, _, to) => {
                        [from, via, to]
                    }
                }
                .map(place);
                if path.last_point() != Some(from.into()) {
                    path.move_to(from.0, from.1);
                }
                path.quad_to(via.0, via.1, to.0, to.1);
            }
            x += scaled.h_advance(glyph);
            previous = Some(glyph);
        }
        (path.finish(), x)
    }
}

pub(super) fn polyline(points: impl IntoIterator<Item = (f32, f32)>) -> Option<Path> {
    let mut points = points.into_iter();
    let mut path = PathBuilder::new();
    let (x, y) = points.next()?;
    path.move_to(x, y);
    points.for_each(|(x, y)| path.line_to(x, y));
    path.finish()
}

pub(super) fn exactly((x, y): BackendCoord) -> (f32, f32) {
    (x as f32, y as f32)
}

impl DrawingBackend for Canvas {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        let pixels = self.pixels.borrow();
        (pixels.width() / DENSITY, pixels.height() / DENSITY)
    }

    fn ensure_prepared(&mut self) -> Done {
        Ok(())
    }

    fn present(&mut self) -> Done {
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): BackendCoord, colour: BackendColor) -> Done {
        self.draw_rect((x, y), (x + 1, y + 1), &colour, true)
    }

    fn draw_line<S: BackendStyle>(&mut self, a: BackendCoord, b: BackendCoord, style: &S) -> Done {
        self.draw_path([a, b], style)
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        corner: BackendCoord,
        opposite: BackendCoord,
        style: &S,
        filled: bool,
    ) -> Done {
        let rect = Rect::from_points(&[exactly(corner).into(), exactly(opposite).into()]);
        self.paint_shape(rect.map(PathBuilder::from_rect), style, filled)
    }

    fn draw_path<S: BackendStyle, I>(&mut self, points: I, style: &S) -> Done
    where
        I: IntoIterator<Item = BackendCoord>,
    {
        self.paint_shape(polyline(points.into_iter().map(exactly)), style, false)
    }

    fn draw_circle<S: BackendStyle>(
        &mut self,
        (x, y): BackendCoord,
        radius: u32,
        style: &S,
        filled: bool,
    ) -> Done {
        self.paint_shape(PathBuilder::from_circle(x as f32, y as f32, radius as f32), style, filled)
    }

    fn fill_polygon<S: BackendStyle, I>(&mut self, corners: I, style: &S) -> Done
    where
        I: IntoIterator<Item = BackendCoord>,
    {
        self.paint_shape(polyline(corners.into_iter().map(exactly)), style, true)
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, at: BackendCoord) -> Done {
        let size = style.size() as f32;
        let (path, width) = self.letter(text, size, style.style());
        let left = match style.anchor().h_pos {
            HPos::Left => 0.0,
            HPos::Center => -width / 2.0,
            HPos::Right => -width,
        };
        let baseline = match style.anchor().v_pos {
            VPos::Top => CAP_HEIGHT * size,
            VPos::Center => CAP_HEIGHT * size / 2.0,
            VPos::Bottom => 0.0,
        };
        let degrees = match style.transform() {
            FontTransform::None => 0.0,
            FontTransform::Rotate90 => 90.0,
            FontTransform::Rotate180 => 180.0,
            FontTransform::Rotate270 => 270.0,
        };
        let (x, y) = exactly(at);
        let placed =
            Transform::from_translate(x, y).pre_rotate(degrees).pre_translate(left, baseline);
        self.paint(path.and_then(|path| path.transform(placed)), style.color(), None);
        Ok(())
    }

    fn estimate_text_size<S: BackendTextStyle>(
        &self,
        text: &str,
        style: &S,
    ) -> Result<(u32, u32), DrawingErrorKind<Infallible>> {
        let size = style.size() as f32;
        let (_, width) = self.letter(text, size, style.style());
        Ok((width.ceil() as u32, (0.8 * size) as u32))
    }
}
