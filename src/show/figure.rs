//! `Figure`, a finished chart, and `Page`, which has a chart's size and the words around it.

mod palette;

use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::{fmt, mem};

use base64::prelude::{BASE64_STANDARD, Engine};
use plotters::style::FontStyle::{Bold, Normal};
use plotters::style::{FontTransform, TextStyle};

use super::canvas::{Area, DrawResult, Picture};
use super::glyphs::TextLine;
use super::theme::{self, CENTRE, MARGIN, MUTED};
use crate::base::environment::in_notebook;
use crate::console::kernel;
use crate::error::{Error, Result, refuse};
use crate::text::{escape_html, file_name, one_line, quoted};

const LONGEST_TITLE: usize = 300;
/// The most characters in a chart's subtitle. The limit is high so that a warning at the end is not
/// cut off, even when the subtitle begins with a long board name.
const LONGEST_SUBTITLE: usize = 2000;
const LONGEST_AXIS_NAME: usize = 80;

// The heights of these lines of text are in pixels.
const TITLE_LINE: i32 = 24;
const SUBTITLE_LINE: i32 = 18;
const AXIS_NAME_LINE: i32 = 20;

/// A chart's headings, axis names, alt text and size. The chart grows taller if a heading wraps.
#[derive(Clone, Default)]
pub(crate) struct Page {
    title: String,
    subtitle: String,
    /// The chart's values in words, for screen readers.
    values: String,
    axis_names: [String; 2],
    /// Whether the bars are horizontal, in which case the two axis names swap places.
    pub(super) is_sideways: bool,
    /// A sentence that is shown as text under the picture.
    pub(super) note: Option<String>,
    size: (i32, i32),
}

impl Page {
    pub(crate) fn new(title: &str, subtitle: &str) -> Self {
        let title = one_line(title, LONGEST_TITLE);
        let subtitle = one_line(subtitle, LONGEST_SUBTITLE);
        Self { title, subtitle, size: (720, 400), ..Self::default() }
    }

    pub(crate) fn sized(self, width: i32, height: i32) -> Self {
        Self { size: (width, height), ..self }
    }

    pub(crate) fn axis_names(self, x: &str, y: &str) -> Self {
        Self { axis_names: [x, y].map(|name| one_line(name, LONGEST_AXIS_NAME)), ..self }
    }

    /// Sets the chart's values in words, for screen readers and for printing with `{}`.
    pub(crate) fn alt_text(self, values: impl IntoIterator<Item = String>) -> Self {
        Self { values: values.into_iter().collect::<Vec<_>>().join("; "), ..self }
    }

    pub(crate) fn draw(self, draw: impl FnOnce(&Area) -> DrawResult) -> Result<Figure> {
        let heading = Self::heading_height(1, usize::from(!self.subtitle.is_empty()));
        let body = Picture::blank(self.size.0, self.size.1 - heading - self.footing_height());
        let body = (body.draw(|area| draw(&area.margin(6, 14, MARGIN, MARGIN))))
            .map_err(|cause| Error::new(format!("Could not draw the chart: {cause}")))?;
        Ok(Figure { page: self, body: Arc::new(body), png: OnceLock::new() })
    }

    fn heading_height(titles: usize, subtitles: usize) -> i32 {
        MARGIN + 2 + TITLE_LINE * titles as i32 + SUBTITLE_LINE * subtitles as i32
    }

    fn footing_height(&self) -> i32 {
        if self.axis_names.iter().all(String::is_empty) { 0 } else { AXIS_NAME_LINE }
    }

    /// Returns the picture of the plotted data, `body`, with headings and axis names added around
    /// it.
    fn add_words(&self, body: &Picture) -> DrawResult<Picture> {
        let styles = [theme::bold(20.0), theme::font(14.0).color(&MUTED)];
        let titles = theme::wrap(&self.title, &styles[0], self.size.0 - 2 * MARGIN);
        let subtitles = theme::wrap(&self.subtitle, &styles[1], self.size.0 - 2 * MARGIN);
        let top = Self::heading_height(titles.len(), subtitles.len());
        body.padded(top, self.footing_height()).draw(|area| {
            let mut y = MARGIN;
            for (lines, style, height) in
                [(titles, &styles[0], TITLE_LINE), (subtitles, &styles[1], SUBTITLE_LINE)]
            {
                for line in lines {
                    area.draw_text(&line, style, (MARGIN, y))?;
                    y += height;
                }
            }
            let [mut x_name, mut y_name] = self.axis_names.each_ref();
            if self.is_sideways {
                mem::swap(&mut x_name, &mut y_name);
            }
            let (width, height) = (self.size.0, body.size.1 as i32);
            let style = |name, room| -> TextStyle {
                theme::fitted(name, theme::font(14.0).pos(CENTRE), room - 2 * MARGIN)
            };
            area.draw_text(x_name, &style(x_name, width - 40), (width / 2 + 20, top + height))?;
            let upright = style(y_name, height).transform(FontTransform::Rotate270);
            Ok(area.draw_text(y_name, &upright, (MARGIN - 4, top + height / 2 - 12))?)
        })
    }
}

/// Draws a chart of your own with plotters, under a title, 720 by 400 pixels in all.
///
/// Keep the axes finite: given an infinite or NaN range, plotters panics, or hangs until it is
/// interrupted. A [`Table`](crate::Table)'s charts choose their own axes.
/// `notebooks/explore.ipynb` has an example to copy.
pub fn figure(
    title: impl AsRef<str>,
    draw: impl FnOnce(&Area) -> Result<(), Box<dyn std::error::Error>>,
) -> Result<Figure> {
    draw_page(title.as_ref(), Box::new(draw))
}

/// Does the work of [`figure`]. It is not generic, so a notebook cell need not compile it again for
/// each closure.
fn draw_page(title: &str, draw: Box<dyn FnOnce(&Area) -> DrawResult + '_>) -> Result<Figure> {
    Page::new(title, "").draw(draw)
}

/// A chart. It shows as a picture in a notebook, and prints as a description.
#[derive(Clone)]
pub struct Figure {
    page: Page,
    body: Arc<Picture>,
    /// The PNG is encoded on first use, since `titled` and `axis_names` may still change the
    /// picture.
    png: OnceLock<Vec<u8>>,
}

impl Figure {
    /// Sets the chart's title.
    #[must_use]
    pub fn titled(self, title: impl AsRef<str>) -> Self {
        let page = Page { title: one_line(title.as_ref(), LONGEST_TITLE), ..self.page };
        Self { page, body: self.body, png: OnceLock::new() }
    }

    /// Returns the chart with these axis names. In a bar chart, `x` describes the bars' labels and
    /// `y` their values, even if the bars are horizontal.
    #[must_use]
    pub fn axis_names(self, x: impl AsRef<str>, y: impl AsRef<str>) -> Self {
        let page = self.page.axis_names(x.as_ref(), y.as_ref());
        Self { page, body: self.body, png: OnceLock::new() }
    }

    /// The picture as a PNG file's bytes, at twice the size at which it is shown.
    pub fn png(&self) -> &[u8] {
        let encode = || self.page.add_words(&self.body)?.png();
        self.png.get_or_init(|| encode().expect("drawing in memory cannot fail"))
    }

    /// Writes the picture to a file whose name ends in `.png`.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let (path, name) = (path.as_ref(), file_name(path.as_ref()));
        if !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("png")) {
            refuse!(
                "A chart is saved as a PNG, so its file's name must end in .png: {name} does not."
            );
        }
        crate::base::file::save(path, self.png())
    }

    fn description(&self) -> Vec<String> {
        let Page { title, subtitle, values, .. } = &self.page;
        [title, subtitle, values].into_iter().filter(|line| !line.is_empty()).cloned().collect()
    }

    fn notes(&self) -> Vec<String> {
        let Page { title, subtitle, axis_names: [x, y], note, .. } = &self.page;
        let words = [(title, Bold), (subtitle, Normal), (x, Normal), (y, Normal)].into_iter();
        let words = words.filter(|&(text, style)| TextLine::new(text, style).has_boxes);
        let texts = words.map(|(text, _)| text).chain(&self.body.texts_with_boxes);
        let texts: Vec<_> = texts.take(8).map(|text| quoted(text)).collect();
        let boxes = (!texts.is_empty()).then(|| {
            format!(
                "Boxes stand for letters that the chart cannot draw, in {}. No installed font has \
                 their outlines, or they join up or run from right to left.",
                texts.join(", ")
            )
        });
        note.iter().cloned().chain(boxes).collect()
    }

    /// Sends the picture to the notebook twice: in HTML, since only `<img>` can show it at half its
    /// pixel size, and as `image/png`, which exports to LaTeX need. A colour palette keeps the two
    /// copies small. SVG is not used, because JupyterLab hides it in an untrusted notebook.
    #[doc(hidden)]
    pub fn evcxr_display(&self) {
        let png = self.page.add_words(&self.body).and_then(|picture| palette::png(&picture));
        let png = BASE64_STANDARD.encode(png.expect("drawing in memory cannot fail"));
        let mut html = format!(
            "<img src=\"data:image/png;base64,{png}\" width=\"{}\" alt=\"{}\" style=\"max-width:100%\">",
            self.page.size.0,
            escape_html(&self.description().join(". "))
        );
        html.extend(self.notes().iter().map(|note| format!("<p>{}</p>", escape_html(note))));
        kernel::show("image/png", &png);
        kernel::show_html(&html, &self.to_string());
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&[self.description(), self.notes()].concat().join("\n"))
    }
}

// `Debug` also shows the picture, because evcxr (the Rust kernel) sometimes uses it instead of
// `evcxr_display`: when a cell ends in a `Result` without `?`, or its last line has the first `?`
// operator since the kernel started.
impl fmt::Debug for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if in_notebook() {
            self.evcxr_display();
        }
        fmt::Display::fmt(self, f)
    }
}
