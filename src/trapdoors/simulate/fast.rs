//! Speeds up large simulations, by reading the result of several rolls from a precomputed table.
//!
//! One random 64-bit *word* holds several of a player's rolls: 12, for a six-sided die. Players do
//! not affect each other, so each can make all the rolls of a word before the next player moves. A
//! table, filled in from `take_turn`, says where a few rolls in a row lead from each space.
//!
//! To find out afterwards who finished first, a piece that has reached the goal goes on by one
//! imaginary space for each further roll. The piece furthest past the goal won, and its distance
//! says on which roll.

use std::array;
use std::ops::Range;

use crate::batch::arrays::each;
use crate::random::seed::Seed;
use crate::random::stream::{Purpose, Stream, digits_per_word, take_digit};
use crate::trapdoors::game::{rules::MAX_PLAYERS, setup::checked::Setup};

/// The most entries in the precomputed table of where rolls lead from each space. A larger table
/// would not fit in the processor's fast caches.
const MAX_ENTRIES: u64 = 150_000;

/// This many games advance together, each by several rolls at a time. The inner loops then never
/// branch on whether one game is over, which the processor could not predict.
const GAMES_AT_ONCE: u64 = 1024;

pub(crate) struct Tables {
    players: u32,
    start: u16,
    goal: u32,
    rolls_per_word: u32,
    look_ups_per_word: u32,
    /// For speed, several rolls in a row are treated as one roll of a larger die. This is that
    /// die's number of faces: 216 for three rolls of a six-sided die.
    faces: u32,
    /// The precomputed moves. `ends[space * faces + face]` is where a player on `space` ends up
    /// after several rolls in a row, which the number `face` encodes.
    ends: Vec<u16>,
}

impl Tables {
    pub(crate) fn new(setup: &Setup) -> Self {
        let (goal, die) = (setup.board().goal(), setup.die());
        let rolls_per_word = digits_per_word(die);
        let spaces = goal + rolls_per_word;
        // Each entry of the precomputed table covers several rolls in a row. Choose the most that
        // keep the table small, and that divide the number of rolls drawn from one random `u64`.
        let fits = |&rolls: &u32| {
            rolls_per_word.is_multiple_of(rolls)
                && u64::from(die).pow(rolls) * u64::from(spaces) <= MAX_ENTRIES
        };
        let rolls = (2..=rolls_per_word).rev().find(fits).unwrap_or(1);
        let step = |from, roll| setup.step(from, roll).to as u16;
        let mut ends: Vec<_> = (0..spaces as u16).collect();
        for _ in 0..rolls {
            let after = |from: u16| {
                (1..=die).map(move |roll| match u32::from(from) {
                    from if from < goal => step(from, roll),
                    _ => from + 1,
                })
            };
            ends = ends.into_iter().flat_map(after).collect();
        }
        Self {
            players: setup.players(),
            start: setup.board().start() as u16,
            goal,
            rolls_per_word,
            look_ups_per_word: rolls_per_word / rolls,
            faces: die.pow(rolls),
            ends,
        }
    }

    /// Plays the games, and calls `count(winning seat, turns, number of games)` for each result.
    pub(crate) fn count(
        &self,
        games: Range<u64>,
        seed: Seed,
        count: &mut dyn FnMut(usize, u64, u64),
    ) {
        // `play` is compiled separately for each number of players, so that the players' positions
        // can stay in processor registers.
        let copies: [_; MAX_PLAYERS as usize] = [
            Self::play::<1>,
            Self::play::<2>,
            Self::play::<3>,
            Self::play::<4>,
            Self::play::<5>,
            Self::play::<6>,
            Self::play::<7>,
            Self::play::<8>,
        ];
        for (words, endings) in (1..).zip(copies[self.players as usize - 1](self, games, seed)) {
            for (rank, &times) in (0..).zip(&endings[1..]).filter(|&(_, &times)| times > 0) {
                // `rank` encodes the winner's seat, and how many rolls were made after the winning
                // one (`past_goal`). It is 1 below what `fn rank` returned, as entry 0 was skipped.
                let (past_goal, seat) = (rank / MAX_PLAYERS, MAX_PLAYERS - 1 - rank % MAX_PLAYERS);
                let rolls = words * u64::from(self.rolls_per_word) - u64::from(past_goal);
                let turns = (rolls - 1) * u64::from(self.players) + u64::from(seat) + 1;
                count(seat as usize, turns, times);
            }
        }
    }

    /// Plays the games in steps, in which every player makes the dozen or so rolls that one random
    /// `u64` supplies. Returns, for each step, how many games had each [`rank`], a number that
    /// encodes who won and on which roll.
    fn play<const SEATS: usize>(&self, games: Range<u64>, seed: Seed) -> Vec<Vec<u64>> {
        let streams: [_; SEATS] =
            array::from_fn(|seat| Stream::new(seed, Purpose::Rolls, seat as u64));
        let (mut endings, mut words) = (Vec::new(), Vec::new());
        for first in games.clone().step_by(GAMES_AT_ONCE as usize) {
            let start = |number| Playing { number, spaces: [self.start; SEATS] };
            let mut playing: Vec<_> =
                (first..games.end.min(first + GAMES_AT_ONCE)).map(start).collect();
            let mut word = 0;
            while !playing.is_empty() {
                if word == endings.len() {
                    endings.push(vec![0; 1 + (self.rolls_per_word * MAX_PLAYERS) as usize]);
                }
                // Drawing random numbers, moving the players and removing finished games are
                // separate loops, since the processor can work on more games at once in a short
                // loop.
                let draw =
                    |game: &Playing<_>| each(|seat| streams[seat].word(game.number, word as u64));
                words.clear();
                words.extend(playing.iter().map(draw));
                playing.iter_mut().zip(&words).for_each(|(game, &words)| self.advance(game, words));
                drop_finished(&mut playing, self.goal, &mut endings[word]);
                word += 1;
            }
        }
        endings
    }

    /// Moves each player by all the rolls encoded in that player's random `u64` in `words`.
    #[inline]
    fn advance<const SEATS: usize>(&self, game: &mut Playing<SEATS>, mut words: [u64; SEATS]) {
        let mut spaces: [_; SEATS] = each(|seat| usize::from(game.spaces[seat]));
        for _ in 0..self.look_ups_per_word {
            for seat in 0..SEATS {
                let face = take_digit(&mut words[seat], self.faces) as usize;
                spaces[seat] = self.ends[spaces[seat] * self.faces as usize + face].into();
            }
        }
        // The players' positions are stored one by one, since assigning a whole new array slows the
        // simulation by about 6%.
        (0..SEATS).for_each(|seat| game.spaces[seat] = spaces[seat] as u16);
    }
}

#[derive(Clone, Copy)]
struct Playing<const SEATS: usize> {
    number: u64,
    spaces: [u16; SEATS],
}

/// Removes the finished games from `playing`. Each game adds 1 to the entry of `endings` for its
/// [`rank`], a number that encodes who won and on which roll, or 0 if nobody has.
///
/// A small change here can slow the tally by a fifth, so run `cargo xtask bench games` after one.
#[inline(never)]
fn drop_finished<const SEATS: usize>(
    playing: &mut Vec<Playing<SEATS>>,
    goal: u32,
    endings: &mut [u64],
) {
    let (games, mut kept) = (playing.as_mut_slice(), 0);
    for index in 0..games.len() {
        let game = games[index];
        let rank = rank(&game.spaces, goal);
        endings[rank] += 1;
        // Move the unfinished games to the front without an `if`, for speed: every game is copied
        // there, and a finished one (rank 0) is overwritten by the next.
        games[kept] = game;
        kept += usize::from(rank == 0);
    }
    playing.truncate(kept);
}

/// Encodes who won and when as one number, or returns 0 if nobody has won. A finished player moves
/// one space past the goal for each further roll, so whoever is furthest won. The number is
/// `MAX_PLAYERS` × that distance + `MAX_PLAYERS - seat`, so the earlier seat wins a tie.
fn rank<const SEATS: usize>(spaces: &[u16; SEATS], goal: u32) -> usize {
    let lead = |seat: usize| (usize::from(spaces[seat]) + 1) * MAX_PLAYERS as usize - seat;
    let best = (0..SEATS).fold(0, |best, seat| lead(seat).max(best));
    best.saturating_sub((goal * MAX_PLAYERS) as usize)
}
