//! The computer as a player, and one game of it against itself.

use std::fmt;

use super::{Move, Outcome, winner};
use crate::Seed;
use crate::draws::{Draws, Purpose, Stream};

pub(super) const MOVES: u32 = Move::ALL.len() as u32;

/// Where each seat's moves come from.
pub(super) fn streams(seed: Seed) -> [Stream; 2] {
    [0, 1].map(|seat| Stream::new(seed, Purpose::Moves, seat))
}

/// The computer's move: each of the five is equally likely.
pub(super) fn random_move(draws: &mut Draws) -> Move {
    Move::ALL[draws.digit(MOVES) as usize]
}

/// Plays the computer against itself until a round has a winner, and returns the rounds.
pub(super) fn self_play(mut player1: Draws, mut player2: Draws) -> Vec<(Move, Move)> {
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
    pub(super) fn play(game: u64, seed: Seed) -> Self {
        let [player1, player2] = streams(seed).map(|stream| stream.game(game));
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

crate::kernel::shows_in_cell!(Game);
