//! Fits a chart's axis to a set of values, however large or small they are.

use std::ops::Range;

use super::theme::Axis;
use crate::error::{Result, refuse};
use crate::text::commas;

/// The largest value that can be charted. It leaves room to add an axis's margins without overflow.
pub(super) const LARGEST: f64 = 1e300;
/// An `f64` can hold every whole number up to this one exactly.
const LARGEST_WHOLE: f64 = (1u64 << 53) as f64;
/// Numbers closer together than this share of their size may differ only by rounding.
pub(super) const NOISE: f64 = 1e-11;
/// The blank margin at each end of an axis, as a fraction of the range of the data.
const MARGIN: f64 = 0.04;

pub(super) fn is_whole(number: f64) -> bool {
    number.fract() == 0.0 && number.abs() <= LARGEST_WHOLE
}

/// Writes `steps` × 10^`power` exactly, so that neighbouring labels never round to the same text.
pub(super) fn write_steps(steps: i128, power: i32) -> String {
    let (sign, size) = (if steps < 0 { "-" } else { "" }, steps.abs());
    let point = |fraction: &str| format!(".{fraction}").trim_end_matches(['0', '.']).to_string();
    match power {
        _ if steps == 0 => "0".into(),
        0..=9 => commas(steps * 10i128.pow(power as u32)),
        -9..0 => {
            let (unit, places) = (10i128.pow(-power as u32), -power as usize);
            format!("{sign}{}{}", commas(size / unit), point(&format!("{:0places$}", size % unit)))
        }
        _ => {
            let digits = size.to_string();
            let (first, rest) = digits.split_at(1);
            format!("{sign}{first}{}e{}", point(rest), power + rest.len() as i32)
        }
    }
}

/// Maps values to positions on an axis. The plotters crate can hang on a narrow range of large
/// numbers, and its ticks have rounding errors. So it is given only small positions: a value's
/// distance from a round `origin`, in steps of 10^`power`.
pub(crate) struct Scale {
    /// The data value at position 0 of the axis, in units of 10^`power`.
    origin: i128,
    power: i32,
    step: f64,
    pub(super) positions: Range<f64>,
    /// The labels of the values 0, 1, 2, … on an axis of categories. It is empty on an axis of
    /// numbers.
    pub(super) names: Vec<String>,
    /// Whether the labels are percentages.
    pub(super) are_shares: bool,
}

impl Scale {
    /// The scale that fits all the values, of which there must be at least one.
    pub(crate) fn holding(values: impl IntoIterator<Item = f64>) -> Result<Self> {
        let (mut low, mut high, mut are_whole) = (f64::MAX, f64::MIN, true);
        for value in values {
            if value.is_nan() || value.abs() > LARGEST {
                refuse!("The numbers are too large to chart: an axis ends at {LARGEST:e} at most.");
            }
            (low, high) = (low.min(value), high.max(value));
            are_whole &= is_whole(value);
        }
        let size = low.abs().max(high.abs());
        let least_span = if are_whole { 1.0 } else { (NOISE * size).max(1.0 / LARGEST) };
        if high - low < least_span {
            let room = if are_whole { 1.0 } else { (size / 10.0).max(least_span) };
            (low, high) = (low - room, high + room);
        }
        let power = (high - low).log10().floor() as i32 - 1;
        let power = if are_whole { power.max(0) } else { power };
        let step = 10f64.powi(power);
        let origin = (low / step / 100.0).floor() as i128 * 100;
        let mut scale = Self { origin, power, step, ..Self::of_names(Vec::new()) };
        let (low, high) = (scale.position(low), scale.position(high));
        scale.positions = low - MARGIN * (high - low)..high + MARGIN * (high - low);
        Ok(scale)
    }

    pub(super) fn of_names(names: Vec<String>) -> Self {
        let positions = -0.5..names.len() as f64 - 0.5;
        Self { origin: 0, power: 0, step: 1.0, positions, names, are_shares: false }
    }

    fn position(&self, value: f64) -> f64 {
        value / self.step - self.origin as f64
    }

    /// How far along the axis a value lies, from 0 to 1.
    pub(super) fn along(&self, value: f64) -> f64 {
        (self.position(value) - self.positions.start) / (self.positions.end - self.positions.start)
    }

    pub(super) fn axis(&self) -> Axis {
        if !self.names.is_empty() {
            return Axis::bare(self.positions.clone());
        }
        let (origin, power) = (self.origin, self.power);
        let (power, unit) = if self.are_shares { (power + 2, "%") } else { (power, "") };
        let label = move |at: f64| write_steps(origin + at.round() as i128, power) + unit;
        Axis { range: self.positions.clone(), step: 1.0, label: Box::new(label) }
    }

    /// Formats a value on this axis. One that is not whole is rounded to a multiple of `step` /
    /// 1000.
    pub(super) fn write(&self, value: f64) -> String {
        if let Some(name) = self.names.get(value as usize) {
            return name.clone();
        }
        if is_whole(value) {
            return commas(value as i128);
        }
        let steps = 1000 * self.origin + (1000.0 * self.position(value)).round() as i128;
        write_steps(steps, self.power - 3)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ends_of_an_axis_are_labelled_with_their_values() {
        for (values, labels) in [
            ([60.0, 74.0], ["60", "74"]),
            ([1234.0, 1234.75], ["1,234", "1,234.75"]),
            ([-0.05, 0.0], ["-0.05", "0"]),
            ([-1e-14, 1e-14], ["-1e-14", "1e-14"]),
            ([-0.3, 0.1 + 0.2], ["-0.3", "0.3"]),
            ([1.7e15, 1.7e15 + 2.0], ["1,700,000,000,000,000", "1,700,000,000,000,002"]),
            ([0.3, 0.1 + 0.2], ["0.3", "0.3"]),
            ([-1e300, 1e300], ["-1e300", "1e300"]),
        ] {
            let scale = Scale::holding(values).unwrap();
            assert_eq!(values.map(|value| (scale.axis().label)(scale.position(value))), labels);
            assert!(values.iter().all(|&value| (0.03..0.97).contains(&scale.along(value))));
        }
    }
}
