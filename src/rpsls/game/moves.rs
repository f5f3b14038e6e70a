//! The five moves, and the ways in which people write them.

use std::{fmt, str::FromStr};

use crate::error::{Error, Result, refuse};
use crate::text::quoted;

/// A move, in the order of the assignment's title.
///
/// It can be read from its number, its name in any case, or enough of the name to be sure.
///
/// ```
/// # use parlor::prelude::*;
/// for text in ["4", "SPOCK", " sp "] {
///     assert_eq!(text.parse::<Move>()?, Move::Spock);
/// }
/// # Ok::<(), parlor::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// Number 1.
    Rock,
    /// Number 2.
    Paper,
    /// Number 3.
    Scissors,
    /// Number 4.
    Spock,
    /// Number 5.
    Lizard,
}

impl Move {
    /// The moves from 1 to 5.
    pub const ALL: [Self; 5] = [Self::Rock, Self::Paper, Self::Scissors, Self::Spock, Self::Lizard];

    /// The move that a number from 1 to 5 stands for.
    pub fn from_number(number: u32) -> Result<Self> {
        number.to_string().parse()
    }

    /// The number that stands for the move, from 1 to 5.
    pub const fn number(self) -> u32 {
        self as u32 + 1
    }

    /// The name as it is written in a sentence.
    pub const fn name(self) -> &'static str {
        ["rock", "paper", "scissors", "Spock", "lizard"][self as usize]
    }

    /// The name in lower case, as columns have it.
    pub(crate) fn key(self) -> String {
        self.name().to_lowercase()
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let typed = text.trim().to_lowercase();
        let fits = |choice: &Self| {
            typed == choice.number().to_string() || choice.key().starts_with(&typed)
        };
        let text = quoted(text.trim());
        match Self::ALL.into_iter().filter(fits).collect::<Vec<_>>()[..] {
            [only] => Ok(only),
            [one, other] => refuse!("{text} could be {one} or {other}. Type one more letter."),
            _ => {
                let moves = Self::ALL.map(|choice| format!("{} {choice}", choice.number()));
                refuse!("{text} is not a move. The moves are {}.", moves.join(", "))
            }
        }
    }
}
