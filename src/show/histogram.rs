//! Histograms of whole numbers.

use polars::prelude::DataFrame;

use super::{
    bars::{Bar, BarChart},
    figure::{Figure, Page},
    theme::BLUE,
};
use crate::error::Result;
use crate::frame;
use crate::stats::{
    bins::{self, Bin, Frequencies},
    distributions::Binomial,
};
use crate::text::{caption, one_line};

/// A histogram of any column of whole numbers, in a `DataFrame` with one row a game.
///
/// ```
/// # use parlor::prelude::*;
/// let results = rpsls::simulate(1000, Seed::new(7))?;
/// assert!(histogram(&results, "rounds")?.to_string().starts_with("Games by rounds"));
/// # Ok::<(), parlor::Error>(())
/// ```
pub fn histogram(results: &DataFrame, column: &str) -> Result<Figure> {
    let values = bins::frequencies(frame::counts(results, column)?);
    let column = one_line(column, 60);
    let subtitle = caption(results.height() as u64, frame::seed_of(results));
    let chart = binned([&column, "games"], &values, &bins::covering_from_lowest(&values), |_| None);
    chart.draw(Page::new(&format!("Games by {column}"), &subtitle))
}

/// `chance` gives a bin's exact chance, where that is known.
pub(crate) fn binned<'a>(
    [x_title, y_title]: [&'a str; 2],
    values: &Frequencies,
    bins: &[Bin],
    chance: impl Fn(Bin) -> Option<f64>,
) -> BarChart<'a> {
    let trials = values.values().sum();
    let bar = |&bin: &Bin| Bar {
        label: bin.label(),
        count: bin.count(values),
        colour: BLUE,
        exact: chance(bin).map(|chance| Binomial { trials, chance }),
    };
    BarChart { x_title, y_title, bars: bins.iter().map(bar).collect(), is_histogram: true }
}
