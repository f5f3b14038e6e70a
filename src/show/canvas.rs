//! A drawing backend for plotters, the charting crate, whose own bitmap backend has jagged lines.
//! This one smooths lines, and measures in CSS pixels while it draws at twice that resolution.

use std::{cell::RefCell, convert::Infallible, rc::Rc};

use plotters::coord::Shift;
use plotters::drawing::{DrawingArea, IntoDrawingArea};
use plotters::element::{Drawable, PointCollection};
use plotters::style::register_font;
use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
    FontStyle, FontTransform,
};
use tiny_skia::{FillRule, LineJoin, Paint, Path, PathBuilder, PixmapMut, Rect, Stroke, Transform};

use super::glyphs::TextLine;

/// Device pixels per CSS pixel, in each direction.
pub(super) const DENSITY: u32 = 2;

/// The height of DejaVu Sans's capitals, as a share of the font's size.
const CAP_HEIGHT: f32 = 0.63;

type BackendResult<T = ()> = Result<T, DrawingErrorKind<Infallible>>;

pub(crate) type DrawResult<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// The plotters drawing area that [`figure`](crate::figure) passes to your closure.
pub type Area = DrawingArea<Canvas, Shift>;

/// The bitmap that a canvas draws on.
#[derive(Default)]
pub(super) struct Picture {
    /// Red, green, blue and alpha, row by row.
    pub(super) pixels: Vec<u8>,
    /// The width and height, in CSS pixels.
    pub(super) size: (u32, u32),
    /// The texts in which a character could not be drawn.
    pub(super) texts_with_boxes: Vec<String>,
}

impl Picture {
    pub(super) fn blank(width: i32, height: i32) -> Self {
        Self { size: (width as u32, 0), ..Self::default() }.padded(height, 0)
    }

    /// Returns a copy of the picture with `above` and `below` rows of white pixels added.
    pub(super) fn padded(&self, above: i32, below: i32) -> Self {
        let (width, height) = self.size;
        let bytes = |rows: u32| (4 * DENSITY * DENSITY * width * rows) as usize;
        let size = (width, above as u32 + height + below as u32);
        let mut pixels = vec![u8::MAX; bytes(size.1)];
        pixels[bytes(above as u32)..][..bytes(height)].copy_from_slice(&self.pixels);
        Self { pixels, size, ..Self::default() }
    }

    pub(super) fn draw(self, draw: impl FnOnce(&Area) -> DrawResult) -> DrawResult<Self> {
        // plotters measures legends with the fonts in a static registry. Each notebook cell may
        // have its own copy of that static, so the fonts are registered for every chart.
        for family in ["sans-serif", "serif", "monospace"] {
            let _ = register_font(family, FontStyle::Normal, dejavu::sans::regular());
            let _ = register_font(family, FontStyle::Bold, dejavu::sans::bold());
        }
        let picture = Rc::new(RefCell::new(self));
        draw(&Canvas(picture.clone()).into_drawing_area())?;
        Ok(picture.take())
    }

    pub(super) fn png(&self) -> DrawResult<Vec<u8>> {
        let mut file = Vec::new();
        let mut png = png::Encoder::new(&mut file, DENSITY * self.size.0, DENSITY * self.size.1);
        png.set_color(png::ColorType::Rgba);
        // Most pixel rows of a chart repeat the row above, which suits PNG's Up filter. Trying
        // every filter would take twice as long, and make the file only 1% smaller.
        png.set_filter(png::Filter::Up);
        png.write_header()?.write_image_data(&self.pixels)?;
        Ok(file)
    }
}

/// The plotters backend that a [`figure`](crate::figure) draws on. It measures in CSS pixels.
pub struct Canvas(Rc<RefCell<Picture>>);

impl Canvas {
    /// Fills the path, or draws it as a line if given a `width`. Integer coordinates lie at the
    /// centres of pixels.
    pub(super) fn paint(&self, path: Option<Path>, colour: BackendColor, width: Option<f32>) {
        let Some(path) = path else { return };
        let mut paint = Paint::default();
        let (red, green, blue) = colour.rgb;
        paint.set_color_rgba8(red, green, blue, (colour.alpha * 255.0).round() as u8);
        let scale = Transform::from_scale(DENSITY as f32, DENSITY as f32).pre_translate(0.5, 0.5);
        let mut picture = self.0.borrow_mut();
        let (width_px, height_px) = (DENSITY * picture.size.0, DENSITY * picture.size.1);
        let Some(mut pixels) = PixmapMut::from_bytes(&mut picture.pixels, width_px, height_px)
        else {
            return;
        };
        match width {
            None => pixels.fill_path(&path, &paint, FillRule::Winding, scale, None),
            Some(0.0) => {}
            Some(width) => {
                let stroke = Stroke { width, line_join: LineJoin::Round, ..Stroke::default() };
                pixels.stroke_path(&path, &paint, &stroke, scale, None);
            }
        }
    }

    fn paint_shape(
        &self,
        path: Option<Path>,
        style: &impl BackendStyle,
        filled: bool,
    ) -> BackendResult {
        self.paint(path, style.color(), (!filled).then(|| style.stroke_width() as f32));
        Ok(())
    }

    /// Draws a filled circle at each centre. Drawing a million circles as paths would take many
    /// seconds, so this computes one circle's pixels and stamps them at each centre.
    pub(super) fn fill_circles(&self, centres: &[(f32, f32)], colour: BackendColor, radius: f32) {
        let mut picture = self.0.borrow_mut();
        let (density, width_px) = (DENSITY as f32, (DENSITY * picture.size.0) as isize);
        let radius_px = (density * radius).ceil() as isize;
        // For each pixel of the circle: its offset from the centre in bytes, and its opacity in
        // 256ths.
        let mut circle = Vec::new();
        for (x, y) in
            (-radius_px..radius_px).flat_map(|y| (-radius_px..radius_px).map(move |x| (x, y)))
        {
            let distance = ((x as f32 + 0.5).powi(2) + (y as f32 + 0.5).powi(2)).sqrt();
            let cover = (density * radius + 0.5 - distance).min(1.0);
            if cover > 0.0 {
                circle.push((4 * (y * width_px + x), (256.0 * cover * colour.alpha as f32) as u16));
            }
        }
        let rgb = <[u8; 3]>::from(colour.rgb).map(u16::from);
        for &(x, y) in centres {
            let [x, y] = [x, y].map(|place| (density * (place + 0.5)).round() as isize);
            for &(offset, share) in &circle {
                let start = (4 * (y * width_px + x) + offset) as usize;
                let Some([red, green, blue, ..]) = picture.pixels.get_mut(start..) else {
                    continue;
                };
                let blend =
                    |old: u8, rgb| (u16::from(old) * (256 - share) + rgb * share + 128) >> 8;
                *red = blend(*red, rgb[0]) as u8;
                *green = blend(*green, rgb[1]) as u8;
                *blue = blend(*blue, rgb[2]) as u8;
            }
        }
    }
}

/// Calls `draw` with the `Canvas` that `area` draws on, so that it can paint directly.
pub(super) fn on_canvas(area: &Area, draw: &dyn Fn(&Canvas)) -> DrawResult {
    Ok(area.draw(&OnCanvas(draw))?)
}

/// A plotters element that calls a closure with the canvas. plotters gives access to its backend
/// only while it draws an element.
struct OnCanvas<'a>(&'a dyn Fn(&Canvas));

impl<'a> PointCollection<'a, BackendCoord> for &'a OnCanvas<'_> {
    type Point = BackendCoord;
    type IntoIter = [BackendCoord; 0];

    fn point_iter(self) -> Self::IntoIter {
        []
    }
}

impl Drawable<Canvas> for OnCanvas<'_> {
    fn draw<I>(&self, _: I, canvas: &mut Canvas, _: (u32, u32)) -> BackendResult {
        self.0(canvas);
        Ok(())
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

pub(super) fn to_f32((x, y): BackendCoord) -> (f32, f32) {
    (x as f32, y as f32)
}

impl DrawingBackend for Canvas {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        self.0.borrow().size
    }

    fn ensure_prepared(&mut self) -> BackendResult {
        Ok(())
    }

    fn present(&mut self) -> BackendResult {
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): BackendCoord, colour: BackendColor) -> BackendResult {
        self.draw_rect((x, y), (x + 1, y + 1), &colour, true)
    }

    fn draw_line<S: BackendStyle>(
        &mut self,
        a: BackendCoord,
        b: BackendCoord,
        style: &S,
    ) -> BackendResult {
        self.draw_path([a, b], style)
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        corner: BackendCoord,
        opposite: BackendCoord,
        style: &S,
        filled: bool,
    ) -> BackendResult {
        let rect = Rect::from_points(&[to_f32(corner).into(), to_f32(opposite).into()]);
        self.paint_shape(rect.map(PathBuilder::from_rect), style, filled)
    }

    fn draw_path<S: BackendStyle, I>(&mut self, points: I, style: &S) -> BackendResult
    where
        I: IntoIterator<Item = BackendCoord>,
    {
        self.paint_shape(polyline(points.into_iter().map(to_f32)), style, false)
    }

    fn draw_circle<S: BackendStyle>(
        &mut self,
        (x, y): BackendCoord,
        radius: u32,
        style: &S,
        filled: bool,
    ) -> BackendResult {
        self.paint_shape(PathBuilder::from_circle(x as f32, y as f32, radius as f32), style, filled)
    }

    fn fill_polygon<S: BackendStyle, I>(&mut self, corners: I, style: &S) -> BackendResult
    where
        I: IntoIterator<Item = BackendCoord>,
    {
        self.paint_shape(polyline(corners.into_iter().map(to_f32)), style, true)
    }

    fn draw_text<S: BackendTextStyle>(
        &mut self,
        text: &str,
        style: &S,
        at: BackendCoord,
    ) -> BackendResult {
        let size = style.size() as f32;
        let TextLine { outline, width, has_boxes } = TextLine::new(text, style.style());
        if has_boxes {
            self.0.borrow_mut().texts_with_boxes.push(text.into());
        }
        let left = match style.anchor().h_pos {
            HPos::Left => 0.0,
            HPos::Center => -width / 2.0,
            HPos::Right => -width,
        };
        let baseline = match style.anchor().v_pos {
            VPos::Top => CAP_HEIGHT,
            VPos::Center => CAP_HEIGHT / 2.0,
            VPos::Bottom => 0.0,
        };
        let degrees = match style.transform() {
            FontTransform::None => 0.0,
            FontTransform::Rotate90 => 90.0,
            FontTransform::Rotate180 => 180.0,
            FontTransform::Rotate270 => 270.0,
        };
        let (x, y) = to_f32(at);
        let placed = Transform::from_translate(x, y).pre_rotate(degrees).pre_scale(size, size);
        let placed = placed.pre_translate(left, baseline);
        self.paint(outline.and_then(|path| path.transform(placed)), style.color(), None);
        Ok(())
    }

    fn estimate_text_size<S: BackendTextStyle>(
        &self,
        text: &str,
        style: &S,
    ) -> BackendResult<(u32, u32)> {
        let size = style.size() as f32;
        let width = size * TextLine::new(text, style.style()).width;
        Ok((width.ceil() as u32, (0.8 * size) as u32))
    }
}
