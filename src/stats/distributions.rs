//! The binomial and chi-square distributions, for the charts' 95% ranges and significance tests.

use std::f64::consts::TAU;

use libm::{erfc, exp, lgamma, log, log1p};

/// Returns the chance that a chi-square variable exceeds `value`. For a whole number of `degrees`
/// of freedom, the formula is a finite sum.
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

    /// The chance of at most `successes`.
    pub(crate) fn at_most(self, successes: u64) -> f64 {
        at_most(successes, self.trials, self.chance, 1.0 - self.chance)
    }

    /// The chance of at least `successes`. It counts the failures, because `1 - at_most(…)` would
    /// round a tiny chance away.
    fn at_least(self, successes: u64) -> f64 {
        at_most(self.trials - successes, self.trials, 1.0 - self.chance, self.chance)
    }

    /// Returns the central 95% range of the number of successes: at most 2.5% lies beyond each end.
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
        (2.0 * self.at_most(successes).min(self.at_least(successes))).min(1.0)
    }
}

/// The chance of at most `k` successes in `n` trials. `p` is the chance of a success, and `q` of a
/// failure.
fn at_most(k: u64, n: u64, p: f64, q: f64) -> f64 {
    if k >= n {
        1.0
    } else if (k as f64) < n as f64 * p {
        lower_tail(k, n, p, q)
    } else {
        1.0 - lower_tail(n - k - 1, n, q, p)
    }
}

/// Returns the chance of at most `k` successes, for a `k` below the mean. It adds the chances of
/// `k`, `k - 1` and so on, until they are too small to change the sum.
fn lower_tail(k: u64, n: u64, p: f64, q: f64) -> f64 {
    let mut term = exactly(k as f64, n as f64, p, q);
    let mut sum = term;
    for successes in (1..=k).rev() {
        term *= successes as f64 * q / ((n - successes + 1) as f64 * p);
        if term <= sum * f64::EPSILON {
            break;
        }
        sum += term;
    }
    sum
}

/// The chance of exactly `k` successes, in Loader's saddle-point form. The usual formula subtracts
/// the logarithms of huge factorials, which for a trillion trials leaves two correct digits.
fn exactly(k: f64, n: f64, p: f64, q: f64) -> f64 {
    // `remainder(x)` is ln(x!) - (x ln x - x). For a large x, Stirling's series gives it.
    let remainder = |x: f64| match x {
        0.0 => 0.0,
        ..1000.0 => lgamma(x + 1.0) - x * log(x) + x,
        _ => log(TAU * x) / 2.0 + 1.0 / (12.0 * x),
    };
    // `deviance` is x ln(x / mean), in a form that stays precise when x is near the mean.
    let deviance = |x: f64, mean: f64| if x == 0.0 { 0.0 } else { x * log1p((x - mean) / mean) };
    let ways = remainder(n) - remainder(k) - remainder(n - k);
    exp(ways - deviance(k, n * p) - deviance(n - k, n * q))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_close(found: f64, expected: f64) {
        assert!((found / expected - 1.0).abs() < 1e-6, "{found:e} is not {expected:e}");
    }

    // The expected values in both tests are those of SciPy 1.17.
    #[test]
    fn chi_square_tails() {
        for (value, degrees, tail) in [
            (0.0, 4, 1.0),
            (3.84, 1, 5.004352125e-2),
            (2.5, 7, 9.270970650e-1),
            (455.0, 1, 5.888306735e-101),
            (472.0, 4, 7.607651625e-101),
            (530.0, 19, 2.799252459e-100),
        ] {
            assert_close(chi_square_tail(value, degrees), tail);
        }
    }

    #[test]
    fn binomial_tails_and_bands() {
        for (trials, chance, successes, tail) in [
            (1, 0.5, 1, 1.0),
            (10, 0.5, 9, 2.148437500e-2),
            (1_250, 0.2, 230, 1.658735116e-1),
            (1_250, 0.2, 0, 1.457181791e-121),
            (1_250, 0.2, 600, 1.866654575e-108),
            (40_000, 0.508, 22_450, 5.974454224e-101),
            (1_000_000_000, 0.2, 199_730_000, 3.989593121e-101),
            (1_000_000_000_000, 0.5, 500_010_700_000, 1.336109112e-101),
        ] {
            assert_close(Binomial { trials, chance }.two_sided_tail(successes), tail);
            let failures = Binomial { trials, chance: 1.0 - chance };
            assert_close(failures.two_sided_tail(trials - successes), tail);
        }
        for (trials, chance, band) in [
            (1, 0.5, (0, 1)),
            (10, 0.0, (0, 0)),
            (10, 1.0, (10, 10)),
            (1_250, 0.2, (223, 278)),
            (1_000_000_000, 0.5, (499_969_010, 500_030_990)),
        ] {
            assert_eq!(Binomial { trials, chance }.band(), band);
        }
    }
}
