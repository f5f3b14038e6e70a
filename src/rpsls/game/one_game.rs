//! The computer as a player, and one game of it against itself.

use std::fmt;

use super::{
    moves::Move,
    rules::{Outcome, winner},
};
use crate::console::kernel::shows_in_cell;
use crate::random::{
    seed::Seed,
    stream::{Purpose, Random, Stream, take_digit},
};

pub(crate) const MOVES: u32 = Move::ALL.len() as u32;

pub(crate) const OPENING_ROUNDS: u32 = 3;
/// The ways in which one player can open.
pub(crate) const SEQUENCES: u32 = MOVES.pow(OPENING_ROUNDS);
/// Few games outlast their opening, so one word holds the openings of several.
pub(crate) const GAMES_A_WORD: u64 = 4;

/// Where one seat's moves come from.
#[derive(Clone, Copy)]
pub(crate) struct Seat {
    pub(crate) openings: Stream,
    pub(crate) later: Stream,
}

pub(crate) fn seats(seed: Seed) -> [Seat; 2] {
    [0, 1].map(|seat| Seat {
        openings: Stream::new(seed, Purpose::OpeningMoves, seat),
        later: Stream::new(seed, Purpose::LaterMoves, seat),
    })
}

impl Seat {
    /// The seat's moves in one game.
    pub(crate) fn game(self, game: u64) -> Random {
        let mut word = self.openings.word(game / GAMES_A_WORD, 0);
        for _earlier_game in 0..game % GAMES_A_WORD {
            take_digit(&mut word, SEQUENCES);
        }
        self.later.game(game).starting_with(word, OPENING_ROUNDS)
    }
}

/// The computer's move: each of the five is equally likely.
pub(crate) fn random_move(rng: &mut Random) -> Move {
    Move::ALL[rng.digit(MOVES) as usize]
}

/// Plays the computer against itself until a round has a winner, and returns the rounds.
pub(crate) fn self_play(mut player1: Random, mut player2: Random) -> Vec<(Move, Move)> {
    let mut rounds = Vec::new();
    loop {
        let first = random_move(&mut player1);
        let second = random_move(&mut player2);
        rounds.push((first, second));
        match winner(first, second) {
            Outcome::Tie(_) => continue,
            _ => return rounds,
        }
    }
}

/// One game of the computer against itself. It shows round by round.
#[derive(Clone, PartialEq, Eq)]
pub struct Game {
    heading: String,
    rounds: Vec<(Move, Move)>,
}

impl Game {
    pub(crate) fn play(game: u64, seed: Seed) -> Self {
        let [player1, player2] = seats(seed).map(|seat| seat.game(game));
        Self { heading: format!("Game {game} of seed {seed}"), rounds: self_play(player1, player2) }
    }

    /// The moves of Player 1 and Player 2 in each round. All but the last round are ties.
    pub fn rounds(&self) -> &[(Move, Move)] {
        &self.rounds
    }

    /// The player who won: 1 or 2.
    pub fn winner(&self) -> u32 {
        self.rounds.last().map_or(0, |&(first, second)| winner(first, second).code())
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.heading)?;
        (1..).zip(&self.rounds).try_for_each(|(round, &(first, second))| {
            write!(f, "\nRound {round}: {first} against {second}. {}.", winner(first, second))
        })
    }
}

shows_in_cell!(Game);
