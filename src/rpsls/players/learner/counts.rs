//! Arrays with one number for each move, and counts in which older moves matter less.

use crate::batch::arrays::{each, total};

pub(super) type ByMove<const N: usize> = [f32; N];

/// The index of the largest number, or of the first if several are largest.
#[inline]
pub(super) fn largest<const N: usize>(numbers: ByMove<N>) -> usize {
    (1..N).fold(0, |best, next| if numbers[next] > numbers[best] { next } else { best })
}

/// The numbers, scaled to add up to 1.
#[inline]
pub(super) fn shares<const N: usize>(numbers: ByMove<N>) -> ByMove<N> {
    let scale = 1.0 / total(numbers);
    each(|at| numbers[at] * scale)
}

/// Rotates the numbers `steps` places to the right.
#[inline]
pub(super) fn shifted<const N: usize>(numbers: ByMove<N>, steps: usize) -> ByMove<N> {
    each(|to| numbers[if to >= steps { to - steps } else { to + N - steps }])
}

/// Returns how many places `to` comes after `from` in the list of moves, wrapping around.
#[inline]
pub(super) fn steps<const N: usize>(from: usize, to: usize) -> usize {
    (to + N - from) % N
}

/// How often each move has been seen, smoothed so that no count is ever 0.
#[derive(Clone, Copy)]
pub(super) struct Counts<const N: usize>(pub(super) ByMove<N>);

impl<const N: usize> Counts<N> {
    pub(super) const NONE: Self = Self([1.0 / N as f32; N]);

    /// Adds 1 to the count of the move `seen`. Earlier counts are first multiplied by `kept`, so
    /// that old rounds matter less.
    #[inline]
    pub(super) fn add(&mut self, seen: usize, kept: f32) {
        self.0 = each(|at| kept * self.0[at] + (1.0 - kept) / N as f32);
        self.0[seen] += 1.0;
    }
}
