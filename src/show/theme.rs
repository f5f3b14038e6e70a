//! The colours, fonts and axes that all charts share.

use std::{mem, ops::Range};

use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::canvas::{Area, Canvas, DrawResult};
use super::glyphs::TextLine;
use crate::text::decimal;

/// Eight colours that colour-blind readers can tell apart (Okabe and Ito's), one for each player.
pub const PALETTE: [RGBColor; 8] = [
    RGBColor(0x00, 0x72, 0xb2),
    RGBColor(0xe6, 0x9f, 0x00),
    RGBColor(0x00, 0x9e, 0x73),
    RGBColor(0xcc, 0x79, 0xa7),
    RGBColor(0xd5, 0x5e, 0x00),
    RGBColor(0x56, 0xb4, 0xe9),
    RGBColor(0x00, 0x00, 0x00),
    RGBColor(0xf0, 0xe4, 0x42),
];

pub(crate) const BLUE: RGBColor = PALETTE[0];
pub(crate) const VERMILION: RGBColor = PALETTE[4];
pub(crate) const INK: RGBColor = RGBColor(0x22, 0x26, 0x2b);
pub(crate) const MUTED: RGBColor = RGBColor(0x5a, 0x62, 0x6b);
pub(crate) const GREY: RGBColor = RGBColor(0xa3, 0xaa, 0xb2);
pub(crate) const GRID: RGBColor = RGBColor(0xe6, 0xe9, 0xec);

pub(crate) const MARGIN: i32 = 20;

pub(crate) const CENTRE: Pos = Pos { h_pos: HPos::Center, v_pos: VPos::Center };
pub(crate) const LEFT: Pos = Pos { h_pos: HPos::Left, v_pos: VPos::Center };
pub(crate) const RIGHT: Pos = Pos { h_pos: HPos::Right, v_pos: VPos::Center };

pub(crate) fn font(size: f64) -> TextStyle<'static> {
    ("sans-serif", size).into_font().color(&INK)
}

pub(crate) fn bold(size: f64) -> TextStyle<'static> {
    ("sans-serif", size, FontStyle::Bold).into_font().color(&INK)
}

pub(crate) fn width_of(text: &str, style: &TextStyle) -> i32 {
    let line = TextLine::new(text, style.font.get_style());
    (f64::from(line.width) * style.font.get_size()).ceil() as i32
}

pub(crate) fn widest(texts: &[String], style: &TextStyle) -> i32 {
    texts.iter().map(|text| width_of(text, style)).max().unwrap_or(0)
}

/// Returns `style`, with a smaller font if `text` would otherwise be wider than `max_width`.
pub(crate) fn fitted<'a>(text: &str, mut style: TextStyle<'a>, max_width: i32) -> TextStyle<'a> {
    let share = f64::from(max_width) / f64::from(width_of(text, &style));
    style.font = style.font.resize(style.font.get_size() * share.min(1.0));
    style
}

/// Wraps `text` into lines no wider than `max_width`, breaking at spaces where possible.
pub(crate) fn wrap(text: &str, style: &TextStyle, max_width: i32) -> Vec<String> {
    let (mut lines, mut line) = (Vec::new(), String::new());
    let is_too_long = width_of(text, style) > max_width;
    for character in text.chars() {
        line.push(character);
        if is_too_long && character != ' ' && width_of(&line, style) > max_width {
            let at = line.rfind(' ').map_or(line.len() - character.len_utf8(), |space| space + 1);
            let rest = line.split_off(at);
            lines.push(mem::replace(&mut line, rest).trim_end().into());
        }
    }
    lines.extend((!line.is_empty()).then_some(line));
    lines
}

/// Mixes `colour` into white. A `strength` of 1 gives the colour itself.
pub(crate) fn tint(colour: RGBColor, strength: f64) -> RGBColor {
    let mix = |channel: u8| (255.0 - strength * f64::from(255 - channel)).round() as u8;
    RGBColor(mix(colour.0), mix(colour.1), mix(colour.2))
}

pub(crate) type Plot<'a> = ChartContext<'a, Canvas, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

/// The range and tick labels that plotters draws. A chart of a user's own numbers gets its axes from
/// a [`Scale`](super::scale::Scale), which first brings those numbers into a safe range.
pub(crate) struct Axis {
    pub(crate) range: Range<f64>,
    /// The least distance between ticks.
    pub(crate) step: f64,
    pub(crate) label: Box<dyn Fn(f64) -> String>,
}

impl Axis {
    /// Makes an axis whose ticks have at most `decimals` decimals.
    pub(crate) fn numbers(range: Range<f64>, decimals: usize) -> Self {
        // plotters finds ticks by repeated addition, so its tick at 0 can be off by a rounding
        // error.
        let noise = 1e-9 * (range.end - range.start).abs();
        let label = Box::new(move |number: f64| {
            decimal(if number.abs() < noise { 0.0 } else { number }, decimals)
        });
        Self { range, step: 0.1f64.powi(decimals as i32), label }
    }

    /// Makes an axis without ticks, for a chart that draws its own labels there.
    pub(crate) fn bare(range: Range<f64>) -> Self {
        Self { range, step: f64::INFINITY, label: Box::new(|_| String::new()) }
    }

    fn ticks(&self, most: i32) -> usize {
        let steps = ((self.range.end - self.range.start) / self.step) as i32;
        if self.step.is_finite() { most.min(steps.saturating_add(1)).max(2) as usize } else { 0 }
    }

    fn label_width(&self, style: &TextStyle) -> i32 {
        let Range { start, end } = self.range;
        let on_a_step = |value: f64| (self.label)((value / self.step).trunc() * self.step);
        // Measure labels from the middle of the axis too, since a label at either end may be in
        // scientific notation, and so shorter.
        widest(&[start, start / 2.0, end / 2.0, end].map(on_a_step), style)
    }
}

/// Draws the axes, with horizontal grid lines, or vertical ones if the y axis has no ticks.
pub(crate) fn plot<'a>(area: &'a Area, x: &Axis, y: &Axis) -> DrawResult<Plot<'a>> {
    let style = font(13.0).color(&MUTED);
    let (x_labels, y_labels) = (x.label_width(&style), y.label_width(&style));
    let mut plot = ChartBuilder::on(area)
        .x_label_area_size(26)
        .y_label_area_size(y_labels + 22)
        .margin_top(4)
        .margin_right(8.max(x_labels / 2 - MARGIN + 4))
        .build_cartesian_2d(x.range.clone(), y.range.clone())?;
    let x_ticks = x.ticks(13.min(plot.plotting_area().dim_in_pixel().0 as i32 / (x_labels + 4)));
    let mut mesh = plot.configure_mesh();
    if y.step.is_finite() {
        mesh.disable_x_mesh();
    }
    mesh.max_light_lines(0)
        .bold_line_style(GRID)
        .axis_style(GREY)
        .x_labels(x_ticks)
        .y_labels(y.ticks(9))
        .x_label_formatter(&|&value| (x.label)(value))
        .y_label_formatter(&|&value| (y.label)(value))
        .label_style(style)
        .draw()?;
    Ok(plot)
}

/// Draws a legend of coloured lines and their meanings. Returns the area below it.
pub(crate) fn legend(area: &Area, entries: &[(RGBColor, &str)]) -> DrawResult<Area> {
    let (style, max_width) = (font(13.0).pos(LEFT), area.dim_in_pixel().0 as i32);
    // Starting at the right edge makes the first entry begin a new line.
    let (mut x, mut height) = (max_width, 0);
    for &(colour, meaning) in entries {
        let width = 20 + width_of(meaning, &style);
        if x + width > max_width {
            (x, height) = (0, height + 18);
        }
        let y = height - 15;
        area.draw(&PathElement::new([(x, y), (x + 14, y)], colour.stroke_width(3)))?;
        area.draw_text(meaning, &fitted(meaning, style.clone(), max_width - 20), (x + 20, y))?;
        x += width + 18;
    }
    Ok(area.margin(height, 0, 0, 0))
}

/// Converts a point from the plot's coordinates to pixels in `area`.
pub(crate) fn locate(area: &Area, plot: &Plot, point: (f64, f64)) -> (i32, i32) {
    let ((x, y), (left, top)) = (plot.backend_coord(&point), area.get_base_pixel());
    (x - left, y - top)
}

/// Writes centred text on a patch of `background`, which hides any line behind it.
pub(crate) fn write_over(
    area: &Area,
    text: &str,
    style: &TextStyle,
    (x, y): (i32, i32),
    background: RGBColor,
) -> DrawResult {
    let half_size = (width_of(text, style) / 2 + 2, style.font.get_size() as i32 / 2);
    let is_horizontal = matches!(style.font.get_transform(), FontTransform::None);
    let (across, up) = if is_horizontal { half_size } else { (half_size.1, half_size.0) };
    area.draw(&Rectangle::new([(x - across, y - up), (x + across, y + up)], background.filled()))?;
    Ok(area.draw_text(text, &style.pos(CENTRE), (x, y))?)
}
