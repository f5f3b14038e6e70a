//! How many points each move can expect against a forecast of the opponent.

use super::counts::ByMove;

/// The points that each move wins against each other move, according to `winner`.
pub(super) type Payoffs<const N: usize> = [ByMove<N>; N];

/// Returns each move's expected points, given the chance of each move by the opponent. In the
/// five-move game, two moves beat the opponent's likeliest move, and this shows which is better.
pub(super) fn expected_points<const N: usize>(
    payoffs: &Payoffs<N>,
    forecast: ByMove<N>,
) -> ByMove<N> {
    payoffs.map(|against| (0..N).map(|theirs| forecast[theirs] * against[theirs]).sum())
}
