//! How many points each move can expect against a forecast of the opponent.

use super::counts::ByMove;

/// The points that each move wins against each other move, according to `winner`.
pub(super) type Payoffs<const N: usize> = [ByMove<N>; N];

/// Returns each move's expected points, given the chance of each move by the opponent. With five
/// moves, two beat the opponent's likeliest, and the points show which does better against the
/// rest.
pub(super) fn expected_points<const N: usize>(
    payoffs: &Payoffs<N>,
    forecast: ByMove<N>,
) -> ByMove<N> {
    payoffs.map(|against| (0..N).map(|theirs| forecast[theirs] * against[theirs]).sum())
}
