//! A finished chart, and the titled page that every chart is drawn on.

use std::{cell::RefCell, fmt, path::Path, rc::Rc};

use base64::prelude::{BASE64_STANDARD, Engine};
use plotters::coord::Shift;
use plotters::prelude::{DrawingArea, IntoDrawingArea, WHITE};
use tiny_skia::Pixmap;

use super::{
    canvas::{Canvas, DENSITY},
    theme::{self, MARGIN, MUTED},
};
use crate::console::kernel;
use crate::environment::in_notebook;
use crate::error::{Error, Result, refuse};
use crate::text::{escape_html, file_name, one_line};

const LONGEST_HEADING: usize = 200;

/// The plotters drawing area that [`figure`] hands out.
pub type Area = DrawingArea<Canvas, Shift>;

pub(crate) type DrawResult = Result<(), Box<dyn std::error::Error>>;

/// Random a chart of your own with plotters, under a title, 720 by 400 pixels in all.
///
/// ```
/// use parlor::prelude::*;
/// use plotters::prelude::*;
///
/// let squares = figure("Squares", |area| {
///     let mut chart = ChartBuilder::on(area)
///         .set_left_and_bottom_label_area_size(40)
///         .build_cartesian_2d(0..10, 0..100)?;
///     chart.configure_mesh().disable_mesh().draw()?;
///     chart.draw_series(LineSeries::new((0..=10).map(|x| (x, x * x)), PALETTE[0]))?;
///     Ok(())
/// })?;
/// assert_eq!(squares.to_string(), "Squares");
/// # Ok::<(), parlor::Error>(())
/// ```
pub fn figure(
    title: impl AsRef<str>,
    draw: impl FnOnce(&Area) -> Result<(), Box<dyn std::error::Error>>,
) -> Result<Figure> {
    Page::new(title.as_ref(), "").draw(draw)
}

/// What a chart says in words, and how large it is.
pub(crate) struct Page {
    title: String,
    subtitle: String,
    values: String,
    size: (u32, u32),
}

impl Page {
    pub(crate) fn new(title: &str, subtitle: &str) -> Self {
        Self {
            title: one_line(title, LONGEST_HEADING),
            subtitle: one_line(subtitle, LONGEST_HEADING),
            values: String::new(),
            size: (720, 400),
        }
    }

    pub(crate) fn sized(mut self, width: u32, height: u32) -> Self {
        self.size = (width, height);
        self
    }

    /// What the chart shows, for a reader who cannot see it.
    pub(crate) fn listing(mut self, values: impl IntoIterator<Item = String>) -> Self {
        self.values = values.into_iter().collect::<Vec<_>>().join("; ");
        self
    }

    pub(crate) fn draw(self, draw: impl FnOnce(&Area) -> DrawResult) -> Result<Figure> {
        let (width, height) = self.size;
        let mut pixels =
            Pixmap::new(width * DENSITY, height * DENSITY).expect("a page has an area");
        pixels.fill(tiny_skia::Color::WHITE);
        let png = draw_over(pixels, |area| draw(&self.draw_heading(area)?))?;
        let mut lines = vec![self.subtitle, self.values];
        lines.retain(|line| !line.is_empty());
        lines.insert(0, self.title);
        Ok(Figure { png, width, description: lines.join("\n") })
    }

    /// Returns the area that is left under the heading.
    fn draw_heading(&self, area: &Area) -> Result<Area, Box<dyn std::error::Error>> {
        let room = self.size.0 - 2 * MARGIN as u32;
        write_title(area, &self.title)?;
        let subtitle = theme::fitted(area, &self.subtitle, theme::font(14.0).color(&MUTED), room);
        area.draw_text(&self.subtitle, &subtitle, (MARGIN, MARGIN + 24))?;
        let top = if self.subtitle.is_empty() { 52 } else { 68 };
        Ok(area.margin(top, 14, MARGIN, MARGIN))
    }
}

/// Random on the pixels, and gives them as a PNG.
fn draw_over(pixels: Pixmap, draw: impl FnOnce(&Area) -> DrawResult) -> Result<Vec<u8>> {
    let pixels = Rc::new(RefCell::new(pixels));
    draw(&Canvas::new(pixels.clone()).into_drawing_area())
        .and_then(|()| Ok(pixels.borrow().encode_png()?))
        .map_err(|cause| Error::new(format!("Could not draw the chart: {cause}")))
}

/// Writes the title over any that is there.
fn write_title(page: &Area, title: &str) -> DrawResult {
    page.split_vertically(MARGIN + 20).0.fill(&WHITE)?;
    let room = page.dim_in_pixel().0 - 2 * MARGIN as u32;
    Ok(page.draw_text(
        title,
        &theme::fitted(page, title, theme::bold(20.0), room),
        (MARGIN, MARGIN),
    )?)
}

/// A chart. It shows as a picture in a notebook, and prints as a description.
#[derive(Clone, PartialEq, Eq)]
pub struct Figure {
    png: Vec<u8>,
    width: u32,
    description: String,
}

impl Figure {
    /// The same chart under this title.
    #[must_use]
    pub fn titled(self, title: impl AsRef<str>) -> Self {
        let title = one_line(title.as_ref(), LONGEST_HEADING);
        let pixels = Pixmap::decode_png(&self.png).expect("a chart's own PNG is valid");
        let png = draw_over(pixels, |page| write_title(page, &title)).expect("it was drawn once");
        let lines: Vec<_> =
            [title.as_str()].into_iter().chain(self.description.lines().skip(1)).collect();
        Self { png, description: lines.join("\n"), ..self }
    }

    /// The picture as a PNG file's bytes, at twice the size at which it is shown.
    pub fn png(&self) -> &[u8] {
        &self.png
    }

    /// Writes the picture to a file whose name ends in `.png`.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let (path, name) = (path.as_ref(), file_name(path.as_ref()));
        if !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("png")) {
            refuse!(
                "A chart is saved as a PNG, so its file's name must end in .png: {name} does not."
            );
        }
        crate::file::save(path, &self.png)
    }

    #[doc(hidden)]
    pub fn evcxr_display(&self) {
        // An untrusted notebook shows no SVG, and only <img> can halve a dense PNG's size.
        let data = BASE64_STANDARD.encode(&self.png);
        let alt = escape_html(&self.description.replace('\n', ". "));
        let image = format!(
            "<img src=\"data:image/png;base64,{data}\" width=\"{}\" alt=\"{alt}\" \
             style=\"max-width:100%\">",
            self.width
        );
        kernel::show_html(&image, &self.description);
        kernel::show("image/png", &data);
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.description)
    }
}

// evcxr falls back on this form when a cell's last line holds the session's first `?`, or lacks
// its `?`. The picture should show all the same.
impl fmt::Debug for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if in_notebook() {
            self.evcxr_display();
        }
        f.write_str(&self.description)
    }
}
