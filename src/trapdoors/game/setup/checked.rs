//! A board and rules that are known to make a game that ends.

use std::fmt;

use super::board::Board;
use super::markov::{MarkovChain, mean_turns_at_most};
use crate::console::kernel::shows_in_cell;
use crate::error::{Result, refuse};
use crate::random::stream::{Purpose, Stream, check_game_number};
use crate::random::{generator::Random, seed::Seed};
use crate::text::{commas, decimal};
use crate::trapdoors::game::finishes::step_on_board;
use crate::trapdoors::game::layout::{Layout, set_up};
use crate::trapdoors::game::rules::{Finish, Rules, Step};

/// The most turns that a lone player may need on average, from any space that can be reached.
pub(crate) const MAX_MEAN_TURNS: u32 = 100_000;

/// Limits the search for a random board that can be finished: `SPACES_TO_TRY / goal` boards are
/// tried before giving up. A larger board takes longer to check, so it gets fewer tries.
const SPACES_TO_TRY: u32 = 40_000;

/// A board and its rules, checked on creation so that every player can always reach the goal.
///
/// ```
/// # use parlor::prelude::*;
/// let board = Board::new(9, &[(4, 1), (5, 1)])?;
/// assert!(Setup::new(&board, Rules::new()).is_ok());
/// assert!(Setup::new(&board, Rules::new().die(2)).is_err()); // nobody gets past 4 and 5
/// # Ok::<(), parlor::Error>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct Setup {
    board: Board,
    rules: Rules,
    /// The mean number of turns that a lone player needs to finish from the worst space, or an
    /// upper bound on that number.
    slowest_mean: f64,
}

impl Setup {
    /// Checks that the board can be finished under these rules.
    pub fn new(board: &Board, rules: Rules) -> Result<Self> {
        rules.check()?;
        let chain = MarkovChain::new(board, rules);
        if let Some(space) = chain.highest_dead_end() {
            // Some space seems to have no way to the goal. But if working out every roll's result
            // again gives other results, a student made `take_turn` random, so accept the board.
            if chain != MarkovChain::new(board, rules) {
                return Ok(Self { board: board.clone(), rules, slowest_mean: board.goal().into() });
            }
            let blocker = board.describe_jump_on(space + 1);
            refuse!(
                "A player can get to space {space}, and from there can never reach the goal, {}, \
                 if each roll is one fair {}-sided die{}.",
                board.goal(),
                rules.die,
                blocker
                    .map(|jump| format!(": the way on is blocked, starting with {jump}"))
                    .unwrap_or_default()
            );
        }
        let means = chain.mean_turns_alone();
        let slowest_mean = means.iter().map(|&(_, mean)| mean).fold(0.0, f64::max);
        // A mean number of turns so large that it overflowed can be NaN, which counts as too slow.
        let too_slow = |mean: f64| mean.is_nan() || mean > f64::from(MAX_MEAN_TURNS);
        if let Some(&(space, mean)) = means.iter().find(|&&(_, mean)| too_slow(mean)) {
            refuse!(
                "This board takes too long to finish: from space {space}, the expected length for \
                 one player is {} turns. The limit is {}.",
                match mean {
                    ..1e15 => commas(mean.round() as u64),
                    ..f64::INFINITY => decimal(mean, 0),
                    _ => "over 1e300".into(),
                },
                commas(MAX_MEAN_TURNS)
            );
        }
        Ok(Self { board: board.clone(), rules, slowest_mean })
    }

    /// Draws the random board for this seed. A board that cannot be finished is drawn again.
    pub fn random(layout: Layout, rules: Rules, seed: Seed) -> Result<Self> {
        Self::draw(layout, rules, 0, seed, |board| Self::new(&board, rules))
    }

    /// Returns the board of game number `game` in a simulation that has [a new board for each
    /// game](crate::trapdoors::Simulation::on_fresh_boards).
    pub fn fresh(layout: Layout, rules: Rules, game: u64, seed: Seed) -> Result<Self> {
        check_game_number(game)?;
        Self::draw(layout, rules, game, seed, |board| Self::new(&board, rules))
    }

    /// Draws the random board for one game of a simulation. To save time, the board's mean game
    /// length is not computed exactly if a quick upper bound shows that it is within the limit.
    pub(crate) fn for_one_game(
        layout: Layout,
        rules: Rules,
        game: u64,
        seed: Seed,
    ) -> Result<Self> {
        let check = |board| match mean_turns_at_most(&board, rules, MAX_MEAN_TURNS.into()) {
            Some(slowest_mean) => Ok(Self { board, rules, slowest_mean }),
            None => Self::new(&board, rules),
        };
        Self::draw(layout, rules, game, seed, check)
    }

    fn draw(
        layout: Layout,
        rules: Rules,
        number: u64,
        seed: Seed,
        check: impl Fn(Board) -> Result<Self>,
    ) -> Result<Self> {
        layout.check()?;
        rules.check()?;
        let name = match number {
            0 => format!("the board of seed {seed}"),
            _ => format!("fresh board {number} of seed {seed}"),
        };
        let mut rng = Random::new(Stream::new(seed, Purpose::Board, 0), number).one_word_each();
        let attempts = SPACES_TO_TRY / layout.goal;
        for _ in 0..attempts {
            let jumps = Vec::from_iter(set_up(layout, &mut rng).into_iter().map(|it| (it, None)));
            match check(Board::build(layout.goal, &jumps, None, name.clone())?) {
                Ok(setup) if layout.start > 0 => {
                    return check(setup.board.with_start(layout.start)?);
                }
                Ok(setup) => return Ok(setup),
                Err(_) => continue,
            }
        }
        // No random board could be finished. If even a board without jumps cannot be, the cause is
        // an edit to `take_turn` and not too many jumps, so that error is returned instead.
        Self::new(&Board::new(layout.goal, &[])?, rules)?;
        refuse!(
            "{} are too crowded for a {}-sided die: none of {} random boards could be finished \
             within {} turns on average. Use fewer trapdoors or a larger die.",
            layout.describe(),
            rules.die,
            commas(attempts),
            commas(MAX_MEAN_TURNS)
        )
    }

    /// The board.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The rules.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The number of players.
    #[inline]
    pub fn players(&self) -> u32 {
        self.rules.players
    }

    /// The number of sides of the die.
    #[inline]
    pub fn die(&self) -> u32 {
        self.rules.die
    }

    /// The rule for a roll past the goal.
    #[inline]
    pub fn finish(&self) -> Finish {
        self.rules.finish
    }

    pub(crate) fn slowest_mean(&self) -> f64 {
        self.slowest_mean
    }

    #[inline]
    pub(crate) fn step(&self, from: u32, roll: u32) -> Step {
        step_on_board(&self.board, self.rules.finish, from, roll)
    }
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}; {}", self.board, self.rules)
    }
}

shows_in_cell!(Setup);
