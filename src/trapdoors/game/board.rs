//! A board that obeys the rules.

use std::fmt;

use crate::console::kernel::shows_in_cell;
use crate::error::{Result, refuse};
use crate::text::{commas, count};

/// The highest goal that a board may have.
pub const MAX_GOAL: u32 = 2000;
pub(crate) const USUAL_GOAL: u32 = 99;

/// A trapdoor or a catapult.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Jump {
    /// The space that it lies on.
    pub from: u32,
    /// The space that it leads to.
    pub to: u32,
}

impl Jump {
    /// Whether it leads up. A trapdoor leads down.
    pub const fn is_catapult(self) -> bool {
        self.to > self.from
    }

    pub(crate) const fn kind(self) -> &'static str {
        if self.is_catapult() { "catapult" } else { "trapdoor" }
    }
}

/// Spaces from 0 to a goal, with trapdoors and catapults.
///
/// No space holds two jumps, and no jump leads onto another.
///
/// ```
/// # use parlor::prelude::*;
/// let board = Board::new(20, &[(3, 11), (17, 4)])?;
/// assert_eq!(board.to_csv(), "from,to\ngoal,20\n3,11\n17,4\n");
/// assert!(Board::new(20, &[(3, 17), (17, 4)]).is_err());
/// # Ok::<(), parlor::Error>(())
/// ```
#[derive(Clone)]
pub struct Board {
    /// For each space, where a player who lands there comes to rest.
    leads_to: Vec<u32>,
    /// Completes "on …" in headings.
    name: String,
    /// For each space, the line of the file that put a jump there.
    lines: Vec<Option<usize>>,
}

pub(crate) fn check_goal(goal: u32) -> Result<()> {
    if !(1..=MAX_GOAL).contains(&goal) {
        refuse!("The goal must be from 1 to {}, not {}.", commas(MAX_GOAL), commas(goal));
    }
    Ok(())
}

impl Board {
    /// A board with these `(from, to)` jumps.
    pub fn new(goal: u32, jumps: &[(u32, u32)]) -> Result<Self> {
        let jumps = jumps.iter().map(|&(from, to)| (Jump { from, to }, None));
        Self::build(goal, jumps, "a board of your own".into())
    }

    /// The space that wins.
    pub fn goal(&self) -> u32 {
        self.leads_to.len() as u32 - 1
    }

    /// The trapdoors and catapults, in the order of their spaces.
    pub fn jumps(&self) -> Vec<Jump> {
        let all = (0..).zip(&self.leads_to).map(|(from, &to)| Jump { from, to });
        all.filter(|jump| jump.from != jump.to).collect()
    }

    /// Each jump may come with the line of a file, for messages.
    pub(crate) fn build(
        goal: u32,
        jumps: impl IntoIterator<Item = (Jump, Option<usize>)>,
        name: String,
    ) -> Result<Self> {
        check_goal(goal)?;
        let mut board =
            Self { leads_to: (0..=goal).collect(), name, lines: vec![None; goal as usize + 1] };
        for (jump, line) in jumps {
            if let Some(fault) = board.fault_of(jump) {
                refuse!("{} {fault}.", describe("The", jump, line));
            }
            board.leads_to[jump.from as usize] = jump.to;
            board.lines[jump.from as usize] = line;
        }
        for jump in board.jumps() {
            if let Some(next) = board.describe_jump_on(jump.to) {
                let line = board.lines[jump.from as usize];
                refuse!(
                    "{} leads onto {next}. A jump must end on a plain space.",
                    describe("The", jump, line)
                );
            }
        }
        Ok(board)
    }

    fn fault_of(&self, Jump { from, to }: Jump) -> Option<String> {
        let goal = self.goal();
        if from.max(to) > goal {
            Some(format!("is off the board, whose spaces are 0 to {goal}"))
        } else if from == 0 || from == goal {
            Some(format!("lies on the {}", if from == 0 { "start" } else { "goal" }))
        } else if from == to {
            Some("leads nowhere".into())
        } else {
            self.describe_jump_on(from).map(|other| format!("repeats the space of {other}"))
        }
    }

    /// "the trapdoor from 16 to 6 (line 5)", if there is a jump on the space.
    pub(crate) fn describe_jump_on(&self, from: u32) -> Option<String> {
        let to = self.destination(from);
        (to != from).then(|| describe("the", Jump { from, to }, self.lines[from as usize]))
    }

    /// Where the jump on `space` leads, or `space` itself if it has none.
    #[inline]
    pub fn destination(&self, space: u32) -> u32 {
        self.leads_to.get(space as usize).copied().unwrap_or(space)
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }
}

fn describe(article: &str, jump: Jump, line: Option<usize>) -> String {
    let kind = if jump.from == jump.to { "jump" } else { jump.kind() };
    let line = line.map(|line| format!(" (line {line})")).unwrap_or_default();
    format!("{article} {kind} from {} to {}{line}", jump.from, jump.to)
}

/// Boards are equal if they play the same, wherever they came from.
impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.leads_to == other.leads_to
    }
}

impl Eq for Board {}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let jumps = self.jumps();
        let catapults = jumps.iter().filter(|jump| jump.is_catapult()).count() as u64;
        write!(
            f,
            "Spaces 0 to {} with {} and {}: {}",
            self.goal(),
            count(jumps.len() as u64 - catapults, "trapdoor"),
            count(catapults, "catapult"),
            self.name
        )
    }
}

shows_in_cell!(Board);
