//! Combines many guesses at the opponent's next move, weighting each by its past accuracy (Bayes'
//! rule).

use super::counts::{ByMove, Counts, shares, shifted, steps};
use crate::batch::arrays::each;

/// One way of guessing the next move, with its track record.
#[derive(Clone)]
struct Expert<const N: usize> {
    /// How often the opponent's real move was 0, 1, 2, … places after the guess in the list of
    /// moves. A guess that is always one place off is as useful as one that is always right.
    misses: Counts<N>,
    trust: f32,
}

#[derive(Clone)]
pub(super) struct Panel<const N: usize> {
    experts: Vec<Expert<N>>,
    /// Old counts are multiplied by this in each round, so that recent rounds matter more.
    kept: f32,
}

impl<const N: usize> Panel<N> {
    pub(super) fn new(kept: f32) -> Self {
        Self { experts: Vec::new(), kept }
    }

    /// Returns the chance of each move by the opponent. Each of `guesses` comes from a different
    /// method of guessing, and counts according to that method's past accuracy.
    pub(super) fn forecast(&mut self, guesses: &[usize]) -> ByMove<N> {
        let newcomer = Expert { misses: Counts::NONE, trust: 1.0 / guesses.len() as f32 };
        self.experts.resize(guesses.len(), newcomer);
        let mut forecast = [0.0; N];
        for (expert, &guess) in self.experts.iter().zip(guesses) {
            let chances = shifted(shares(expert.misses.0), guess);
            forecast = each(|at| forecast[at] + expert.trust * chances[at]);
        }
        forecast
    }

    /// Multiplies the weight (`trust`) of each method of guessing by the probability that it gave
    /// to the move that the opponent really played.
    pub(super) fn learn(&mut self, guesses: &[usize], real: usize) {
        let mut total = 0.0;
        for (expert, &guess) in self.experts.iter_mut().zip(guesses) {
            let miss = steps::<N>(guess, real);
            expert.trust *= shares(expert.misses.0)[miss];
            expert.misses.add(miss, self.kept);
            total += expert.trust;
        }
        // Every method of guessing keeps a little weight, so that one that has done badly can
        // recover if the opponent changes strategy.
        let spread = 0.1 * (1.0 - self.kept);
        let (scale, floor) = ((1.0 - spread) / total, spread / guesses.len() as f32);
        for expert in &mut self.experts {
            expert.trust = scale * expert.trust + floor;
        }
    }
}
