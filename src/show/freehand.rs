//! Charts that users draw themselves, with plotters.

use super::canvas::{Area, DrawResult};
use super::figure::{Figure, Page};
use crate::error::Result;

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
