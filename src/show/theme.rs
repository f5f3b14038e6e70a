//! The colours, type and axes that all charts share.

use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::{
    canvas::Canvas,
    figure::{Area, DrawResult},
};

/// Eight colours that colour-blind readers can tell apart (Okabe and Ito's), one for each seat.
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

pub(crate) fn width_of(area: &Area, text: &str, style: &TextStyle) -> u32 {
    area.estimate_text_size(text, style).map_or(0, |(width, _)| width)
}

/// `style`, made smaller if `text` would not fit in `room`.
pub(crate) fn fitted<'a>(
    area: &Area,
    text: &str,
    mut style: TextStyle<'a>,
    room: u32,
) -> TextStyle<'a> {
    let width = width_of(area, text, &style);
    if width > room {
        style.font = style.font.resize(style.font.get_size() * f64::from(room) / f64::from(width));
    }
    style
}

/// `colour` mixed into white.
pub(crate) fn tint(colour: RGBColor, strength: f64) -> RGBColor {
    let mix = |channel: u8| (255.0 - strength * f64::from(255 - channel)).round() as u8;
    RGBColor(mix(colour.0), mix(colour.1), mix(colour.2))
}

pub(crate) type Plot<'a> = ChartContext<'a, Canvas, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

/// An axis whose ticks fall on whole numbers.
pub(crate) struct Axis<'a> {
    pub(crate) title: &'a str,
    pub(crate) range: std::ops::Range<f64>,
    /// Writes a tick's label. Without it the chart labels the axis itself.
    pub(crate) label: Option<&'a dyn Fn(f64) -> String>,
}

impl Axis<'_> {
    fn ticks(&self, most: usize) -> usize {
        let whole_numbers = (self.range.end - self.range.start) as usize + 1;
        self.label.map_or(0, |_| most.min(whole_numbers))
    }

    fn write(&self, value: f64) -> String {
        self.label.map(|label| label(value)).unwrap_or_default()
    }
}

pub(crate) fn plot<'a>(
    area: &'a Area,
    x: &Axis,
    y: &Axis,
) -> Result<Plot<'a>, Box<dyn std::error::Error>> {
    let mut plot = ChartBuilder::on(area)
        .x_label_area_size(44)
        .y_label_area_size(68)
        .margin_top(4)
        .margin_right(8)
        .build_cartesian_2d(x.range.clone(), y.range.clone())?;
    plot.configure_mesh()
        .disable_x_mesh()
        .max_light_lines(0)
        .bold_line_style(GRID)
        .axis_style(GREY)
        .x_labels(x.ticks(13))
        .y_labels(y.ticks(9))
        .x_label_formatter(&|&value| x.write(value))
        .y_label_formatter(&|&value| y.write(value))
        .label_style(font(13.0).color(&MUTED))
        .x_desc(x.title)
        .y_desc(y.title)
        .axis_desc_style(font(14.0))
        .draw()?;
    Ok(plot)
}

/// Random a row of coloured strokes with their meanings, and returns the area under it.
pub(crate) fn legend(
    area: &Area,
    entries: &[(RGBColor, &str)],
) -> Result<Area, Box<dyn std::error::Error>> {
    let mut x = 0;
    let size = if entries.len() > 6 { 12.0 } else { 13.0 };
    for &(colour, meaning) in entries {
        area.draw(&PathElement::new([(x, 4), (x + 14, 4)], colour.stroke_width(3)))?;
        area.draw_text(meaning, &font(size).pos(LEFT), (x + 20, 4))?;
        x += 38 + width_of(area, meaning, &font(size)) as i32;
    }
    Ok(area.margin(20, 0, 0, 0))
}

/// Writes at a place given on the whole page, as `Plot::backend_coord` gives it.
pub(crate) fn write_at(
    area: &Area,
    text: &str,
    style: &TextStyle,
    (x, y): (i32, i32),
) -> DrawResult {
    let (left, top) = area.get_base_pixel();
    Ok(area.draw_text(text, style, (x - left, y - top))?)
}

/// Like `write_at` for centred text, on a white patch that hides any line behind it.
pub(crate) fn write_over(area: &Area, text: &str, style: &TextStyle, at: (i32, i32)) -> DrawResult {
    let (left, top) = area.get_base_pixel();
    let (x, y) = (at.0 - left, at.1 - top);
    let (across, up) =
        (width_of(area, text, style) as i32 / 2 + 2, style.font.get_size() as i32 / 2);
    area.draw(&Rectangle::new([(x - across, y - up), (x + across, y + up)], WHITE.filled()))?;
    Ok(area.draw_text(text, style, (x, y))?)
}
