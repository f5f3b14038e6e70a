//! One simulated game as a row of numbers.

use crate::error::Result;
use crate::random::seed::Seed;
use crate::trapdoors::game::setup::{board::Jump, checked::Setup};
use crate::trapdoors::game::{layout::Layout, one_game::play_seeded, rules::Rules};

pub(super) const COLUMNS: [&str; 6] =
    ["players", "winner", "turns", "trapdoors", "catapults", "lost_rolls"];

/// The values of `COLUMNS` for one game.
pub(super) type Record = [u32; 6];

pub(super) fn record(setup: &Setup, game: u64, seed: Seed) -> Result<Record> {
    let [mut turns, mut trapdoors, mut catapults, mut lost_rolls] = [0; 4];
    let (board, follows_chains) = (setup.board(), setup.board().follows_chains());
    let winner = play_seeded(setup, game, seed, |turn| {
        let landed = turn.landed.unwrap_or(turn.to);
        // An edited `take_turn` may move a player on from a space that has no jump. Such a move is
        // not counted as a trapdoor or a catapult.
        let to = if board.destination(landed) == landed { landed } else { turn.to };
        let count = |(down, up), Jump { from, to }| {
            (down + u32::from(to < from), up + u32::from(to > from))
        };
        (trapdoors, catapults) = if follows_chains {
            board.jumps_between(landed, to).fold((trapdoors, catapults), count)
        } else {
            // On this board a turn takes at most one trapdoor or catapult, so it is counted without
            // a loop, which is quicker.
            count((trapdoors, catapults), Jump { from: landed, to })
        };
        turns += 1;
        lost_rolls += u32::from(turn.landed.is_none());
    })?;
    Ok([setup.players(), winner, turns, trapdoors, catapults, lost_rolls])
}

/// The boards of a simulation: one for all games, or a new random one for each game.
#[derive(Clone, Debug)]
pub(super) enum Boards {
    One(Setup),
    Fresh(Layout, Rules),
}

impl Boards {
    /// Plays a game turn by turn, with the functions in `game/`.
    pub(super) fn record(&self, game: u64, seed: Seed) -> Result<Record> {
        match self {
            Self::One(setup) => record(setup, game, seed),
            Self::Fresh(layout, rules) => {
                record(&Setup::for_one_game(*layout, *rules, game, seed)?, game, seed)
            }
        }
    }
}
