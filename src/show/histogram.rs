//! Histograms: how often each value, or range of values, came up.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use polars::prelude::{Column, DataFrame, DataType};

use super::bars::{Bar, Bars};
use super::figure::Figure;
use super::groups::Group;
use super::steps::Step;
use super::table::{Table, table};
use super::theme::PALETTE;
use crate::error::{Result, refuse};
use crate::stats::bins::{self, Bin, Frequencies};
use crate::stats::distributions::Binomial;
use crate::stats::frame;
use crate::text::{commas, count, one_line, quoted};

const MAX_CATEGORIES: usize = 30;
/// A value's distance above the column's lowest value is capped at this, so that the distance fits
/// a `u64`. Only outliers reach the cap.
const MAX_STEPS: i128 = 10i128.pow(18);

/// Draws a histogram of one column, which may hold numbers, text or booleans.
///
/// Numbers go into bins of equal width, except that outliers in the top 0.5% share an open bin such
/// as "44+". Text values are in alphabetical order; of over 30, only the commonest are shown.
/// Missing values, NaN and infinities are left out, and the chart says how many. To chart a column
/// that holds counts already, see [`Table::bar_chart`].
pub fn histogram(results: &DataFrame, column: &str) -> Result<Figure> {
    table(results).histogram(column)
}

impl Table {
    /// Draws the [`histogram`] of a column. After [`by`](Self::by), the groups' histograms overlap
    /// on the same bins. For text, or only a few whole numbers, their bars stand side by side.
    pub fn histogram(&self, column: &str) -> Result<Figure> {
        let (values, name) = (frame::filled_column(&self.frame, column)?, one_line(column, 60));
        let groups = self.chart_groups()?;
        let counted = match values.dtype().is_primitive_numeric() {
            true => of_numbers(values, &groups)?,
            false => of_categories(values, &groups)?,
        };
        if counted.rows == 0 {
            refuse!("The column {} has only missing values, NaN or infinities.", quoted(column));
        }
        let remark = (counted.starts.is_none() && counted.values > MAX_CATEGORIES).then(|| {
            format!("the {MAX_CATEGORIES} commonest of {}", count(counted.values as u64, "value"))
        });
        let holds_games = frame::holds_games(&self.frame);
        let (what, unit) =
            if holds_games { ("Games", "games") } else { ("Number of rows", "rows") };
        let mut page =
            self.page(&format!("{what} by {name}"), counted.rows, remark).axis_names(&name, unit);
        if counted.values == counted.rows && !values.dtype().is_float() && !holds_games {
            page.note = page.note.take().or_else(|| self.hint_for_grouped_frames(column));
        }
        let mut bars = Vec::new();
        for (label, counts) in counted.counts {
            let bar = |(count, colour)| Bar::new(&label, count as f64).coloured(colour);
            bars.extend(counts.into_iter().zip(PALETTE).map(bar));
        }
        let names = groups.into_iter().map(|group| group.name).filter(|name| !name.is_empty());
        Bars { bars, range_starts: counted.starts, groups: names.collect() }.draw(page)
    }

    /// Returns a note that suggests `bar_chart`, for a histogram of a column in which no value
    /// repeats. Such a DataFrame usually holds counts already.
    fn hint_for_grouped_frames(&self, column: &str) -> Option<String> {
        let other = self.frame.columns().iter().rfind(|other| other.name() != column)?;
        let (labels, values) = (quoted(column), quoted(other.name()));
        self.by.is_empty().then(|| {
            format!(
                "Each value has one row, as in a grouped DataFrame. To chart what the rows hold: \
                 table(&frame).bar_chart({labels}, {values})?"
            )
        })
    }
}

/// A column's values, counted into bars.
struct Counted {
    /// Each label, with its count in each group.
    counts: Vec<(String, Vec<u64>)>,
    /// Where each bar's range starts, as [`Bars::range_starts`] describes.
    starts: Option<Vec<String>>,
    /// How many rows had a value.
    rows: usize,
    /// How many distinct values the counted rows had.
    values: usize,
}

fn of_categories(column: &Column, groups: &[Group]) -> Result<Counted> {
    let texts = column.cast(&DataType::String)?;
    let texts: Vec<_> = texts.str()?.iter().collect();
    let mut counts = BTreeMap::new();
    for (index, group) in groups.iter().enumerate() {
        for text in group.rows.iter().filter_map(|&row| texts[row]) {
            counts.entry(text).or_insert_with(|| vec![0; groups.len()])[index] += 1;
        }
    }
    let (rows, values) = (counts.values().flatten().sum::<u64>() as usize, counts.len());
    let mut counts: Vec<_> = counts.into_iter().collect();
    match values > MAX_CATEGORIES {
        true => counts.sort_by_cached_key(|(_, counts)| Reverse(counts.iter().sum::<u64>())),
        false => counts.sort_by_cached_key(|(text, _)| text.to_lowercase()),
    }
    let shown = counts.into_iter().take(MAX_CATEGORIES);
    let counts = shown.map(|(text, counts)| (text.into(), counts)).collect();
    Ok(Counted { counts, starts: None, rows, values })
}

fn of_numbers(column: &Column, groups: &[Group]) -> Result<Counted> {
    let (step, of_rows) = Step::of(column)?;
    let steps = |group: &Group| -> Vec<i128> {
        group.rows.iter().filter_map(|&row| of_rows[row]).collect()
    };
    let groups: Vec<_> = groups.iter().map(steps).collect();
    let low = groups.iter().flatten().copied().min().unwrap_or(0);
    let above_low = |steps: &i128| steps.saturating_sub(low).min(MAX_STEPS) as u64;
    let all = bins::frequencies(groups.iter().flatten().map(above_low));
    let spacing = bins::spacing(groups.iter().map(|group| group.iter().map(above_low)));
    let bins = bins::fitting(&all, spacing);

    let are_ranges = matches!(step, Step::PowerOfTen(_));
    let write = |above: u64| step.write(low + i128::from(above));
    let label = |bin: &Bin| match bin.last {
        Some(last) if are_ranges => format!("{} to {}", write(bin.first), write(last + 1)),
        _ => bin.label_with(&write),
    };
    let mut counts: Vec<_> = bins.iter().map(|bin| (label(bin), vec![0; groups.len()])).collect();
    for (index, group) in groups.iter().enumerate() {
        for value in group.iter().map(above_low) {
            counts[bins.partition_point(|bin| bin.first <= value) - 1].1[index] += 1;
        }
    }
    let starts = Some(starts(&bins, &write, !are_ranges));
    Ok(Counted { counts, starts, rows: groups.iter().map(Vec::len).sum(), values: all.len() })
}

/// Makes a histogram's bars from counts of whole numbers. `chance` returns a bin's exact chance,
/// where that is known.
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
    Bars { range_starts: Some(starts(bins, &commas, true)), ..Bars::new(bins.iter().map(bar)) }
}

/// Returns the axis label for the start of each bin, or no labels if each bin is one whole number.
fn starts(bins: &[Bin], write: &dyn Fn(u64) -> String, are_whole: bool) -> Vec<String> {
    let start = |bin: &Bin| Bin { last: bin.last.and(Some(bin.first)), ..*bin }.label_with(write);
    let are_single = are_whole && bins[0].width() == Some(1);
    bins.iter().filter(|_| !are_single).map(start).collect()
}
