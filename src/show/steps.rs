//! Converts a numeric column to integer multiples of a *step*, such as 0.01, because the histogram
//! code can bin only integers.

use polars::prelude::Column;

use super::scale::{self, NOISE};
use crate::error::Result;
use crate::stats::bins::{BULK, MIN_EVENLY_SPACED};
use crate::stats::frame;

/// A column is tested for evenly spaced values only if it has at most this many distinct ones. Even
/// spacing can give some histogram bins one more possible value than others, and so false peaks,
/// but with more values than this the effect is too small to see.
const MAX_EVENLY_SPACED: usize = 1000;

#[derive(Clone, Copy)]
pub(super) enum Step {
    /// The numbers are whole already.
    One,
    /// The numbers are evenly spaced, `size` apart. For example, means of three dice are ⅓ apart.
    Even { low: f64, size: f64 },
    /// Any other numbers: each is rounded down to a multiple of this power of ten.
    PowerOfTen(i32),
}

impl Step {
    /// Chooses the step (the unit for binning) for a column. Returns it with each row's value as a
    /// whole number of steps, or `None` for a value that is missing, NaN or infinite.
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

    /// Converts a whole number of steps back to a value of the column, and formats that value.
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

/// Returns the spacing of the numbers if they lie on an even grid: values must repeat, and every
/// gap must be a multiple of the smallest gap.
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
    // Recompute the gap as the whole range divided by the number of gaps, to reduce rounding error.
    let size = (high - low) / ((high - low) / least_gap).round();
    let is_on_a_step = |number: &f64| {
        let steps = (number - low) / size;
        (steps - steps.round()).abs() < 1e-3
    };
    different.iter().all(is_on_a_step).then_some(size)
}

/// Returns the exponent of the power of ten that divides the numbers' range into 20 to 200 steps.
/// The highest 0.5% of the numbers are ignored as possible outliers.
fn power_for(sorted: &[f64]) -> i32 {
    let low = sorted[0];
    let bulk = sorted.iter().skip((BULK * sorted.len() as f64) as usize);
    // Both values are halved first, so that subtracting huge ones cannot overflow.
    let mut half_spans = bulk.map(|high| high / 2.0 - low / 2.0);
    let half_span = half_spans.find(|&span| span > 10.0 * NOISE * low.abs());
    (half_span.unwrap_or(low.abs()) / 10.0).log10().floor().max(-300.0) as i32
}
