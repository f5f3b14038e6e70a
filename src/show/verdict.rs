//! Tests of counts against exact chances, each ending in one sentence.

use std::fmt;

use crate::console::kernel::shows_in_cell;
use crate::stats::distributions::{Binomial, chi_square_tail};
use crate::text::{Assumption, count, percent};

pub(super) const SIGNIFICANCE_LEVEL: f64 = 0.05;
/// Below this p-value, the sentence no longer suggests bad luck.
const BEYOND_LUCK: f64 = 1e-6;

/// The chi-square approximation holds only if every group's expected count is at least this.
pub(crate) const MIN_EXPECTED: f64 = 5.0;

/// Whether simulated games agree with the exact chances. Shows as one sentence.
#[derive(Clone)]
pub struct Verdict {
    p_value: Option<f64>,
    sentence: String,
}

impl Verdict {
    /// The chance that fair play differs at least this much from the exact values. `None` if the
    /// games are too few to tell.
    pub fn p_value(&self) -> Option<f64> {
        self.p_value
    }

    /// Whether the p-value is under 5%, as it is for one fair run in 20.
    pub fn is_unusual(&self) -> bool {
        self.p_value.is_some_and(|p| p < SIGNIFICANCE_LEVEL)
    }

    /// `groups` holds each group's count and exact chance. `subject` is plural: "the wins".
    pub(crate) fn test(
        subject: &str,
        caption: &str,
        groups: &[(u64, f64)],
        assumption: Assumption,
    ) -> Self {
        let (p_value, predicate) = match run_test(groups) {
            Finding::Impossible => (
                Some(0.0),
                "include a result that the exact chances rule out, so the two describe different \
                 games"
                    .into(),
            ),
            Finding::Certain => (None, "leave nothing to test: only one result is possible".into()),
            Finding::TooFew => (None, "are too few to test: play more games".into()),
            Finding::PValue(p, method) if p < BEYOND_LUCK => (
                Some(p),
                format!(
                    "are unusually far from the exact chances, too far for luck ({method}): the \
                     exact answer does not apply to these games"
                ),
            ),
            Finding::PValue(p, method) if p < SIGNIFICANCE_LEVEL => (
                Some(p),
                format!(
                    "are unusually far from the exact chances: fair play strays this far in {} of \
                     runs ({method}), so try other seeds, since one fair run in 20 is this kind of \
                     exception while a real bias would show again",
                    percent(p)
                ),
            ),
            Finding::PValue(p, method) => (
                Some(p),
                format!(
                    "agree with the exact chances: fair play strays at least this far in {} of \
                     runs ({method})",
                    percent(p)
                ),
            ),
        };
        let Assumption { words, warning } = assumption;
        let mut sentence =
            format!("In {caption}, {subject} {predicate}; the chances are exact for {words}.");
        if let Some(warning) = warning {
            sentence += &format!(" {warning}");
        }
        Self { p_value, sentence }
    }
}

pub(super) enum Finding {
    Impossible,
    Certain,
    TooFew,
    /// With the test that was used, in words.
    PValue(f64, String),
}

pub(super) fn run_test(groups: &[(u64, f64)]) -> Finding {
    if groups.iter().any(|&(seen, chance)| seen > 0 && chance == 0.0) {
        return Finding::Impossible;
    }
    let possible: Vec<_> = groups.iter().copied().filter(|&(_, chance)| chance > 0.0).collect();
    let trials: u64 = possible.iter().map(|(seen, _)| seen).sum();
    let expected = |chance: f64| trials as f64 * chance;
    match possible[..] {
        [_] => Finding::Certain,
        _ if possible.iter().any(|&(_, chance)| expected(chance) < MIN_EXPECTED) => Finding::TooFew,
        [(seen, chance), _] => {
            let p = Binomial { trials, chance }.two_sided_tail(seen);
            Finding::PValue(p, "binomial test".into())
        }
        _ => {
            let term = |&(seen, p): &(u64, f64)| (seen as f64 - expected(p)).powi(2) / expected(p);
            let value: f64 = possible.iter().map(term).sum();
            let degrees = possible.len() - 1;
            let method = format!("χ² = {value:.2}, {} of freedom", count(degrees as u64, "degree"));
            Finding::PValue(chi_square_tail(value, degrees), method)
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sentence)
    }
}

shows_in_cell!(Verdict);
