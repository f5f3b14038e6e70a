//! How many points each move can expect against a forecast of the opponent.

use super::counts::ByMove;

/// The points that each move wins against each other move, according to `winner`.
pub(super) type Payoffs<const N: usize> = [ByMove<N>; N];

/// The points that each reply can expect against a forecast. At five moves two replies beat the
/// likeliest move, and the better is the one that also does well against the rest.
pub(super) fn expected_points<const N: usize>(
    payoffs: &Payoffs<N>,
    forecast: ByMove<N>,
) -> ByMove<N> {
    payoffs.map(|against| (0..N).map(|theirs| forecast[theirs] * against[theirs]).sum())
}
