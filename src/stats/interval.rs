//! 95% confidence intervals of a mean and of a share.

/// A normal variable lies within this many standard deviations of its mean, 95 times in 100.
pub(crate) const Z_95: f64 = 1.959_963_984_540_054;

/// Wilson's interval for a share of `trials`. Unlike Student's, it stays within 0 to 1, and has a
/// width even where all the trials ended alike.
pub(crate) fn wilson(share: f64, trials: usize) -> (f64, f64) {
    let pull = Z_95 * Z_95 / trials as f64;
    let centre = (share + pull / 2.0) / (1.0 + pull);
    let margin = (pull * share * (1.0 - share) + pull * pull / 4.0).sqrt() / (1.0 + pull);
    // Rounding must not leave a share of 0 or 1 just outside its own interval.
    let low = if share == 0.0 { 0.0 } else { centre - margin };
    let high = if share == 1.0 { 1.0 } else { centre + margin };
    (low, high)
}

/// A mean with its 95% confidence interval.
#[derive(Clone, Copy)]
pub(crate) struct Estimate {
    pub(crate) mean: f64,
    /// Half the interval's width. One measurement gives none.
    pub(crate) margin: Option<f64>,
}

impl Estimate {
    /// By Student's t.
    pub(crate) fn of(sample: &[f64]) -> Self {
        let (size, degrees) = (sample.len() as f64, sample.len() - 1);
        let mean = sample.iter().sum::<f64>() / size;
        let squares: f64 = sample.iter().map(|value| (value - mean) * (value - mean)).sum();
        let standard_error = (squares / (size - 1.0) / size).sqrt();
        Self { mean, margin: (degrees > 0).then(|| t_quantile(degrees) * standard_error) }
    }

    /// Whether the interval leaves out 0.
    pub(crate) fn is_clear(self) -> bool {
        self.margin.is_some_and(|margin| self.mean.abs() > margin)
    }
}

/// The 97.5% quantile of Student's t, to five decimals: from a table up to ten degrees of freedom,
/// and then from its series in 1 / degrees (Abramowitz and Stegun, 26.7.5).
fn t_quantile(degrees: usize) -> f64 {
    const TABLE: [f64; 10] =
        [12.70620, 4.30265, 3.18245, 2.77645, 2.57058, 2.44691, 2.36462, 2.30600, 2.26216, 2.22814];
    let x = 1.0 / degrees as f64;
    let series = Z_95 + x * (2.372271 + x * (2.822499 + x * (2.555850 + x * 1.589534)));
    TABLE.get(degrees - 1).copied().unwrap_or(series)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantiles_are_those_of_the_tables() {
        for (degrees, t) in
            [(1, 12.706), (2, 4.303), (3, 3.182), (11, 2.201), (19, 2.093), (1000, 1.962)]
        {
            assert!((t_quantile(degrees) - t).abs() < 0.001, "{degrees}");
        }
    }
}
