//! Finds out whether a `DataFrame` holds all the games of a simulation, or lacks or repeats some.
//!
//! Calculated probabilities apply only to an unfiltered set of distinct games. So a comparison with
//! them gets a note if rows were filtered out, and is refused if a game is repeated.

use polars::prelude::{DataFrame, DataType};

use crate::error::{Result, refuse};
use crate::stats::frame;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Coverage {
    /// The `DataFrame` has no `seed` or no `game` column, so its games cannot be identified.
    #[default]
    Unknown,
    /// For each seed, the `DataFrame` holds games 1, 2, 3, … with none missing.
    Whole,
    /// Some games are missing, as when the user kept only the rows that meet a condition.
    Picked,
    /// Some game appears in more than one row. The fields identify the first such game.
    Repeated { seed: u64, game: u32 },
}

impl Coverage {
    pub(crate) fn of(rows: &DataFrame) -> Self {
        let Ok(games) = frame::counts(rows, "game") else { return Self::Unknown };
        // Usually the rows are one seed's games 1, 2, 3, … in order. Testing for that first avoids
        // sorting millions of rows.
        if frame::seed_of(rows).is_some() && games.iter().copied().eq(1..=games.len() as u32) {
            return Self::Whole;
        }
        let Ok(seeds) = seeds(rows) else { return Self::Unknown };
        let mut games: Vec<(u64, u32)> = seeds.into_iter().zip(games).collect();
        games.sort_unstable();
        if let Some(&[(seed, game), _]) = games.windows(2).find(|pair| pair[0] == pair[1]) {
            return Self::Repeated { seed, game };
        }
        let has_gaps = |run: &[(u64, u32)]| run.len() < run[run.len() - 1].1 as usize;
        if games.chunk_by(|a, b| a.0 == b.0).any(has_gaps) { Self::Picked } else { Self::Whole }
    }

    /// Returns the words that a table's or chart's caption adds if games are missing or repeated.
    pub(crate) fn remark(self, is_beside_exact_values: bool) -> &'static str {
        match self {
            Self::Picked if is_beside_exact_values => ", picked from a larger run",
            Self::Repeated { .. } => ", with repeated game numbers",
            _ => "",
        }
    }

    pub(crate) fn refuse_repeats(self) -> Result<()> {
        if let Self::Repeated { seed, game } = self {
            refuse!(
                "The rows repeat games: game {game} of seed {seed} is there more than once. Runs \
                 of one seed begin with the same games, and counting those twice would make luck \
                 look like bias. Use the longest run alone, or give each run its own seed."
            );
        }
        Ok(())
    }
}

/// Each row's seed.
pub(crate) fn seeds(rows: &DataFrame) -> Result<Vec<u64>> {
    let seeds = frame::whole_column(rows, "seed")?.strict_cast(&DataType::UInt64)?;
    Ok(seeds.u64()?.data_views().collect::<Vec<_>>().concat())
}
