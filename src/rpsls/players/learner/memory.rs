//! The memory of the computer player that learns. For each *situation*, meaning a sequence of
//! recent rounds, it stores which moves came next.

use super::counts::{ByMove, Counts, largest, shares, shifted, steps};
use super::payoffs::{Payoffs, expected_points};
use crate::batch::arrays::each;
use crate::rpsls::players::history::History;

/// Whose moves are compared when the learner looks for past rounds that match the latest ones.
#[derive(Clone, Copy, PartialEq)]
enum View {
    Mine,
    Theirs,
    Both,
    /// Matches rounds by how far apart the two moves are in the list of moves, which decides who
    /// won. A habit such as "repeats after a win" is then learned once for all moves, since the
    /// move that follows is also stored as a distance from the player's last move.
    Result,
}

/// The ways in which the learner matches the latest rounds against earlier ones, to count which
/// moves came next. Each row gives whose moves must match, over how many rounds, and the factor by
/// which old counts fade. If nothing matches, the next shorter length's counts are used.
const SITUATIONS: [(View, &[usize], f32); 7] = [
    (View::Both, &[0], 1.0),
    (View::Both, &[0], 0.95),
    (View::Both, &[0], 0.7),
    (View::Mine, &[1, 2, 3, 4, 6, 16], 1.0),
    (View::Theirs, &[1, 2, 3, 4, 6, 16], 1.0),
    (View::Both, &[1, 2, 3, 4, 6, 16], 1.0),
    (View::Result, &[0, 1, 2, 3], 1.0),
];

/// For a sequence of up to this many rounds, the learner predicts from how often each move followed
/// it. Longer sequences recur too rarely, so it predicts the move that followed last time.
const LONGEST_COUNTED: usize = 3;

/// The size of the hash table that maps a sequence of rounds to the moves that followed it. On a
/// collision, the new sequence replaces the old.
const PLACES: usize = 1 << 15;

/// The learner combines many predictions of the next move. These scale the two kinds: a share says
/// how often each move came next in the past, and a guess names a single move.
const SHARE_SCALE: f32 = 3.0;
const GUESS_SCALE: f32 = 0.5;

/// The learner's predictions of the next round's moves. They include predictions of its own move,
/// since the opponent may be predicting that move from the same history, to counter it.
#[derive(Clone, Default)]
pub(super) struct Clues<const N: usize> {
    pub(super) guesses: Vec<usize>,
    /// For each prediction, a number per move: positive if it favours that move, and else negative.
    pub(super) leanings: Vec<ByMove<N>>,
}

impl<const N: usize> Clues<N> {
    fn guess(&mut self, choice: usize) {
        self.guesses.push(choice);
        self.lean(each(|other| f32::from(other == choice)), GUESS_SCALE);
    }

    fn lean(&mut self, shares: ByMove<N>, scale: f32) {
        self.leanings.push(each(|at| scale * (shares[at] - 1.0 / N as f32)));
    }
}

/// The moves that the learner and its opponent played after one particular run of rounds.
#[derive(Clone, Copy)]
struct Entry<const N: usize> {
    situation: u64,
    counts: [Counts<N>; 2],
    latest: [u8; 2],
}

impl<const N: usize> Entry<N> {
    const BLANK: Self = Self { situation: 0, counts: [Counts::NONE; 2], latest: [0; 2] };
}

#[derive(Clone)]
pub(super) struct Memory<const N: usize> {
    entries: Vec<Entry<N>>,
    /// One item for each remembered sequence that matches the latest rounds: its index in
    /// `entries`, the two moves from which its stored moves are offsets, and the factor by which
    /// its counts fade.
    present: Vec<(usize, [usize; 2], f32)>,
}

impl<const N: usize> Memory<N> {
    pub(super) fn new() -> Self {
        Self { entries: vec![Entry::BLANK; PLACES], present: Vec::new() }
    }

    /// Fills `clues` with predictions of the coming round's moves. Each method of predicting has
    /// the same index in every round, so that its accuracy can be tracked.
    pub(super) fn recall(&mut self, history: &History, payoffs: &Payoffs<N>, clues: &mut Clues<N>) {
        self.present.clear();
        clues.guesses.clear();
        clues.leanings.clear();
        // One prediction is always "rock". The learner counts how far along the list of moves the
        // real move is from each prediction, so a constant one reveals the opponent's favourite.
        clues.guess(0);
        let last = history.last().map_or([0; 2], |(mine, theirs)| [mine as usize, theirs as usize]);
        for (row, (view, lengths, kept)) in SITUATIONS.into_iter().enumerate() {
            let origins = if view == View::Result { last } else { [0; 2] };
            let mut known = Entry::BLANK;
            for &length in lengths {
                let situation = fingerprint::<N>(history, view, length, row);
                let place = (situation >> 32) as usize % PLACES;
                let is_known = self.entries[place].situation == situation;
                if is_known {
                    known = self.entries[place];
                } else {
                    self.entries[place] = Entry { situation, ..Entry::BLANK };
                }
                self.present.push((place, origins, kept));
                for (side, origin) in origins.into_iter().enumerate() {
                    clues.guess((origin + usize::from(known.latest[side])) % N);
                    if length <= LONGEST_COUNTED {
                        let seen = shifted(shares(known.counts[side].0), origin);
                        clues.guess(largest(seen));
                        clues.guess(largest::<N>(each(|at| -seen[at])));
                        clues.guess(largest(expected_points(payoffs, seen)));
                        clues.lean(seen, if is_known { SHARE_SCALE } else { 0.0 });
                    }
                }
            }
        }
    }

    /// The learner remembers what came after the last round, the last two rounds, and so on. This
    /// adds the moves that were just played to each of those memories.
    pub(super) fn learn(&mut self, moves: [usize; 2]) {
        for &(place, origins, kept) in &self.present {
            let entry = &mut self.entries[place];
            for side in 0..2 {
                let seen = steps::<N>(origins[side], moves[side]);
                entry.counts[side].add(seen, kept);
                entry.latest[side] = seen as u8;
            }
        }
    }
}

/// Hashes the last `length` rounds, using only the part of each round that `view` selects.
fn fingerprint<const N: usize>(history: &History, view: View, length: usize, row: usize) -> u64 {
    let shown = history.rounds().rev().take(length).map(|(mine, theirs)| match view {
        View::Mine => mine as usize,
        View::Theirs => theirs as usize,
        View::Both => N * mine as usize + theirs as usize,
        View::Result => steps::<N>(theirs as usize, mine as usize),
    });
    let mix = |hash: u64, part: usize| {
        (hash.rotate_left(23) ^ (part as u64 + 1)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    };
    shown.chain([length, row]).fold(0, mix)
}
