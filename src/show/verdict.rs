//! Statistical tests of whether simulated counts agree with the calculated probabilities. Each test
//! reports its result as one English sentence.

use std::fmt;

use crate::console::kernel::shows_in_cell;
use crate::stats::assumption::Assumption;
use crate::stats::distributions::{Binomial, chi_square_tail};
use crate::text::{count, percent};

pub(super) const SIGNIFICANCE_LEVEL: f64 = 0.05;
/// Below this p-value, the verdict says that the difference is too large to be luck.
const BEYOND_LUCK: f64 = 1e-6;

/// The chi-square approximation holds only if every group's expected count is at least this.
pub(crate) const MIN_EXPECTED: f64 = 5.0;

/// The result of testing simulated games against calculated probabilities. It prints as a sentence.
#[derive(Clone)]
pub struct Verdict {
    p_value: Option<f64>,
    sentence: String,
}

impl Verdict {
    /// Returns the p-value: the chance that fair games would differ at least this much from the
    /// calculated probabilities. It is `None` if there are too few games to test.
    pub fn p_value(&self) -> Option<f64> {
        self.p_value
    }

    /// Whether the p-value is under 5%, as it is for one fair run in 20.
    pub fn is_unusual(&self) -> bool {
        self.p_value.is_some_and(|p| p < SIGNIFICANCE_LEVEL)
    }

    /// Tests observed counts against probabilities. `groups` holds each outcome's count and
    /// probability. `subject` is what the verdict calls the counts, in the plural, as in "the
    /// wins".
    pub(crate) fn test(
        subject: &str,
        caption: &str,
        groups: &[(u64, f64)],
        assumption: Assumption,
    ) -> Self {
        let (p_value, predicate) = judge(groups);
        let words = assumption.words;
        let sentence =
            format!("In {caption}, {subject} {predicate}; the chances are exact for {words}.");
        Self { p_value, sentence: assumption.warn_after(sentence) }
    }
}

/// Runs a binomial or chi-square test on each outcome's count and probability. Returns the p-value,
/// if a test is possible, and the verdict's wording without its subject, such as "agree with the
/// exact chances".
pub(super) fn judge(groups: &[(u64, f64)]) -> (Option<f64>, String) {
    if groups.iter().any(|&(seen, chance)| seen > 0 && chance == 0.0) {
        let predicate =
            "include a result that the exact chances rule out, so the two describe different games";
        return (Some(0.0), predicate.into());
    }
    let possible: Vec<_> = groups.iter().copied().filter(|&(_, chance)| chance > 0.0).collect();
    if possible.len() == 1 {
        return (None, "leave nothing to test: only one result is possible".into());
    }
    let trials: u64 = possible.iter().map(|(seen, _)| seen).sum();
    let expected = |chance: f64| trials as f64 * chance;
    if possible.iter().any(|&(_, chance)| expected(chance) < MIN_EXPECTED) {
        return (None, "are too few to test: play more games".into());
    }
    let (p, method) = if let [(seen, chance), _] = possible[..] {
        (Binomial { trials, chance }.two_sided_tail(seen), "binomial test".into())
    } else {
        let term = |&(seen, p): &(u64, f64)| (seen as f64 - expected(p)).powi(2) / expected(p);
        let value: f64 = possible.iter().map(term).sum();
        let degrees = possible.len() - 1;
        let method = format!("χ² = {value:.2}, {} of freedom", count(degrees as u64, "degree"));
        (chi_square_tail(value, degrees), method)
    };
    let runs = format!("{} of runs ({method})", percent(p));
    let predicate = match p {
        ..BEYOND_LUCK => format!(
            "are unusually far from the exact chances, too far for luck ({method}): the exact \
             answer does not apply to these games"
        ),
        ..SIGNIFICANCE_LEVEL => format!(
            "are unusually far from the exact chances: fair play strays this far in {runs}, so try \
             other seeds, since one fair run in 20 is this kind of exception while a real bias \
             would show again"
        ),
        _ => format!("agree with the exact chances: fair play strays at least this far in {runs}"),
    };
    (Some(p), predicate)
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sentence)
    }
}

shows_in_cell!(Verdict);
