//! Summary statistics of a list of numbers, defined as pandas and R define them.

/// Finite numbers, sorted.
pub(crate) struct Sample(Vec<f64>);

impl Sample {
    /// Makes a sorted sample of the numbers, leaving out NaN and infinities.
    pub(crate) fn new(numbers: impl IntoIterator<Item = f64>) -> Self {
        let mut numbers: Vec<_> = numbers.into_iter().filter(|x| x.is_finite()).collect();
        numbers.sort_unstable_by(f64::total_cmp);
        Self(numbers)
    }

    pub(crate) fn size(&self) -> usize {
        self.0.len()
    }

    /// Returns the quantile at `share` (0.5 is the median), interpolating between adjacent values.
    pub(crate) fn quantile(&self, share: f64) -> Option<f64> {
        let place = share * self.size().checked_sub(1)? as f64;
        let (below, above) = (self.0[place as usize], self.0[place.ceil() as usize]);
        // Both values are halved first, so that subtracting huge ones cannot overflow.
        let half_way = (above / 2.0 - below / 2.0) * place.fract();
        Some(below + half_way + half_way)
    }

    pub(crate) fn mean(&self) -> Option<f64> {
        // Sum the distances from the median, not the numbers, so that equal numbers give a mean
        // with no rounding error.
        let (median, size) = (self.quantile(0.5)?, self.size() as f64);
        let half_gap = self.0.iter().map(|x| x / 2.0 - median / 2.0).sum::<f64>() / size;
        let mean = median + half_gap + half_gap;
        // If the numbers cancel out, a mean within the sum's rounding error is reported as 0.
        let error = self.0.iter().map(|x| x.abs() / size).sum::<f64>() * f64::EPSILON * size.sqrt();
        Some(if mean.abs() < error { 0.0 } else { mean })
    }

    /// The sample standard deviation, which divides by one less than the size.
    pub(crate) fn std(&self) -> Option<f64> {
        let mean = self.mean()?;
        let squares: f64 = self.0.iter().map(|x| (x - mean) * (x - mean)).sum();
        (self.size() > 1).then(|| (squares / (self.size() - 1) as f64).sqrt())
    }
}
