//! How much the board matters: the exact mean length of many random boards.

use std::fmt;

use polars::prelude::DataFrame;

use super::edits::{assumption, refuse_chance};
use super::exact::{CALLS_TO_FIND_CHANCE, solve_without_chance};
use crate::batch::run::Run;
use crate::console::kernel::shows_in_cell;
use crate::error::{Result, refuse};
use crate::random::seed::Seed;
use crate::stats::frame::column;
use crate::text::{commas, count, decimal};
use crate::trapdoors::game::{layout::Layout, rules::Rules, setup::checked::Setup};

const MAX_BOARDS: u64 = 100_000;
const BOARDS_PER_BATCH: u64 = 16;

/// Solves the first `boards` [fresh boards](Setup::fresh) of a seed, 100,000 at most.
pub fn survey(layout: Layout, rules: Rules, boards: u64, seed: Seed) -> Result<Survey> {
    if !(1..=MAX_BOARDS).contains(&boards) {
        refuse!("A survey takes 1 to {} boards, not {}.", commas(MAX_BOARDS), commas(boards));
    }
    let setup = |board| Setup::fresh(layout, rules, board, seed);
    let mean_of = |board| {
        let setup = setup(board)?;
        // A student's `take_turn` is called repeatedly to test whether it is random. That takes
        // longer than solving a board, so the usual number of calls is shared among all boards.
        refuse_chance(&setup, CALLS_TO_FIND_CHANCE / boards as usize)?;
        Ok(solve_without_chance(&setup)?.mean_turns())
    };
    let means = Run::new(boards, seed).map(BOARDS_PER_BATCH, mean_of)?;
    let mut ranked: Vec<_> = (1..).zip(means.iter().copied()).collect();
    ranked.sort_by(|a, b| a.1.total_cmp(&b.1));
    let (quickest, slowest) = (setup(ranked[0].0)?, setup(ranked[ranked.len() - 1].0)?);
    Ok(Survey { seed, means, quickest, slowest })
}

/// The exact mean lengths of many random boards. See [`survey`].
#[derive(Clone)]
pub struct Survey {
    seed: Seed,
    pub(crate) means: Vec<f64>,
    quickest: Setup,
    slowest: Setup,
}

impl Survey {
    /// The board with the shortest games.
    pub fn quickest(&self) -> &Setup {
        &self.quickest
    }

    /// The board with the longest games.
    pub fn slowest(&self) -> &Setup {
        &self.slowest
    }

    /// One row a board: `seed`, `board` (its number for [`Setup::fresh`]) and `mean_turns`.
    pub fn frame(&self) -> Result<DataFrame> {
        let boards = self.means.len();
        Ok(DataFrame::new_infer_height(vec![
            column("seed", vec![self.seed.number(); boards]),
            column("board", (1..=boards as u32).collect()),
            column("mean_turns", self.means.clone()),
        ])?)
    }
}

impl fmt::Display for Survey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let range = format!(
            "{} of seed {}: exact means from {} to {} turns",
            count(self.means.len() as u64, "board"),
            self.seed,
            decimal(self.means.iter().copied().fold(f64::MAX, f64::min), 1),
            decimal(self.means.iter().copied().fold(0.0, f64::max), 1)
        );
        f.write_str(&assumption().after(&range))
    }
}

shows_in_cell!(Survey);
