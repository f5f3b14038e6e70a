//! Charts: plotters draws them, in one theme, and they leave as PNGs.

pub(crate) mod arrow;
pub(crate) mod bars;
mod canvas;
mod figure;
pub(crate) mod histogram;
pub(crate) mod theme;

pub use canvas::Canvas;
pub use figure::{Area, Figure, figure};
pub(crate) use figure::{Drawn, Page};
pub use histogram::histogram;
pub use theme::PALETTE;
