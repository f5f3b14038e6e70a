//! Collects a simulation's results with one row per game, in a `DataFrame` or as CSV.

use std::io::Write;
use std::ops::Range;

use polars::prelude::{Column, DataFrame};

use super::run::Run;
use crate::error::{Error, Result, refuse};
use crate::random::{seed::Seed, stream::check_game_number};
use crate::stats::frame::{column, find, number_at};
use crate::text::commas;

/// The most games in a `DataFrame`.
const MAX_FRAME_GAMES: u64 = 20_000_000;

impl Run {
    /// Builds a `DataFrame` with one row per game. Its columns are `seed`, `game`, and those that
    /// `columns` returns when it is called on each batch of `size` games.
    pub(crate) fn frame(
        &self,
        size: u64,
        columns: impl Fn(Range<u64>) -> Result<Vec<Column>> + Sync,
    ) -> Result<DataFrame> {
        if self.games > MAX_FRAME_GAMES {
            refuse!(
                "A DataFrame holds {} games at most, not {}. Use `tally` in place of `simulate`: \
                 it keeps only the counts, and feeds the same tables and charts.",
                commas(MAX_FRAME_GAMES),
                commas(self.games)
            );
        }
        let batch = |games: Range<u64>| {
            let mut all = vec![column("game", (games.start as u32..games.end as u32).collect())];
            all.extend(columns(games)?);
            Ok(DataFrame::new_infer_height(all)?)
        };
        let mut frame = DataFrame::empty();
        self.in_batches(size, batch, |rows| Ok(frame.vstack_mut_owned(rows).map(drop)?))?;
        let seed = Column::new_scalar("seed".into(), self.seed.number().into(), frame.height());
        frame.insert_column(0, seed)?;
        Ok(frame)
    }

    /// Plays the games and writes one CSV line for each. `header` and `row` supply the columns
    /// after `seed` and `game`. Each game's result is also passed to `count`, so the caller can
    /// tally it.
    pub(crate) fn write_csv<T: Send>(
        &self,
        mut out: impl Write,
        size: u64,
        header: &str,
        play: impl Fn(Range<u64>) -> Result<Vec<T>> + Sync,
        row: impl Fn(&T) -> String + Sync,
        mut count: impl FnMut(T),
    ) -> Result<()> {
        self.check()?;
        let failed = |cause| Error::io("write the CSV", cause);
        let batch = |games: Range<u64>| {
            let records = play(games.clone())?;
            let line = |(game, record)| format!("{},{game},{}\n", self.seed, row(record));
            Ok((games.zip(&records).map(line).collect::<String>(), records))
        };
        writeln!(out, "seed,game,{header}").map_err(failed)?;
        self.in_batches(size, batch, |(text, records)| {
            records.into_iter().for_each(&mut count);
            out.write_all(text.as_bytes()).map_err(failed)
        })?;
        out.flush().map_err(failed)
    }
}

/// Returns the game number and the seed in a row of simulation results. `length` is the column that
/// this assignment's results have ("rounds" or "turns"). If they have the column `other` instead,
/// they come from the other assignment, and an error is returned.
pub(crate) fn game_in_row(
    results: &DataFrame,
    row: usize,
    [length, other]: [&str; 2],
) -> Result<(u64, Seed)> {
    if find(results, length).is_none() && find(results, other).is_some() {
        refuse!("These rows come from the other game: they count {other}, not {length}.");
    }
    let game = number_at(results, "game", row)?;
    check_game_number(game)?;
    Ok((game, Seed::new(number_at(results, "seed", row)?)))
}

/// Compares a saved row with the `replayed` column values from playing its game again, and
/// describes the first mismatch. Columns that the row lacks are skipped.
pub(crate) fn difference<'a>(
    results: &DataFrame,
    row: usize,
    replayed: impl IntoIterator<Item = (&'a str, u32)>,
) -> Option<String> {
    replayed.into_iter().find_map(|(name, value)| {
        let saved =
            number_at(results, name, row).ok().filter(|&saved| saved != u64::from(value))?;
        Some(format!("its \"{name}\" is {saved}, but the replay gives {value}"))
    })
}
