//! 95% confidence intervals of a mean and of a share.

use std::f64::consts::FRAC_PI_2;

use libm::{cos, sin, tan};

/// A normal variable lies within this many standard deviations of its mean, 95 times in 100.
pub(crate) const Z_95: f64 = 1.959_963_984_540_054;

/// Returns Wilson's 95% confidence interval for a proportion. Unlike Student's t interval, it stays
/// within 0 to 1, and has nonzero width when all the `trials` had the same outcome.
pub(crate) fn wilson(share: f64, trials: usize) -> (f64, f64) {
    let pull = Z_95 * Z_95 / trials as f64;
    let centre = (share + pull / 2.0) / (1.0 + pull);
    let margin = (pull * share * (1.0 - share) + pull * pull / 4.0).sqrt() / (1.0 + pull);
    // Set these ends exactly, or rounding could put a share of 0 or 1 outside its own interval.
    let low = if share == 0.0 { 0.0 } else { centre - margin };
    let high = if share == 1.0 { 1.0 } else { centre + margin };
    (low, high)
}

/// A mean with its 95% confidence interval.
#[derive(Clone, Copy)]
pub(crate) struct Estimate {
    pub(crate) mean: f64,
    /// Half the confidence interval's width, or `None` if the sample has only one value.
    pub(crate) margin: Option<f64>,
}

impl Estimate {
    /// Estimates the mean from a sample, with an interval from Student's t distribution.
    pub(crate) fn of(sample: &[f64]) -> Self {
        let (size, degrees) = (sample.len() as f64, sample.len() - 1);
        let mean = sample.iter().sum::<f64>() / size;
        let squares: f64 = sample.iter().map(|value| (value - mean) * (value - mean)).sum();
        let standard_error = (squares / (size - 1.0) / size).sqrt();
        Self { mean, margin: (degrees > 0).then(|| t_quantile(degrees) * standard_error) }
    }

    /// Whether the mean differs significantly from 0: its confidence interval excludes 0.
    pub(crate) fn is_clear(self) -> bool {
        self.margin.is_some_and(|margin| self.mean.abs() > margin)
    }
}

/// Returns the 97.5% quantile of Student's t, found by bisection. The statrs crate is not used, as
/// version 0.19 is off by 0.0001 at a million degrees of freedom, and may hang at 20 million.
fn t_quantile(degrees: usize) -> f64 {
    // With t = √degrees · tan(angle), the density of the angle is cos(angle)^(degrees - 1). `area`
    // integrates that from 0, by the reduction formula for powers of the cosine.
    let area = |angle: f64| {
        let (sine, cosine) = (sin(angle), cos(angle));
        let (mut area, mut edge) =
            if degrees % 2 == 1 { (angle, sine * cosine) } else { (sine, sine * cosine * cosine) };
        for power in (3 - degrees % 2..degrees).step_by(2) {
            area = (edge + (power - 1) as f64 * area) / power as f64;
            edge *= cosine * cosine;
        }
        area
    };
    let (mut low, mut high, wanted) = (0.0, FRAC_PI_2, 0.95 * area(FRAC_PI_2));
    for _ in 0..50 {
        let middle = f64::midpoint(low, high);
        if area(middle) < wanted { low = middle } else { high = middle }
    }
    (degrees as f64).sqrt() * tan(low)
}
