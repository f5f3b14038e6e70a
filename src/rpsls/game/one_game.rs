//! The computer as a player, and one game of it against itself.

use std::fmt;

use super::moves::{MOVE_COUNT, Move};
use super::rules::{Outcome, winner};
use crate::console::kernel::shows_in_cell;
use crate::error::{Result, refuse};
use crate::random::{generator::Random, openings::generator_of, seed::Seed};
use crate::text::count;

/// A game that is still tied after this many rounds is given up.
pub(crate) const MAX_ROUNDS: usize = 10_000;

/// Returns the computer's move. Each is equally likely.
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

/// Plays game number `game` of the simulation with this seed, and returns its rounds.
pub(crate) fn rounds_of(game: u64, seed: Seed) -> Result<Vec<(Move, Move)>> {
    let mut player1 = generator_of::<MOVE_COUNT>(1, game, seed);
    let mut player2 = generator_of::<MOVE_COUNT>(2, game, seed);
    let rounds = self_play(&mut player1, &mut player2);
    if winner_of(&rounds) == 0 {
        refuse!(
            "A game had no winner after {}. Check your edits to `random_move`, `winner` and \
             `self_play`: every game must end in a round that is no tie.",
            count(rounds.len() as u64, "round")
        );
    }
    Ok(rounds)
}

/// Returns the player who won the last round, 1 or 2, or 0 if nobody did.
fn winner_of(rounds: &[(Move, Move)]) -> u32 {
    match rounds.last() {
        Some(&(first, second)) => winner(first, second).code(),
        None => 0,
    }
}

/// One game of the computer against itself. It is displayed round by round.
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
        winner_of(&self.rounds)
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.heading)?;
        for (index, &(first, second)) in self.rounds.iter().enumerate() {
            write!(f, "\nRound {}: {first} against {second}. ", index + 1)?;
            match winner(first, second) {
                // If a student edits the rules, two different moves can tie, and the usual text,
                // "both chose rock", would be false.
                Outcome::Tie(_) if first != second => f.write_str("A tie.")?,
                outcome => write!(f, "{outcome}.")?,
            }
        }
        Ok(())
    }
}

shows_in_cell!(Game);
