//! A bar chart of a user's own labels and values.

use std::fmt::Display;

use super::bars::{Bar, Bars};
use super::figure::{Figure, Page};
use super::scale::LARGEST;
use super::table::Table;
use crate::error::{Result, refuse};
use crate::stats::frame;
use crate::text::{count, quoted};

const MAX_BARS: usize = 300;

/// Draws a bar chart with one bar for each label and value. It takes up to 300 bars, from arrays,
/// vectors, ranges or other iterators. If the labels do not fit side by side, the bars are drawn
/// horizontally.
pub fn bar_chart(
    labels: impl IntoIterator<Item = impl Display>,
    values: impl IntoIterator<Item = impl Number>,
) -> Result<Figure> {
    let mut labels = labels.into_iter().map(|label| label.to_string());
    draw(Page::new("", ""), &mut labels, &mut values.into_iter().map(|value| value.to_f64()))
}

impl Table {
    /// Draws a bar for each row. The column `labels` names the bars, and the column `values` gives
    /// their lengths.
    pub fn bar_chart(&self, labels: &str, values: &str) -> Result<Figure> {
        if !self.by.is_empty() {
            refuse!(
                "A bar chart has a bar for each row, and takes no `by`. For each group's mean, use \
                 `line_chart`; for its counts, `histogram`."
            );
        }
        let names = frame::filled_column(&self.frame, labels)?;
        let numbers = frame::numbers(frame::filled_column(&self.frame, values)?)?;
        let rows = Vec::from_iter((0..names.len()).take(MAX_BARS + 1));
        let page = self.page(&format!("{values} by {labels}"), names.len(), None);
        let mut names = self.labels(names, &rows).into_iter();
        draw(page.axis_names(labels, values), &mut names, &mut numbers.into_iter())
    }
}

fn draw(
    page: Page,
    labels: &mut dyn Iterator<Item = String>,
    values: &mut dyn Iterator<Item = f64>,
) -> Result<Figure> {
    let labels: Vec<_> = labels.take(MAX_BARS + 1).collect();
    let values: Vec<_> = values.take(MAX_BARS + 1).collect();
    if labels.len().max(values.len()) > MAX_BARS {
        refuse!(
            "A bar chart takes {MAX_BARS} bars at most. To count many values, use `histogram`."
        );
    }
    if labels.len() != values.len() || labels.is_empty() {
        refuse!(
            "A bar chart needs one value for each label, and at least one: it got {} and {}.",
            count(labels.len() as u64, "label"),
            count(values.len() as u64, "value")
        );
    }
    let bar = |(label, value): (&String, f64)| match value.abs() {
        ..=LARGEST => Ok(Bar::new(label, value)),
        _ if value.is_nan() => refuse!("The value of {} is missing or NaN.", quoted(label)),
        _ => refuse!("The value of {} is {value:e}, which no bar can show.", quoted(label)),
    };
    Bars::new(labels.iter().zip(values).map(bar).collect::<Result<Vec<_>>>()?).draw(page)
}

/// A value for [`bar_chart`]: any of Rust's numbers, a reference to one, or an `Option` of one.
#[diagnostic::on_unimplemented(message = "a bar's value must be a number, not `{Self}`")]
pub trait Number {
    /// Converts the value to an `f64`, with NaN for a missing value.
    fn to_f64(&self) -> f64;
}

macro_rules! numbers {
    ($($type:ty)*) => {$(
        impl Number for $type {
            fn to_f64(&self) -> f64 {
                *self as f64
            }
        }
    )*};
}
numbers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64);

impl<T: Number> Number for &T {
    fn to_f64(&self) -> f64 {
        T::to_f64(self)
    }
}

impl<T: Number> Number for Option<T> {
    fn to_f64(&self) -> f64 {
        self.as_ref().map_or(f64::NAN, T::to_f64)
    }
}
