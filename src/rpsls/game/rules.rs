//! Who beats whom.

use std::fmt;

use super::moves::Move::{self, *};
use crate::console::kernel::shows_in_cell;
use crate::error::Result;

/// Who beats whom: one rule for each pair of different moves.
pub(crate) const RULES: [Rule; 10] = [
    rule(Scissors, "cuts", Paper),
    rule(Paper, "covers", Rock),
    rule(Rock, "crushes", Lizard),
    rule(Lizard, "poisons", Spock),
    rule(Spock, "smashes", Scissors),
    rule(Scissors, "decapitates", Lizard),
    rule(Lizard, "eats", Paper),
    rule(Paper, "disproves", Spock),
    rule(Spock, "vaporizes", Rock),
    rule(Rock, "crushes", Scissors),
];

/// Finds the winner of a round, and the rule that decides it.
///
/// ```
/// # use parlor::prelude::*;
/// let outcome = rpsls::winner(Move::Rock, Move::Paper);
/// assert_eq!(outcome.to_string(), "Player 2 wins: paper covers rock");
/// ```
pub fn winner(first: Move, second: Move) -> Outcome {
    for rule in RULES {
        if rule.winner == first && rule.loser == second {
            return Outcome::FirstWins(rule);
        }
        if rule.winner == second && rule.loser == first {
            return Outcome::SecondWins(rule);
        }
    }
    Outcome::Tie(first)
}

/// Takes two moves by name, in any case. Returns 1 if the first wins, 2 if the second, 0 for a tie.
///
/// ```
/// assert_eq!(parlor::rpsls::winner_code("LIZARD", "Spock")?, 1);
/// # Ok::<(), parlor::Error>(())
/// ```
pub fn winner_code(first: &str, second: &str) -> Result<u32> {
    Ok(winner(first.parse()?, second.parse()?).code())
}

/// One move beating another, such as "paper covers rock".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rule {
    /// The move that wins.
    pub winner: Move,
    /// What the winning move does to the losing one, such as "covers".
    pub verb: &'static str,
    /// The move that loses.
    pub loser: Move,
}

const fn rule(winner: Move, verb: &'static str, loser: Move) -> Rule {
    Rule { winner, verb, loser }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.winner, self.verb, self.loser)
    }
}

/// How a round ends.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// Both players chose this move.
    Tie(Move),
    /// Player 1 wins by this rule.
    FirstWins(Rule),
    /// Player 2 wins by this rule.
    SecondWins(Rule),
}

impl Outcome {
    /// 1 or 2 for the player who wins, 0 for a tie.
    pub const fn code(self) -> u32 {
        match self {
            Self::Tie(_) => 0,
            Self::FirstWins(_) => 1,
            Self::SecondWins(_) => 2,
        }
    }

    /// The rule that decides the round, unless it is a tie.
    pub const fn rule(self) -> Option<Rule> {
        match self {
            Self::Tie(_) => None,
            Self::FirstWins(rule) | Self::SecondWins(rule) => Some(rule),
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tie(both) => write!(f, "Tie: both chose {both}"),
            Self::FirstWins(rule) | Self::SecondWins(rule) => {
                write!(f, "Player {} wins: {rule}", self.code())
            }
        }
    }
}

shows_in_cell!(Outcome);
