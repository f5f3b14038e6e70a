//! Histograms: how often each value, or range of values, came up.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use polars::prelude::{Column, DataFrame, DataType};

use super::bars::{Bar, Bars, Ranges};
use super::figure::{Figure, Page};
use crate::error::{Result, refuse};
use crate::frame;
use crate::stats::bins::{self, Bin, Frequencies};
use crate::stats::distributions::Binomial;
use crate::text::{commas, count, decimal, one_line, quoted};

const MOST_CATEGORIES: usize = 30;

/// Counts the rows by their value in one column, which may hold numbers, text or booleans.
///
/// Numbers are gathered into ranges. Text is in alphabetical order, or if it has over 30 values,
/// the commonest are shown. Missing values, NaN and infinities are left out, and the chart says
/// how many. To chart a column that holds counts already, see [`Table::bar_chart`](crate::Table).
///
/// ```
/// # use parlor::prelude::*;
/// let results = rpsls::simulate(1000, Seed::new(7))?;
/// assert!(histogram(&results, "rule")?.to_string().starts_with("Games by rule"));
/// # Ok::<(), parlor::Error>(())
/// ```
pub fn histogram(results: &DataFrame, column: &str) -> Result<Figure> {
    let (values, name) = (frame::filled_column(results, column)?, one_line(column, 60));
    let mut subtitle = frame::describe(results);
    let (bars, counted) = match values.dtype().is_primitive_numeric() {
        true => of_numbers(values)?,
        false => of_categories(values)?,
    };
    if counted.rows == 0 {
        refuse!("The column {} has only missing values, NaN or infinities.", quoted(column));
    }
    if counted.rows < values.len() {
        let left_out = commas((values.len() - counted.rows) as u64);
        subtitle += &format!("; {left_out} left out as missing, NaN or infinite");
    }
    if bars.ranges.is_none() && counted.values > MOST_CATEGORIES {
        let values = count(counted.values as u64, "value");
        subtitle += &format!("; the {MOST_CATEGORIES} commonest of {values}");
    }
    if frame::holds_games(results) {
        return bars
            .draw(Page::new(&format!("Games by {name}"), &subtitle).axis_names(&name, "games"));
    }
    let mut page =
        Page::new(&format!("Number of rows by {name}"), &subtitle).axis_names(&name, "rows");
    let looks_grouped = counted.values == counted.rows && !values.dtype().is_float();
    let other = results.columns().iter().rfind(|other| other.name() != column);
    page.note = other.filter(|_| looks_grouped).map(|other| {
        let (labels, values) = (quoted(column), quoted(other.name()));
        format!(
            "Each value has one row, as in a grouped DataFrame. To chart what the rows hold: \
             table(&frame).bar_chart({labels}, {values})?"
        )
    });
    bars.draw(page)
}

/// How many rows had a value, and how many different values they had.
struct Counted {
    rows: usize,
    values: usize,
}

fn of_categories(column: &Column) -> Result<(Bars, Counted)> {
    let mut counts = BTreeMap::<_, usize>::new();
    let texts = column.cast(&DataType::String)?;
    texts.str()?.iter().flatten().for_each(|text| *counts.entry(text).or_default() += 1);
    let counted = Counted { rows: counts.values().sum(), values: counts.len() };
    let mut counts: Vec<_> = counts.into_iter().collect();
    match counts.len() > MOST_CATEGORIES {
        true => counts.sort_by_key(|&(_, rows)| Reverse(rows)),
        false => counts.sort_by_cached_key(|(text, _)| text.to_lowercase()),
    }
    let bars = counts.iter().take(MOST_CATEGORIES).map(|&(text, rows)| Bar::new(text, rows as f64));
    Ok((Bars::new(bars), counted))
}

/// Any numbers are binned as whole ones are: as steps of a power of ten above the lowest.
fn of_numbers(column: &Column) -> Result<(Bars, Counted)> {
    let numbers = column.cast(&DataType::Float64)?;
    let mut numbers: Vec<_> = numbers.f64()?.iter().flatten().filter(|x| x.is_finite()).collect();
    numbers.sort_unstable_by(f64::total_cmp);
    let low = numbers.first().copied().unwrap_or(0.0);
    let are_whole = numbers.iter().all(|number| number.fract() == 0.0 && number.abs() < 1e15);
    // 20 to 200 steps over the bulk of the values. Halves cannot overflow.
    let bulk = numbers.iter().skip((bins::BULK * numbers.len() as f64) as usize);
    let half_span = bulk.map(|high| high / 2.0 - low / 2.0).find(|&span| span > 0.0);
    let power = (half_span.unwrap_or(low.abs()) / 10.0).log10().floor().max(-300.0);
    let power = if are_whole { 0.0 } else { power };
    let step = 10f64.powf(power);
    // The nudge keeps 0.3 / 0.1 from falling short of 3, even as an f32.
    let steps = |number: f64| (number / step + 1e-4).floor();
    let values =
        bins::frequencies(numbers.iter().map(|&x| (steps(x) - steps(low)).min(1e18) as u64));
    let write = |above: u64| decimal((steps(low) + above as f64) * step, -power as usize);
    let label = |bin: Bin| match bin.last {
        Some(last) if !are_whole => format!("{} to {}", write(bin.first), write(last + 1)),
        _ => bin.label_with(&write),
    };
    let bins = bins::fitting(&values);
    let bars = bins.iter().map(|&bin| Bar::new(&label(bin), bin.count(&values) as f64));
    let bars = Bars { bars: bars.collect(), ranges: Some(ranges(&bins, &write, are_whole)) };
    Ok((bars, Counted { rows: numbers.len(), values: values.len() }))
}

/// The bars of whole numbers. `chance` gives a bin's exact chance, where that is known.
pub(crate) fn binned(
    values: &Frequencies,
    bins: &[Bin],
    chance: &dyn Fn(Bin) -> Option<f64>,
) -> Bars {
    let trials = values.values().sum();
    let bar = |&bin: &Bin| {
        let exact = chance(bin).map(|chance| Binomial { trials, chance });
        Bar::new(&bin.label(), bin.count(values) as f64).expecting(exact)
    };
    Bars { bars: bins.iter().map(bar).collect(), ranges: Some(ranges(bins, &commas, true)) }
}

fn ranges(bins: &[Bin], write: &dyn Fn(u64) -> String, are_whole: bool) -> Ranges {
    let start = |bin: &Bin| Bin { last: bin.last.and(Some(bin.first)), ..*bin }.label_with(write);
    let are_single = are_whole && bins[0].width() == Some(1);
    Ranges {
        starts: bins.iter().filter(|_| !are_single).map(start).collect(),
        last_width: bins::last_width(bins),
    }
}
