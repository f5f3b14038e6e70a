//! Games by table look-up, for tallies.
//!
//! Players do not affect each other, so each can take a whole word's rolls (12, for a six-sided
//! die) before the next moves, several rolls a look-up. Past the goal, a piece steps on by one for
//! each further roll: the piece furthest past it finished first, and the distance says when.

use std::ops::Range;

use super::game::streams;
use super::{MAX_PLAYERS, Setup, Tally};
use crate::Seed;
use crate::draws::{Stream, digits_per_word, take_digit};

/// A larger table would fall out of the processor's nearer caches.
const MOST_ENTRIES: u64 = 150_000;

/// Games that advance together, so that no branch depends on when one of them ends.
const WAVE: u64 = 1024;

pub(super) struct Leaps {
    streams: Vec<Stream>,
    goal: u32,
    rolls_a_word: u32,
    leaps_a_word: u32,
    /// The ways in which one leap's rolls can fall.
    faces: u32,
    /// Where a leap ends, at `space * faces + face`.
    ends: Vec<u16>,
}

impl Leaps {
    pub(super) fn new(setup: &Setup, seed: Seed) -> Self {
        let (goal, die) = (setup.board().goal(), setup.rules().die);
        let rolls_a_word = digits_per_word(die);
        let spaces = goal + rolls_a_word;
        let fits = |&rolls: &u32| {
            rolls_a_word.is_multiple_of(rolls)
                && u64::from(die).pow(rolls) * u64::from(spaces) <= MOST_ENTRIES
        };
        let rolls = (2..=rolls_a_word).rev().find(fits).unwrap_or(1);
        let mut ends: Vec<_> = (0..spaces as u16).collect();
        for _ in 0..rolls {
            let after = |from: u16| {
                (1..=die).map(move |roll| match u32::from(from) {
                    from if from < goal => setup.step(from, roll).rests as u16,
                    _ => from + 1,
                })
            };
            ends = ends.into_iter().flat_map(after).collect();
        }
        Self {
            streams: streams(seed, setup.players()),
            goal,
            rolls_a_word,
            leaps_a_word: rolls_a_word / rolls,
            faces: die.pow(rolls),
            ends,
        }
    }

    /// Plays the games and counts them into `tally`.
    pub(super) fn count(&self, games: Range<u64>, tally: &mut Tally) {
        // For each word, how many games ended with each `Playing::rank`.
        let mut endings: Vec<Vec<u64>> = Vec::new();
        let ranks = 1 + (self.rolls_a_word * MAX_PLAYERS) as usize;
        for first in games.clone().step_by(WAVE as usize) {
            let mut playing: Vec<_> =
                (first..games.end.min(first + WAVE)).map(Playing::new).collect();
            let mut word = 0;
            while !playing.is_empty() {
                if word == endings.len() {
                    endings.push(vec![0; ranks]);
                }
                self.advance(&mut playing, word as u64, &mut endings[word]);
                word += 1;
            }
        }
        for (words, endings) in (1..).zip(endings) {
            for (rank, &times) in (0..).zip(&endings[1..]).filter(|&(_, &times)| times > 0) {
                let (past_goal, seat) = (rank / MAX_PLAYERS, MAX_PLAYERS - 1 - rank % MAX_PLAYERS);
                let rolls = words * u64::from(self.rolls_a_word) - u64::from(past_goal);
                let turns = (rolls - 1) * self.streams.len() as u64 + u64::from(seat) + 1;
                tally.count(seat as usize, turns, times);
            }
        }
    }

    /// Gives every player one word of rolls, and drops the games that end.
    fn advance(&self, playing: &mut Vec<Playing>, word: u64, endings: &mut [u64]) {
        for (seat, stream) in self.streams.iter().enumerate() {
            for game in playing.iter_mut() {
                let mut rolls = stream.word(game.number, word);
                let mut space = u32::from(game.spaces[seat]);
                for _ in 0..self.leaps_a_word {
                    let face = take_digit(&mut rolls, self.faces);
                    space = self.ends[(space * self.faces + face) as usize].into();
                }
                game.spaces[seat] = space as u16;
                let rank = (space + 1) * MAX_PLAYERS - seat as u32;
                game.rank = game.rank.max(rank.saturating_sub(self.goal * MAX_PLAYERS));
            }
        }
        let mut kept = 0;
        for index in 0..playing.len() {
            let game = playing[index];
            endings[game.rank as usize] += 1;
            playing[kept] = game;
            kept += usize::from(game.rank == 0);
        }
        playing.truncate(kept);
    }
}

#[derive(Clone, Copy)]
struct Playing {
    number: u64,
    spaces: [u16; MAX_PLAYERS as usize],
    /// 0 until someone finishes. Then higher for an earlier roll, and for an earlier seat.
    rank: u32,
}

impl Playing {
    fn new(number: u64) -> Self {
        Self { number, spaces: [0; _], rank: 0 }
    }
}
