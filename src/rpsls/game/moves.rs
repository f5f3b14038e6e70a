//! The moves, and the ways in which people write them.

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

/// How many moves there are.
pub(crate) const MOVE_COUNT: u32 = Move::ALL.len() as u32;

impl Move {
    /// Every move, in the order of the `enum`. The rest of the crate counts the moves from here.
    pub const ALL: [Self; 5] = [Self::Rock, Self::Paper, Self::Scissors, Self::Spock, Self::Lizard];

    /// The move that a number stands for: 1 is rock.
    pub fn from_number(number: u32) -> Result<Self> {
        for choice in Self::ALL {
            if choice.number() == number {
                return Ok(choice);
            }
        }
        refuse!("{number} is not a move. The moves are {}.", Self::menu())
    }

    /// The number that stands for the move, counted from 1.
    pub const fn number(self) -> u32 {
        self as u32 + 1
    }

    /// The name as it is written in a sentence.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Rock => "rock",
            Self::Paper => "paper",
            Self::Scissors => "scissors",
            Self::Spock => "Spock",
            Self::Lizard => "lizard",
        }
    }

    /// The move's name in lower case, as used for `DataFrame` columns.
    pub(crate) fn key(self) -> String {
        self.name().to_lowercase()
    }

    /// Lists the moves with their numbers: "1 rock, 2 paper" and so on.
    pub(crate) fn menu() -> String {
        let mut entries = Vec::new();
        for choice in Self::ALL {
            entries.push(format!("{} {choice}", choice.number()));
        }
        entries.join(", ")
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
        let mut candidates = Vec::new();
        for choice in Self::ALL {
            if typed == choice.key() || typed == choice.number().to_string() {
                return Ok(choice);
            }
            if !typed.is_empty() && choice.key().starts_with(&typed) {
                candidates.push(choice);
            }
        }
        if candidates.len() == 1 {
            return Ok(candidates[0]);
        }

        let shown = quoted(text.trim());
        if candidates.is_empty() {
            refuse!("{shown} is not a move. The moves are {}.", Self::menu());
        }
        let mut names = Vec::new();
        for choice in candidates {
            names.push(choice.name());
        }
        refuse!("{shown} could be {}. Type one more letter.", names.join(" or "))
    }
}
