//! Shows tables, charts and source code in a notebook cell. Nothing here depends on either game.

pub(crate) mod arrow;
pub(crate) mod bar_chart;
pub(crate) mod bars;
pub(crate) mod canvas;
pub(crate) mod conclusion;
mod csv;
mod describe;
pub(crate) mod figure;
mod glyphs;
pub(crate) mod graph;
mod groups;
pub(crate) mod histogram;
mod line_chart;
pub(crate) mod scale;
mod scatter;
mod series;
pub(crate) mod source;
mod steps;
pub(crate) mod table;
pub(crate) mod theme;
pub(crate) mod verdict;
