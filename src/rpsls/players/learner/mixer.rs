//! Weighs many inputs into one forecast: logistic regression, learned a round at a time.

use libm::expf;

use super::counts::{ByMove, largest, shares, shifted};
use crate::batch::arrays::{each, total};

#[derive(Clone)]
pub(super) struct Mixer<const N: usize> {
    /// One weight for each input and each rotation of it. Rotated by one place, an input's vote for
    /// rock becomes a vote for paper, and so on round the list of moves.
    weights: Vec<[f32; N]>,
    shifts: usize,
    /// The learning rate.
    rate: f32,
    forecast: ByMove<N>,
}

impl<const N: usize> Mixer<N> {
    /// Creates a mixer whose first inputs start with `first_weights`. Any further input starts with
    /// a weight of 0.
    pub(super) fn new(shifts: usize, first_weights: &[f32], rate: f32) -> Self {
        let weights = first_weights.iter().map(|&weight| [weight; N]).collect();
        Self { weights, shifts, rate, forecast: [0.0; N] }
    }

    /// Adds up the weighted votes for each move, and turns them into chances (softmax).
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

    /// One step of gradient descent: raises the weights that voted for the real move and lowers
    /// the others, in proportion to the forecast's error.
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
