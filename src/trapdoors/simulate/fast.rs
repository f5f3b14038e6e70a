//! Games by table look-up, for tallies.
//!
//! Players do not affect each other, so each can take a whole word's rolls (12, for a six-sided
//! die) before the next moves, several rolls a look-up. Past the goal, a piece steps on by one for
//! each further roll: the piece furthest past it finished first, and the distance says when.

use std::array;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::tally::Tally;
use crate::arrays::each;
use crate::error::Result;
use crate::random::seed::Seed;
use crate::random::stream::{Purpose, Stream, digits_per_word, take_digit};
use crate::simulation::run::PLAIN_GAMES;
use crate::trapdoors::game::{one_game::play_seeded, rules::MAX_PLAYERS, setup::checked::Setup};

/// A larger table would fall out of the processor's nearer caches.
const MOST_ENTRIES: u64 = 150_000;

/// Games that advance together, so that no branch depends on when one of them ends.
const WAVE: u64 = 1024;

/// Whether the games stray from what the tables and the solver assume: a fair die, rolled in turn.
pub(crate) fn play_is_edited(setup: &Setup) -> bool {
    static LATEST: Mutex<Option<(Setup, bool)>> = Mutex::new(None);
    let mut latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner);
    latest.take_if(|(known, _)| known != setup);
    let games = PLAIN_GAMES.min((1e7 / setup.slowest_mean()) as u64);
    let check = || (setup.clone(), !matches!(Tables::checked(setup, games), Ok(Some(_))));
    latest.get_or_insert_with(check).1
}

pub(crate) struct Tables {
    players: u32,
    start: u16,
    goal: u32,
    rolls_a_word: u32,
    look_ups_a_word: u32,
    /// The ways in which one look-up's rolls can fall.
    faces: u32,
    /// Where a look-up ends, at `space * faces + face`.
    ends: Vec<u16>,
}

impl Tables {
    /// The tables, if they give the same results as the plain functions in this many games. They
    /// are filled in from `take_turn`, but know nothing of an edit to the die or the order of play.
    pub(crate) fn checked(setup: &Setup, games: u64) -> Result<Option<Self>> {
        let (tables, seed) = (Self::new(setup), Seed::new(0));
        let [mut plain, mut fast] = [(); 2].map(|()| Tally::empty(None, setup.players()));
        for game in 1..=games {
            let mut turns = 0;
            let winner = play_seeded(setup, game, seed, |_| turns += 1)?;
            plain.count(winner as usize - 1, turns, 1);
        }
        tables.count(1..games + 1, seed, &mut fast);
        Ok((fast == plain).then_some(tables))
    }

    fn new(setup: &Setup) -> Self {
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
                    from if from < goal => setup.step(from, roll).to as u16,
                    _ => from + 1,
                })
            };
            ends = ends.into_iter().flat_map(after).collect();
        }
        Self {
            players: setup.players(),
            start: setup.board().start() as u16,
            goal,
            rolls_a_word,
            look_ups_a_word: rolls_a_word / rolls,
            faces: die.pow(rolls),
            ends,
        }
    }

    /// Plays the games and counts them into `tally`.
    pub(crate) fn count(&self, games: Range<u64>, seed: Seed, tally: &mut Tally) {
        // A copy of the loops for each number of players keeps all their pieces in registers.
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
                let (past_goal, seat) = (rank / MAX_PLAYERS, MAX_PLAYERS - 1 - rank % MAX_PLAYERS);
                let rolls = words * u64::from(self.rolls_a_word) - u64::from(past_goal);
                let turns = (rolls - 1) * u64::from(self.players) + u64::from(seat) + 1;
                tally.count(seat as usize, turns, times);
            }
        }
    }

    /// For each word of rolls, how many games had each [`rank`] after it.
    fn play<const SEATS: usize>(&self, games: Range<u64>, seed: Seed) -> Vec<Vec<u64>> {
        let streams: [_; SEATS] =
            array::from_fn(|seat| Stream::new(seed, Purpose::Rolls, seat as u64));
        let (mut endings, mut words) = (Vec::new(), Vec::new());
        for first in games.clone().step_by(WAVE as usize) {
            let start = |number| Playing { number, spaces: [self.start; SEATS] };
            let mut playing: Vec<_> = (first..games.end.min(first + WAVE)).map(start).collect();
            let mut word = 0;
            while !playing.is_empty() {
                if word == endings.len() {
                    endings.push(vec![0; 1 + (self.rolls_a_word * MAX_PLAYERS) as usize]);
                }
                // Three short loops let the processor overlap more games than one long one does.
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

    /// Moves every player by a word of rolls.
    #[inline]
    fn advance<const SEATS: usize>(&self, game: &mut Playing<SEATS>, mut words: [u64; SEATS]) {
        let mut spaces: [_; SEATS] = each(|seat| usize::from(game.spaces[seat]));
        for _ in 0..self.look_ups_a_word {
            for seat in 0..SEATS {
                let face = take_digit(&mut words[seat], self.faces) as usize;
                spaces[seat] = self.ends[spaces[seat] * self.faces as usize + face].into();
            }
        }
        // In place: a new array from `each` slows the tally by about 6%.
        (0..SEATS).for_each(|seat| game.spaces[seat] = spaces[seat] as u16);
    }
}

#[derive(Clone, Copy)]
struct Playing<const SEATS: usize> {
    number: u64,
    spaces: [u16; SEATS],
}

/// Small changes here move the T&C tally by a fifth, so run `cargo xtask bench games` after one.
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
        games[kept] = game;
        kept += usize::from(rank == 0);
    }
    playing.truncate(kept);
}

/// 0 until someone finishes. Then higher for an earlier roll, and for an earlier seat.
fn rank<const SEATS: usize>(spaces: &[u16; SEATS], goal: u32) -> usize {
    let lead = |seat: usize| (usize::from(spaces[seat]) + 1) * MAX_PLAYERS as usize - seat;
    let best = (0..SEATS).fold(0, |best, seat| lead(seat).max(best));
    best.saturating_sub((goal * MAX_PLAYERS) as usize)
}
