//! The distributions behind the 95% bands and the tests.

use libm::{erfc, exp, lgamma, log, log1p};

/// The chance that a chi-square variable exceeds `value`. For whole `degrees` of freedom, that
/// is a finite sum.
pub(crate) fn chi_square_tail(value: f64, degrees: usize) -> f64 {
    let half = value / 2.0;
    if half <= 0.0 {
        return 1.0;
    }
    let (start, first_power) = match degrees % 2 {
        0 => (0.0, 0.0),
        _ => (erfc(half.sqrt()), 0.5),
    };
    let term = |power: f64| exp(power * log(half) - half - lgamma(power + 1.0));
    let terms = (0..degrees / 2).map(|index| term(first_power + index as f64));
    (start + terms.sum::<f64>()).min(1.0)
}

/// The distribution of the number of successes in `trials`, each with the same `chance`.
#[derive(Clone, Copy)]
pub(crate) struct Binomial {
    pub(crate) trials: u64,
    pub(crate) chance: f64,
}

impl Binomial {
    pub(crate) fn mean(self) -> f64 {
        self.trials as f64 * self.chance
    }

    /// The chance of at most `successes`. It is an exact sum, or for a large standard deviation,
    /// the normal approximation.
    pub(crate) fn at_most(self, successes: u64) -> f64 {
        let (n, p, mean) = (self.trials as f64, self.chance, self.mean());
        if successes >= self.trials || p <= 0.0 {
            return 1.0;
        }
        if p >= 1.0 {
            return 0.0;
        }
        let deviation = (mean * (1.0 - p)).sqrt();
        if deviation > 50.0 {
            return erfc((mean - successes as f64 - 0.5) / deviation / 2f64.sqrt()) / 2.0;
        }
        let exactly = |k: f64| {
            let ways = lgamma(n + 1.0) - lgamma(k + 1.0) - lgamma(n - k + 1.0);
            exp(ways + k * log(p) + (n - k) * log1p(-p))
        };
        // Terms further than this from the mean are too small to matter.
        let reach = 12.0 * deviation + 40.0;
        let possible = (mean - reach) as u64..=successes.min((mean + reach) as u64);
        possible.map(|k| exactly(k as f64)).sum::<f64>().min(1.0)
    }

    /// The range that leaves out at most 2.5% at each end.
    pub(crate) fn band(self) -> (u64, u64) {
        (self.quantile(0.025), self.quantile(0.975))
    }

    fn quantile(self, share: f64) -> u64 {
        let (mut low, mut high) = (0, self.trials);
        while low < high {
            let middle = low.midpoint(high);
            if self.at_most(middle) >= share {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        low
    }

    /// The two-sided p-value: twice the chance of the tail that `successes` lies in.
    pub(crate) fn two_sided_tail(self, successes: u64) -> f64 {
        let at_least = 1.0 - successes.checked_sub(1).map_or(0.0, |fewer| self.at_most(fewer));
        (2.0 * self.at_most(successes).min(at_least)).min(1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    // The expected values are SciPy's.
    #[test]
    fn chi_square_tails() {
        for (value, degrees, tail) in [
            (0.0, 4, 1.0000000000),
            (3.84, 1, 0.0500435212),
            (9.49, 4, 0.0499531312),
            (2.5, 7, 0.9270970650),
            (30.1, 19, 0.0505394977),
        ] {
            assert!((chi_square_tail(value, degrees) - tail).abs() < 1e-9, "{value} {degrees}");
        }
    }

    #[test]
    fn binomial_bands_and_tails() {
        for (trials, chance, band, successes, tail) in [
            (1, 0.5, (0, 1), 1, 1.000000),
            (10, 0.5, (2, 8), 9, 0.021484),
            (1_000, 0.5, (469, 531), 531, 0.053678),
            (1_250, 0.2, (223, 278), 230, 0.165874),
            (1_000_000_000, 0.5, (499_969_010, 500_030_990), 500_020_000, 0.205915),
        ] {
            let binomial = Binomial { trials, chance };
            assert_eq!(binomial.band(), band);
            assert!((binomial.two_sided_tail(successes) - tail).abs() < 1e-5, "{trials}");
        }
    }
}
