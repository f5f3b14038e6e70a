//! The settings of a board besides its jumps: the goal, the start, and what a chain of jumps does.

use super::board::{Board, Chains, Jump, USUAL_GOAL};
use crate::console::output::remark;
use crate::error::{Result, refuse};

const OTHER_GOAL: &str = "For another, such as 100, add the row \"goal,100\", or give --goal 100 \
                          or `Board::options().goal(100)`.";

/// Settings for a board of your own. A file may state them too, but must then agree.
///
/// ```
/// # use parlor::prelude::*;
/// let options = Board::options().goal(10).start(1).chains(trapdoors::Chains::Follow);
/// assert_eq!(options.parse("ladders = {2: 5, 5: 9}")?, options.build(&[(2, 5), (5, 9)])?);
/// # Ok::<(), parlor::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct BoardOptions {
    pub(crate) goal: Option<u32>,
    pub(crate) start: Option<u32>,
    pub(crate) chains: Option<Chains>,
}

impl Board {
    /// Begins a board that has another start or chains of jumps, or is read from several files.
    pub fn options() -> BoardOptions {
        BoardOptions::default()
    }
}

impl BoardOptions {
    /// Sets the winning space. If none is set, 99 is assumed, and a printed note says so.
    pub const fn goal(self, goal: u32) -> Self {
        Self { goal: Some(goal), ..self }
    }

    /// Sets the space where the players begin, which is otherwise 0.
    pub const fn start(self, start: u32) -> Self {
        Self { start: Some(start), ..self }
    }

    /// Sets what happens when one jump leads onto another. Without this, such a board is refused.
    pub const fn chains(self, chains: Chains) -> Self {
        Self { chains: Some(chains), ..self }
    }

    /// The board with these `(from, to)` jumps.
    pub fn build(self, jumps: &[(u32, u32)]) -> Result<Board> {
        let jumps: Vec<_> = jumps.iter().map(|&(from, to)| (Jump { from, to }, None)).collect();
        self.assemble(&jumps, "a board of your own".into())
    }

    pub(crate) fn assemble(
        self,
        jumps: &[(Jump, Option<String>)],
        mut name: String,
    ) -> Result<Board> {
        let goal = self.goal.unwrap_or(USUAL_GOAL);
        let assumed = format!("No goal is stated, so {goal} is assumed. {OTHER_GOAL}");
        if self.goal.is_none() {
            name += &format!(", goal {goal} assumed");
        }
        let needs_more = |(jump, _): &(Jump, _)| jump.from >= goal || jump.to > goal;
        let board = match Board::build(goal, jumps, self.chains, name) {
            Err(why) if self.goal.is_none() && jumps.iter().any(needs_more) => {
                refuse!("{why} {assumed}")
            }
            board => board?.with_start(self.start.unwrap_or(0))?,
        };
        if self.goal.is_none() {
            remark(&assumed);
        }
        Ok(board)
    }
}
