//! A player, and its state during one match.

use std::{fmt, sync::Arc};

use super::history::History;
use crate::batch::batches::catch_panic;
use crate::error::{Result, refuse};
use crate::random::stream::{Purpose, Stream};
use crate::random::{generator::Random, seed::Seed};
use crate::rpsls::game::moves::Move;
use crate::text::{one_line, quoted, stable_hash};

const LONGEST_NAME: usize = 40;

/// A closure that chooses the moves of one match, and owns the player's memory.
type Strategy = Box<dyn FnMut(&History, &mut Random) -> Move + Send>;

/// A computer player: a name, and a function that chooses its moves.
///
/// ```
/// # use parlor::prelude::*;
/// use parlor::Random;
/// use parlor::rpsls::{History, Match, Player};
///
/// fn contrary(history: &History, rng: &mut Random) -> Move {
///     match history.last() {
///         Some((_, theirs)) => rng.pick(&history.best_against(theirs)),
///         None => Move::Paper,
///     }
/// }
///
/// let (mine, constant) = (Player::new("contrary", contrary), Player::named("constant")?);
/// let rounds = Match::new(&mine, &constant, Seed::new(2026)).frame()?;
/// assert_eq!(rounds["score"].i32()?.last(), Some(1000));
/// # Ok::<(), parlor::Error>(())
/// ```
#[derive(Clone)]
pub struct Player {
    name: String,
    new_strategy: Arc<dyn Fn() -> Strategy + Send + Sync>,
}

impl Player {
    /// A player that calls `choose` for each move. A name is cut to 40 characters.
    pub fn new(
        name: impl AsRef<str>,
        choose: impl Fn(&History, &mut Random) -> Move + Send + Sync + 'static,
    ) -> Self {
        Self::with_memory(name, (), move |(), history, rng| choose(history, rng))
    }

    /// A player that keeps state. Each match starts from a copy of `memory`, which `choose` may
    /// change.
    pub fn with_memory<M: Clone + Send + Sync + 'static>(
        name: impl AsRef<str>,
        memory: M,
        choose: impl Fn(&mut M, &History, &mut Random) -> Move + Send + Sync + 'static,
    ) -> Self {
        let choose = Arc::new(choose);
        let new_strategy = move || -> Strategy {
            let (mut memory, choose) = (memory.clone(), choose.clone());
            Box::new(move |history, rng| choose(&mut memory, history, rng))
        };
        Self {
            name: one_line(name.as_ref().trim(), LONGEST_NAME),
            new_strategy: Arc::new(new_strategy),
        }
    }

    /// The name that tables and charts show.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Starts match `number` against `opponent`, with a fresh memory. The random numbers depend on
    /// the two names, so adding or reordering a tournament's other players does not change this
    /// match.
    pub(super) fn start_match(
        &self,
        opponent: &str,
        number: u64,
        moves: usize,
        seed: Seed,
    ) -> Result<Seat> {
        let label = stable_hash(&format!("{}\n{opponent}", self.name));
        Ok(Seat {
            name: quoted(&self.name),
            strategy: (self.new_strategy)(),
            history: History::new(moves)?,
            rng: Random::new(Stream::new(seed, Purpose::Players, label), number),
        })
    }
}

impl fmt::Debug for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Player").field(&self.name).finish()
    }
}

/// A player in the middle of a match.
pub(super) struct Seat {
    /// The player's name in quotes, for messages.
    pub(super) name: String,
    pub(super) history: History,
    strategy: Strategy,
    rng: Random,
}

impl Seat {
    /// Seats this player as Player 2.
    pub(super) fn second(mut self) -> Self {
        self.history.is_second = true;
        self
    }

    /// Returns the next move. The round must be added to `history` before this is called again.
    pub(super) fn choose(&mut self) -> Result<Move> {
        let Self { name, history, strategy, rng } = self;
        let round = history.mine().len() + 1;
        match catch_panic(|| strategy(history, rng)) {
            Ok(choice) if history.moves().contains(&choice) => Ok(choice),
            Ok(choice) => refuse!(
                "The player {name} chose {choice} in round {round} of a game of {} moves. \
                 `history.moves()` lists those in play.",
                history.moves().len()
            ),
            Err(why) => refuse!("The player {name} panicked in round {round}: {why}"),
        }
    }
}
