//! Chooses the bins of histograms and frequency tables: equal ranges of whole numbers.

use std::collections::BTreeMap;

use crate::text::commas;

/// How often each value came up.
pub(crate) type Frequencies = BTreeMap<u64, u64>;

const MAX_BINS: u64 = 20;

/// This share of a histogram's values goes into bins of equal width. The rest, which are the
/// highest values, share one open-ended bin such as "44+".
pub(crate) const BULK: f64 = 0.995;

/// A histogram treats its data as evenly spaced (such as 2, 4, 6, …) only if there are at least
/// this many distinct values. Fewer could be evenly spaced by chance.
pub(crate) const MIN_EVENLY_SPACED: usize = 6;

pub(crate) fn frequencies(values: impl IntoIterator<Item = impl Into<u64>>) -> Frequencies {
    let mut frequencies = Frequencies::new();
    for value in values {
        *frequencies.entry(value.into()).or_default() += 1;
    }
    frequencies
}

/// The smallest value that has at least `share` of the values at or below it.
pub(crate) fn quantile(frequencies: &Frequencies, share: f64) -> u64 {
    let wanted = share * frequencies.values().sum::<u64>() as f64;
    let mut seen = 0;
    let found = frequencies.iter().find(|&(_, times)| {
        seen += times;
        seen as f64 >= wanted
    });
    found.map_or(0, |(&value, _)| value)
}

/// The values from `first` to `last` inclusive. An *open* bin, such as "44+", has no `last`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bin {
    pub(crate) first: u64,
    pub(crate) last: Option<u64>,
}

impl Bin {
    pub(crate) fn count(self, frequencies: &Frequencies) -> u64 {
        let inside = frequencies.range(self.first..=self.last.unwrap_or(u64::MAX));
        inside.map(|(_, times)| times).sum()
    }

    /// The chance of a value in the bin. `at_most` is the cumulative distribution function.
    pub(crate) fn chance(self, at_most: impl Fn(u64) -> f64) -> f64 {
        self.last.map_or(1.0, &at_most) - self.first.checked_sub(1).map_or(0.0, &at_most)
    }

    pub(crate) fn width(self) -> Option<u64> {
        self.last.map(|last| last - self.first + 1)
    }

    pub(crate) fn label(self) -> String {
        self.label_with(&commas)
    }

    pub(crate) fn label_with(self, write: &dyn Fn(u64) -> String) -> String {
        let first = write(self.first);
        match self.last {
            Some(last) if last == self.first => first,
            Some(last) if first.starts_with('-') => format!("{first} to {}", write(last)),
            Some(last) => format!("{first}–{}", write(last)),
            None => format!("{first}+"),
        }
    }
}

/// Yields the round numbers 1, 2, 5, 10, 20, 50 and so on.
pub(crate) fn round_numbers() -> impl Iterator<Item = u64> {
    (0..19).flat_map(|power| [1, 2, 5].map(|step| step * 10u64.pow(power)))
}

/// Returns bins of equal width over `low..=high`. If `highest` lies beyond the last of them, an
/// open-ended bin such as "44+" is added.
pub(crate) fn spanning(low: u64, high: u64, highest: u64) -> Vec<Bin> {
    let width = round_numbers().find(|width| high / width - low / width < MAX_BINS).unwrap_or(1);
    let bin = |index: u64| Bin { first: index * width, last: Some((index + 1) * width - 1) };
    let mut bins: Vec<_> = (low / width..=high / width).map(bin).collect();
    let first = (high / width + 1) * width;
    if highest >= first {
        bins.push(Bin { first, last: None });
    }
    bins
}

/// Chooses histogram bins that together hold every value in the data.
pub(crate) fn covering(frequencies: &Frequencies) -> Vec<Bin> {
    let [low, high, highest] = [0.0, BULK, 1.0].map(|share| quantile(frequencies, share));
    spanning(low, high, highest)
}

/// Chooses histogram bins for game lengths. The last is always open-ended, such as "44+", since a
/// game can be of any length. `least`, the shortest possible length, extends the bins down to it.
/// That never changes the last bin, so that charts of the same games can be compared.
pub(crate) fn open_ended(frequencies: &Frequencies, least: Option<u64>) -> Vec<Bin> {
    let usual = spanning(quantile(frequencies, 0.0), quantile(frequencies, BULK), u64::MAX);
    let Some(least) = least.filter(|&least| least < usual[0].first) else { return usual };
    let open = usual[usual.len() - 1];
    let needed = |width| (open.first - least).div_ceil(width);
    // Allow slightly more than `MAX_BINS` bins, if that avoids making every bin wider.
    let most = MAX_BINS.max(usual.len() as u64 + 1);
    let mut widths = round_numbers().filter(|&width| Some(width) >= usual[0].width());
    let width = widths.find(|&width| needed(width) <= most).unwrap_or(1);
    let ends = (0..needed(width)).rev().map(|back| open.first - back * width);
    let bin = |end: u64| Bin { first: end.saturating_sub(width), last: Some(end - 1) };
    ends.map(bin).chain([open]).collect()
}

/// Returns the largest step by which the values within each list are spaced: 2 for the lists 1, 3,
/// 7 and 4, 6. It is the greatest common divisor of their differences.
pub(crate) fn spacing(lists: impl IntoIterator<Item = impl Iterator<Item = u64>>) -> u64 {
    let mut step = 0;
    for mut list in lists {
        let Some(first) = list.next() else { continue };
        for value in list {
            // Euclid's greatest common divisor.
            let mut gap = value.abs_diff(first);
            while gap > 0 {
                (step, gap) = (gap, step % gap);
            }
        }
    }
    step.max(1)
}

/// Chooses histogram bins for data that may have regular gaps, as when a user keeps only the games
/// of even length. `spacing` is the step between possible values, 2 in that case. The bins' width
/// is a multiple of it, or else some bins would hold more possible values, and look like peaks.
pub(crate) fn fitting(frequencies: &Frequencies, spacing: u64) -> Vec<Bin> {
    let bins = from_end_to_end(frequencies);
    let width = bins[0].width().unwrap_or(1);
    if width == 1 || width.is_multiple_of(spacing) || frequencies.len() < MIN_EVENLY_SPACED {
        return bins;
    }
    let low = bins[0].first;
    let mut in_steps = Frequencies::new();
    for (value, times) in frequencies {
        *in_steps.entry((value - low) / spacing).or_default() += times;
    }
    let value = |steps: u64| low + steps * spacing;
    let widen =
        |bin: Bin| Bin { first: value(bin.first), last: bin.last.map(|last| value(last + 1) - 1) };
    from_end_to_end(&in_steps).into_iter().map(widen).collect()
}

/// Returns histogram bins that start at the lowest value and, if possible, end at the highest. If a
/// user kept only the games of 23 to 46 turns, a bin such as 20–24 would be partly empty, and look
/// like a dip.
fn from_end_to_end(frequencies: &Frequencies) -> Vec<Bin> {
    let [low, high, highest] = [0.0, BULK, 1.0].map(|share| quantile(frequencies, share));
    let span = highest - low + 1;
    let mut bins = spanning(0, high - low, highest - low);
    let round = bins[0].width().unwrap_or(1);
    let has_tail = span > round * bins.len() as u64;
    if !has_tail {
        let even = (6..=30).filter(|&bins| span.is_multiple_of(bins)).map(|bins| span / bins);
        let width = even.chain((round == 1).then_some(1)).min_by_key(|width| width.abs_diff(round));
        let width = width.unwrap_or(round);
        let bin = |first| Bin { first, last: Some(first + width - 1) };
        bins = (0..span.div_ceil(width)).map(|index| bin(index * width)).collect();
    }
    let raise = |bin: Bin| Bin { first: bin.first + low, last: bin.last.map(|last| last + low) };
    bins.into_iter().map(raise).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_outlier_gets_the_open_bin() {
        let values = frequencies((0..1000u64).map(|n| 13 + n % 30).chain([9999]));
        let bins = covering(&values);
        assert_eq!(bins[0].label(), "12–13");
        assert_eq!(bins[bins.len() - 1].label(), "44+");
        assert_eq!(bins.iter().map(|bin| bin.count(&values)).sum::<u64>(), 1001);
    }
}
