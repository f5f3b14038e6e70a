//! A board that obeys the rules.

use std::collections::BTreeMap;
use std::{fmt, iter::successors, str::FromStr};

use crate::console::kernel::shows_in_cell;
use crate::error::{Error, Result, refuse};
use crate::text::{commas, count, quoted};

/// The highest goal that a board may have.
pub(crate) const MAX_GOAL: u32 = 2000;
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

/// What happens where a jump leads onto another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Chains {
    /// The player takes jump after jump, to the chain's end.
    Follow,
    /// The player rests after one jump.
    Stop,
}

impl fmt::Display for Chains {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["follow", "stop"][*self as usize])
    }
}

impl FromStr for Chains {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().to_lowercase().as_str() {
            "follow" => Ok(Self::Follow),
            "stop" => Ok(Self::Stop),
            _ => refuse!("The rule for chains must be follow or stop, not {}.", quoted(text)),
        }
    }
}

/// Spaces from 0 to a goal, with trapdoors and catapults.
///
/// No space holds two jumps, and no jump leads onto another unless [`Chains`] says what then.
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
    /// For each space, where its jump leads, or the space itself.
    leads_to: Vec<u32>,
    /// For each space, where a player who lands there comes to rest, after any chain of jumps.
    destinations: Vec<u32>,
    start: u32,
    /// What happens when one jump leads onto another, or `None` if none does.
    pub(crate) chains: Option<Chains>,
    name: String,
    /// For error messages: where in the board file each space's jump was read, such as "line 5".
    places: BTreeMap<u32, String>,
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
        let jumps: Vec<_> = jumps.iter().map(|&(from, to)| (Jump { from, to }, None)).collect();
        Self::build(goal, &jumps, None, "a board of your own".into())
    }

    /// The space that wins.
    #[inline]
    pub fn goal(&self) -> u32 {
        self.leads_to.len() as u32 - 1
    }

    /// The space where the players begin.
    pub fn start(&self) -> u32 {
        self.start
    }

    /// Sets the space where players begin. A jump on that space is not taken before the first roll.
    pub fn with_start(self, start: u32) -> Result<Self> {
        if start >= self.goal() {
            refuse!("The start must be below the goal, {}, not {}.", self.goal(), commas(start));
        }
        Ok(Self { start, ..self })
    }

    /// The trapdoors and catapults, in the order of their spaces.
    pub fn jumps(&self) -> Vec<Jump> {
        (0..self.goal()).filter_map(|space| self.jump_on(space)).collect()
    }

    /// Builds and validates a board. A jump may come with its line in a file, for error messages.
    pub(crate) fn build(
        goal: u32,
        jumps: &[(Jump, Option<String>)],
        chains: Option<Chains>,
        name: String,
    ) -> Result<Self> {
        check_goal(goal)?;
        let (leads_to, destinations, places) = ((0..=goal).collect(), Vec::new(), BTreeMap::new());
        let mut board = Self { leads_to, destinations, start: 0, chains: None, name, places };
        for (jump, place) in jumps {
            if let Some(fault) = board.fault_of(*jump) {
                refuse!("{} {fault}.", describe("The", *jump, place.as_ref()));
            }
            board.leads_to[jump.from as usize] = jump.to;
            board.places.extend(place.clone().map(|place| (jump.from, place)));
        }
        board.destinations = board.leads_to.clone();
        for (jump, place) in jumps {
            let Some(next) = board.describe_jump_on(jump.to) else { continue };
            let first = describe("The", *jump, place.as_ref());
            board.chains = chains;
            if chains.is_none() {
                refuse!(
                    "{first} leads onto {next}. Say whether a player takes both, with \
                     --chains follow|stop or `Board::options().chains(…)`."
                );
            }
            let way = board.jumps_from(jump.from).take(goal as usize).map(|next| next.to);
            if let Some(length) = way.clone().position(|space| space == jump.from) {
                let spaces: String = way.take(length + 1).map(|to| format!(" → {to}")).collect();
                refuse!("{first} starts a loop that never ends: {}{spaces}.", jump.from);
            }
            board.destinations[jump.from as usize] = way.last().unwrap_or(jump.to);
        }
        Ok(board)
    }

    fn fault_of(&self, Jump { from, to }: Jump) -> Option<String> {
        let goal = self.goal();
        if from.max(to) > goal {
            Some(format!("is off the board, whose spaces are 0 to {goal}"))
        } else if from == 0 || from == goal {
            Some(format!("lies on {}", if from == 0 { "space 0" } else { "the goal" }))
        } else if from == to {
            Some("leads nowhere".into())
        } else {
            self.describe_jump_on(from).map(|other| format!("repeats the space of {other}"))
        }
    }

    /// Describes the jump on a space, if any, as in "the trapdoor from 16 to 6 (line 5)".
    pub(crate) fn describe_jump_on(&self, space: u32) -> Option<String> {
        self.jump_on(space).map(|jump| describe("the", jump, self.places.get(&space)))
    }

    pub(crate) fn jump_on(&self, from: u32) -> Option<Jump> {
        let to = *self.leads_to.get(from as usize)?;
        (to != from).then_some(Jump { from, to })
    }

    /// The jumps that a player who lands on `space` takes, one after another.
    fn jumps_from(&self, space: u32) -> impl Iterator<Item = Jump> + Clone {
        let next = |jump: &Jump| self.jump_on(jump.to).filter(|_| self.follows_chains());
        successors(self.jump_on(space), next)
    }

    /// Returns the jumps taken in a turn whose roll landed on `from` and which ended on `to`. If a
    /// student's `take_turn` ended it somewhere other than the board says, that counts as one jump.
    pub(crate) fn jumps_between(&self, from: u32, to: u32) -> impl Iterator<Item = Jump> {
        let is_usual = self.destination(from) == to;
        let edited = (!is_usual && from != to).then_some(Jump { from, to });
        self.jumps_from(from).filter(move |_| is_usual).chain(edited)
    }

    #[inline]
    pub(crate) fn follows_chains(&self) -> bool {
        self.chains == Some(Chains::Follow)
    }

    /// Where a player who lands on `space` comes to rest: there, if it has no jump.
    #[inline]
    pub fn destination(&self, space: u32) -> u32 {
        self.destinations.get(space as usize).copied().unwrap_or(space)
    }

    /// Returns a copy of the board with 1,000 more spaces, so that no roll reaches its goal.
    pub(crate) fn lengthened(&self) -> Self {
        let mut longer = self.clone();
        longer.leads_to.extend(self.goal() + 1..self.goal() + 1001);
        longer
    }

    pub(crate) fn called(self, name: &str) -> Self {
        Self { name: name.into(), ..self }
    }

    /// The board's name for headings, such as "the classic board", with its start and its rule for
    /// chains if it has them.
    pub(crate) fn name(&self) -> String {
        let start = (self.start > 0).then(|| format!(", start {}", self.start));
        let chains = self.chains.map(|chains| format!(", chains {chains}"));
        [self.name.clone()].into_iter().chain(start).chain(chains).collect()
    }
}

fn describe(article: &str, jump: Jump, place: Option<&String>) -> String {
    let kind = if jump.from == jump.to { "jump" } else { jump.kind() };
    let place = place.map(|place| format!(" ({place})")).unwrap_or_default();
    format!("{article} {kind} from {} to {}{place}", jump.from, jump.to)
}

/// Boards are equal if they play the same, wherever they came from.
impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        (&self.leads_to, self.start, self.chains) == (&other.leads_to, other.start, other.chains)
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
            self.name()
        )
    }
}

shows_in_cell!(Board);
