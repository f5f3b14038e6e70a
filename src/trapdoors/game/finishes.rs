//! Overshoot and bounce: two other ways to finish, which are no part of the assignment.

use super::rules::{Finish, Step, take_turn};
use super::setup::board::Board;

/// Moves a player by the roll, and then by the catapult or trapdoor there, if any. `finish` says
/// what happens to a roll that would pass the goal.
///
/// ```
/// # use parlor::prelude::*;
/// let step = trapdoors::take_turn(&Board::classic(), Finish::Exact, 0, 4);
/// assert_eq!((step.landed, step.to), (Some(4), 14));
/// ```
#[inline]
pub fn take_turn_with_finish(board: &Board, finish: Finish, from: u32, roll: u32) -> Step {
    let step = take_turn(board, Finish::Exact, from, roll);
    if step.landed.is_some() || finish == Finish::Exact {
        return step;
    }

    // A student's edit to `take_turn` may change how far a roll goes, or forfeit it for another
    // reason. So ask `take_turn` where the roll would land if the board went on past the goal.
    let goal = board.goal();
    let too_far = match take_turn(&board.lengthened(), Finish::Exact, from, roll).landed {
        Some(space) if space > goal => space - goal,
        _ => return step,
    };
    let space = match finish {
        Finish::Bounce => goal.saturating_sub(too_far), // never below 0
        _ => goal,
    };
    Step { landed: Some(space), to: board.destination(space) }
}

/// Moves a player by one roll, and then by any catapult or trapdoor, but never past the goal. A
/// student's `take_turn` may lead past it, which counts here as landing on the goal, since the
/// calculation of probabilities has no spaces beyond it.
#[inline]
pub(crate) fn step_on_board(board: &Board, finish: Finish, from: u32, roll: u32) -> Step {
    let step = take_turn_with_finish(board, finish, from, roll);
    let goal = board.goal();
    Step { landed: step.landed.map(|space| space.min(goal)), to: step.to.min(goal) }
}
