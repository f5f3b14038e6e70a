//! What one roll does. Play, the look-up tables and the solver all call `take_turn`.

use std::{fmt, str::FromStr};

use super::setup::board::Board;
use crate::error::{Error, Result, refuse};
use crate::random::generator::Random;
use crate::text::quoted;

/// The most players in a game.
pub(crate) const MAX_PLAYERS: u32 = 8;
/// The most sides that a die may have.
pub(crate) const MAX_DIE: u32 = 100;

/// Rolls a fair die.
#[inline]
pub fn roll_die(sides: u32, rng: &mut Random) -> u32 {
    1 + rng.below(sides)
}

/// Moves a player by the roll, and then by the catapult or trapdoor there, if any.
///
/// You can ignore `finish`: here it is always `Finish::Exact`. finishes.rs adds the other two.
#[inline]
#[allow(unused_variables)]
pub fn take_turn(board: &Board, finish: Finish, from: u32, roll: u32) -> Step {
    let space = from + roll;
    if space > board.goal() {
        return Step { landed: None, to: from }; // the roll is lost
    }
    let to = board.destination(space); // up a catapult, down a trapdoor, or no further
    Step { landed: Some(space), to }
}

/// Where one roll takes a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The space that the roll led to, or `None` if the roll was lost.
    pub landed: Option<u32>,
    /// The space where the turn ended, after any jump.
    pub to: u32,
}

/// What happens to a roll that would pass the goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Finish {
    /// The roll is lost, and the player stays.
    #[default]
    Exact,
    /// The player lands on the goal, and wins.
    Overshoot,
    /// The player walks back by the excess, to 0 at most, and takes any jump there.
    Bounce,
}

impl Finish {
    /// Every finish rule.
    pub const ALL: &[Self] = &[Self::Exact, Self::Overshoot, Self::Bounce];
}

impl fmt::Display for Finish {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Exact => "exact",
            Self::Overshoot => "overshoot",
            Self::Bounce => "bounce",
        })
    }
}

impl FromStr for Finish {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        for &finish in Self::ALL {
            if finish.to_string() == text.trim().to_lowercase() {
                return Ok(finish);
            }
        }
        refuse!("The finish must be exact, overshoot or bounce, not {}.", quoted(text))
    }
}

/// How a board is played. A [`Setup`](super::setup::checked::Setup) checks the values.
///
/// ```
/// # use parlor::prelude::*;
/// let rules = Rules::new().players(4).die(8).finish(Finish::Bounce);
/// assert_eq!(rules.to_string(), "4 players, 8-sided die, bounce finish");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub(crate) players: u32,
    pub(crate) die: u32,
    pub(crate) finish: Finish,
}

impl Rules {
    /// The assignment's rules: two players, a six-sided die and an exact finish.
    pub const fn new() -> Self {
        Self { players: 2, die: 6, finish: Finish::Exact }
    }

    /// With this many players, from 1 to 8.
    #[must_use]
    pub const fn players(self, players: u32) -> Self {
        Self { players, ..self }
    }

    /// With a die of this many sides, from 1 to 100.
    #[must_use]
    pub const fn die(self, die: u32) -> Self {
        Self { die, ..self }
    }

    /// With this rule for a roll past the goal.
    #[must_use]
    pub const fn finish(self, finish: Finish) -> Self {
        Self { finish, ..self }
    }

    pub(crate) fn check(self) -> Result<()> {
        let Self { players, die, .. } = self;
        if !(1..=MAX_PLAYERS).contains(&players) {
            refuse!("The number of players must be from 1 to {MAX_PLAYERS}, not {players}.");
        }
        if !(1..=MAX_DIE).contains(&die) {
            refuse!("A die must have from 1 to {MAX_DIE} sides, not {die}.");
        }
        Ok(())
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let players = crate::text::count(self.players, "player");
        write!(f, "{players}, {}-sided die, {} finish", self.die, self.finish)
    }
}
