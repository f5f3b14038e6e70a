//! Random boards. Every jump's space is chosen before any destination, and destinations come only
//! from the spaces left over. So no jump leads onto another, and each has somewhere to lead.

use super::setup::board::{Jump, USUAL_GOAL, check_goal};
use crate::error::{Result, refuse};
use crate::random::generator::Random;
use crate::text::count;

/// Sets up a board: returns its trapdoors and catapults, drawn at random.
pub fn set_up(layout: Layout, rng: &mut Random) -> Vec<Jump> {
    let mut free: Vec<u32> = (1..layout.goal).collect();
    let trapdoor_spaces = take_spaces(&mut free, layout.trapdoors, rng);
    let mut jumps = place_catapults(&mut free, layout.catapults, rng);

    free.insert(0, 0); // no jump lies on space 0, but a trapdoor may drop there
    free.sort();
    for from in trapdoor_spaces {
        let to = rng.pick(spaces_below(from, &free));
        jumps.push(Jump { from, to });
    }
    jumps
}

/// Places catapults on spaces that it takes out of `free`. Each throws to a higher free space.
pub fn place_catapults(free: &mut Vec<u32>, count: u32, rng: &mut Random) -> Vec<Jump> {
    let mut catapults = Vec::new();
    if count == 0 {
        return catapults;
    }

    // The highest free space gets no catapult, so that every catapult has somewhere to throw.
    free.sort();
    let highest = free.remove(free.len() - 1);
    let catapult_spaces = take_spaces(free, count, rng);
    free.push(highest);

    for from in catapult_spaces {
        let to = rng.pick(spaces_above(from, free));
        catapults.push(Jump { from, to });
    }
    catapults
}

/// Takes `count` spaces out of `free`, at random. The rest keep their order.
fn take_spaces(free: &mut Vec<u32>, count: u32, rng: &mut Random) -> Vec<u32> {
    let mut taken = Vec::with_capacity(count as usize);
    for _ in 0..count {
        let index = rng.below(free.len() as u32);
        let space = free.remove(index as usize);
        taken.push(space);
    }
    taken
}

/// The spaces of a sorted list that lie below `space`.
fn spaces_below(space: u32, sorted: &[u32]) -> &[u32] {
    let end = sorted.partition_point(|&other| other < space);
    &sorted[..end]
}

/// The spaces of a sorted list that lie above `space`.
fn spaces_above(space: u32, sorted: &[u32]) -> &[u32] {
    let start = sorted.partition_point(|&other| other <= space);
    &sorted[start..]
}

/// The size of a random board, and how many jumps it gets.
///
/// ```
/// # use parlor::prelude::*;
/// let layout = Layout::new().goal(49).trapdoors(3).catapults(5);
/// let setup = Setup::random(layout, Rules::new(), Seed::new(2026))?;
/// assert_eq!(setup.board().jumps().len(), 8);
/// # Ok::<(), parlor::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub(crate) goal: u32,
    pub(crate) start: u32,
    pub(crate) trapdoors: u32,
    pub(crate) catapults: u32,
}

impl Layout {
    /// The assignment's board: spaces 0 to 99, with 10 trapdoors and 10 catapults.
    pub const fn new() -> Self {
        Self { goal: USUAL_GOAL, start: 0, trapdoors: 10, catapults: 10 }
    }

    /// With spaces from 0 to `goal`, which is 2,000 at most.
    #[must_use]
    pub const fn goal(self, goal: u32) -> Self {
        Self { goal, ..self }
    }

    /// Sets the space where the players begin. That does not change where the jumps are placed.
    #[must_use]
    pub const fn start(self, start: u32) -> Self {
        Self { start, ..self }
    }

    /// With this many trapdoors.
    #[must_use]
    pub const fn trapdoors(self, trapdoors: u32) -> Self {
        Self { trapdoors, ..self }
    }

    /// With this many catapults.
    #[must_use]
    pub const fn catapults(self, catapults: u32) -> Self {
        Self { catapults, ..self }
    }

    pub(crate) fn check(self) -> Result<()> {
        check_goal(self.goal)?;
        let mut room = self.goal - 1;
        if self.catapults > 0 && room > 0 {
            room -= 1; // one space must stay free for the catapults to throw to
        }
        if self.trapdoors.saturating_add(self.catapults) > room {
            refuse!(
                "{} do not fit: there is room for {} in all.",
                self.describe(),
                count(room, "jump")
            );
        }
        Ok(())
    }

    pub(crate) fn describe(self) -> String {
        let trapdoors = count(self.trapdoors, "trapdoor");
        let catapults = count(self.catapults, "catapult");
        format!("{trapdoors} and {catapults} on spaces 0 to {}", self.goal)
    }
}

impl Default for Layout {
    fn default() -> Self {
        Self::new()
    }
}
