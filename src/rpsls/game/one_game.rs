//! The computer as a player, and one game of it against itself.

use std::fmt;

use super::rules::{Outcome, winner};
use super::{moves::Move, seats::generators};
use crate::console::kernel::shows_in_cell;
use crate::error::{Result, refuse};
use crate::random::{generator::Random, seed::Seed};
use crate::text::count;

/// A game that is still tied after this many rounds is given up.
pub(crate) const MAX_ROUNDS: usize = 10_000;

/// The computer's move: each is equally likely.
pub fn random_move(rng: &mut Random) -> Move {
    rng.pick(&Move::ALL)
}

/// Plays the computer against itself until a round has a winner, and returns the rounds.
pub fn self_play(player1: &mut Random, player2: &mut Random) -> Vec<(Move, Move)> {
    let mut rounds = Vec::new();
    while rounds.len() < MAX_ROUNDS {
        let first = random_move(player1);
        let second = random_move(player2);
        rounds.push((first, second));
        match winner(first, second) {
            Outcome::Tie(_) => continue,
            _ => break,
        }
    }
    rounds
}

/// The rounds of one of a seed's games.
pub(crate) fn rounds_of(game: u64, seed: Seed) -> Result<Vec<(Move, Move)>> {
    let [player1, player2] = &mut generators(game, seed);
    let rounds = self_play(player1, player2);
    if rounds.last().is_none_or(|&(first, second)| winner(first, second).rule().is_none()) {
        refuse!(
            "A game had no winner after {}. Check your edits to `random_move`, `winner` and \
             `self_play`: every game must end in a round that is no tie.",
            count(rounds.len() as u64, "round")
        );
    }
    Ok(rounds)
}

/// One game of the computer against itself. It shows round by round.
#[derive(Clone, PartialEq, Eq)]
pub struct Game {
    heading: String,
    rounds: Vec<(Move, Move)>,
}

impl Game {
    pub(crate) fn play(game: u64, seed: Seed) -> Result<Self> {
        Ok(Self { heading: format!("Game {game} of seed {seed}"), rounds: rounds_of(game, seed)? })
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
            write!(f, "\nRound {round}: {first} against {second}. ")?;
            match winner(first, second) {
                // After an edit, two different moves may have no rule between them.
                Outcome::Tie(_) if first != second => f.write_str("A tie."),
                outcome => write!(f, "{outcome}."),
            }
        })
    }
}

shows_in_cell!(Game);
