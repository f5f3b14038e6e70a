//! Combines many predictions of the opponent's next move into one probability for each move. This
//! is logistic regression, whose weights are updated after every round.

use libm::expf;

use super::counts::{ByMove, largest, shares, shifted};
use crate::batch::arrays::{each, total};

#[derive(Clone)]
pub(super) struct Mixer<const N: usize> {
    /// `weights[p][s]` is how much to trust that the opponent's move comes `s` places after the one
    /// that prediction `p` favours, in the list of moves. So a prediction of rock that is usually
    /// followed by paper is useful too.
    weights: Vec<[f32; N]>,
    shifts: usize,
    /// The learning rate: how far one round's error moves the weights.
    rate: f32,
    forecast: ByMove<N>,
}

impl<const N: usize> Mixer<N> {
    /// Creates a model that combines predictions of the opponent's move. The first predictions
    /// start with `first_weights`, and any others with a weight of 0.
    pub(super) fn new(shifts: usize, first_weights: &[f32], rate: f32) -> Self {
        let weights = first_weights.iter().map(|&weight| [weight; N]).collect();
        Self { weights, shifts, rate, forecast: [0.0; N] }
    }

    /// Returns the probability of each move by the opponent. Each of `inputs` is one prediction,
    /// with a score for every move. Their weighted sum is turned into probabilities by softmax.
    pub(super) fn forecast(&mut self, inputs: &[ByMove<N>]) -> ByMove<N> {
        self.weights.resize(inputs.len(), [0.0; N]);
        let mut votes = [0.0; N];
        for shift in 0..self.shifts {
            let mut sums = [0.0; N];
            for (weights, input) in self.weights.iter().zip(inputs) {
                sums = each(|at| sums[at] + weights[shift] * input[at]);
            }
            votes.iter_mut().zip(shifted(sums, shift)).for_each(|(vote, sum)| *vote += sum);
        }
        let most = votes[largest(votes)];
        self.forecast = shares(votes.map(|vote| expf(vote - most)));
        self.forecast
    }

    /// Takes one step of gradient descent, once the opponent's `real` move is known. Predictions in
    /// `inputs` that favoured that move gain weight, and the others lose weight.
    pub(super) fn learn(&mut self, inputs: &[ByMove<N>], real: usize) {
        let mut error = self.forecast.map(|chance| -chance);
        error[real] += 1.0;
        for shift in 0..self.shifts {
            let error = shifted(error, (N - shift) % N);
            for (weights, input) in self.weights.iter_mut().zip(inputs) {
                let agreement = total::<N>(each(|at| input[at] * error[at]));
                weights[shift] += self.rate * agreement;
            }
        }
    }
}
