//! Converts a column of any numbers to whole numbers of steps, since histograms bin whole numbers.

use polars::prelude::Column;

use super::scale::{self, NOISE};
use crate::error::Result;
use crate::stats::bins::{BULK, MIN_EVENLY_SPACED};
use crate::stats::frame;

/// Values are tested for even spacing only if there are at most this many different ones. A bin
/// that holds one more possible value than its neighbour looks like a peak, but among more values
/// the effect is too small to see.
const MAX_EVENLY_SPACED: usize = 1000;

#[derive(Clone, Copy)]
pub(super) enum Step {
    /// The numbers are whole already.
    One,
    /// The numbers are evenly spaced, `size` apart, as shares of 30 games or means of three dice
    /// are.
    Even { low: f64, size: f64 },
    /// Any other numbers: each is rounded down to a multiple of this power of ten.
    PowerOfTen(i32),
}

impl Step {
    /// The step for a column, and each row's value in steps: `None` if missing, NaN or infinite.
    pub(super) fn of(column: &Column) -> Result<(Self, Vec<Option<i128>>)> {
        let numbers = frame::numbers(column)?;
        let mut sorted: Vec<_> = numbers.iter().copied().filter(|x| x.is_finite()).collect();
        sorted.sort_unstable_by(f64::total_cmp);
        let (low, high) = (*sorted.first().unwrap_or(&0.0), *sorted.last().unwrap_or(&0.0));
        if column.dtype().is_integer() && scale::is_whole(high - low) {
            return Ok((Step::One, frame::whole_numbers(column)?));
        }
        let step = if sorted.iter().copied().all(scale::is_whole) {
            Step::One
        } else if let Some(size) = even_spacing(&sorted) {
            Step::Even { low, size }
        } else {
            Step::PowerOfTen(power_for(&sorted))
        };
        let steps = |number: f64| number.is_finite().then(|| step.count(number));
        Ok((step, numbers.into_iter().map(steps).collect()))
    }

    fn count(self, number: f64) -> i128 {
        match self {
            Self::One => number as i128,
            Self::Even { low, size } => ((number - low) / size).round() as i128,
            // Rounding errors make 0.3 / 0.1 just under 3. Adding 1e-4 before rounding down
            // corrects that, even for an `f32` column.
            Self::PowerOfTen(power) => (number / 10f64.powi(power) + 1e-4).floor() as i128,
        }
    }

    /// The number that `steps` stands for, as text.
    pub(super) fn write(self, steps: i128) -> String {
        match self {
            Self::One => scale::write_steps(steps, 0),
            Self::Even { low, size } => {
                let power = size.log10().floor() as i32 - 2;
                let number = low + steps as f64 * size;
                scale::write_steps((number / 10f64.powi(power)).round() as i128, power)
            }
            Self::PowerOfTen(power) => scale::write_steps(steps, power),
        }
    }
}

/// The least gap between the numbers, if they repeat and all gaps are multiples of it.
fn even_spacing(sorted: &[f64]) -> Option<f64> {
    let (low, high) = (sorted[0], sorted[sorted.len() - 1]);
    let noise = (NOISE * low.abs().max(high.abs())).max(1.0 / scale::LARGEST);
    let mut different = sorted.to_vec();
    different.dedup_by(|next, kept| *next - *kept <= noise);
    let most = MAX_EVENLY_SPACED.min(sorted.len() / 2);
    if !(MIN_EVENLY_SPACED..=most).contains(&different.len()) {
        return None;
    }
    let least_gap = different.windows(2).map(|two| two[1] - two[0]).reduce(f64::min)?;
    // Dividing the whole span gives the gap with a smaller rounding error.
    let size = (high - low) / ((high - low) / least_gap).round();
    let is_on_a_step = |number: &f64| {
        let steps = (number - low) / size;
        (steps - steps.round()).abs() < 1e-3
    };
    different.iter().all(is_on_a_step).then_some(size)
}

/// The power of ten that gives 20 to 200 steps over the bulk of the numbers.
fn power_for(sorted: &[f64]) -> i32 {
    let low = sorted[0];
    let bulk = sorted.iter().skip((BULK * sorted.len() as f64) as usize);
    // Halving first keeps the subtraction from overflowing.
    let mut half_spans = bulk.map(|high| high / 2.0 - low / 2.0);
    let half_span = half_spans.find(|&span| span > 10.0 * NOISE * low.abs());
    (half_span.unwrap_or(low.abs()) / 10.0).log10().floor().max(-300.0) as i32
}
