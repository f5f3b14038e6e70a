//! One simulated game as a row of numbers.

use crate::error::Result;
use crate::random::seed::Seed;
use crate::trapdoors::game::{layout::Layout, one_game::play_seeded, rules::Rules, setup::Setup};

pub(super) const COLUMNS: [&str; 6] =
    ["players", "winner", "turns", "trapdoors", "catapults", "lost_rolls"];

/// The values of `COLUMNS` for one game.
pub(super) type Record = [u32; 6];

pub(super) fn record(setup: &Setup, game: u64, seed: Seed) -> Result<Record> {
    let [mut turns, mut trapdoors, mut catapults, mut lost_rolls] = [0; 4];
    let winner = play_seeded(setup, game, seed, |turn| {
        let landed = turn.landed.unwrap_or(turn.to);
        let mut count = |from, to| {
            trapdoors += u32::from(to < from);
            catapults += u32::from(to > from);
        };
        if setup.board().follows_chains() {
            setup.board().jumps_between(landed, turn.to).for_each(|it| count(it.from, it.to));
        } else {
            count(landed, turn.to); // the same, with no branch on whether there was a jump
        }
        turns += 1;
        lost_rolls += u32::from(turn.landed.is_none());
    })?;
    Ok([setup.players(), winner, turns, trapdoors, catapults, lost_rolls])
}

/// What a simulation plays on.
#[derive(Clone, Debug)]
pub(super) enum Boards {
    One(Setup),
    Fresh(Layout, Rules),
}

impl Boards {
    /// Plays a game turn by turn, with the functions that the notebook shows.
    pub(super) fn record(&self, game: u64, seed: Seed) -> Result<Record> {
        match self {
            Self::One(setup) => record(setup, game, seed),
            Self::Fresh(layout, rules) => {
                record(&Setup::for_one_game(*layout, *rules, game, seed)?, game, seed)
            }
        }
    }
}
