//! Many games shared among threads, with their results handed back in order.

use std::collections::BTreeMap;
use std::io::Write;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Condvar, Mutex};

use polars::prelude::{Column, DataFrame};

use super::progress::Progress;
use crate::error::{Error, Result, refuse};
use crate::random::{seed::Seed, stream::MAX_GAMES};
use crate::text::commas;

/// The most games in a `DataFrame`.
pub const MAX_FRAME_GAMES: u64 = 20_000_000;
/// The most threads that a simulation takes.
pub const MAX_THREADS: usize = 256;

/// Which games to play, and how. The games are numbered from 1.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub(crate) games: u64,
    pub(crate) seed: Seed,
    /// Games before the first to play.
    pub(crate) skipped: u64,
    pub(crate) threads: usize,
    pub(crate) shows_progress: bool,
}

impl Run {
    pub(crate) fn new(games: u64, seed: Seed) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Self { games, seed, skipped: 0, threads: cores.min(MAX_THREADS), shows_progress: true }
    }

    pub(crate) fn check(&self) -> Result<()> {
        let Self { games, threads, .. } = *self;
        if !(1..=MAX_GAMES).contains(&games) {
            let (most, games) = (commas(MAX_GAMES), commas(games));
            refuse!("The number of games must be from 1 to {most}, not {games}.");
        }
        if !(1..=MAX_THREADS).contains(&threads) {
            refuse!("The number of threads must be from 1 to {MAX_THREADS}, not {threads}.");
        }
        Ok(())
    }

    /// Calls `play` on runs of `size` games, on all threads, and `collect` on its results in order.
    pub(crate) fn in_batches<T: Send>(
        &self,
        size: u64,
        play: impl Fn(Range<u64>) -> Result<T> + Sync,
        collect: impl FnMut(T) -> Result<()> + Send,
    ) -> Result<()> {
        self.check()?;
        let batches = self.games.div_ceil(size);
        let next_batch = AtomicU64::new(0);
        let collected = Condvar::new();
        let queue = Mutex::new(Queue {
            waiting: BTreeMap::new(),
            due: 0,
            collect,
            outcome: Ok(()),
            progress: Progress::new(self.games, self.shows_progress),
        });
        let most_ahead = 4 * self.threads as u64;
        let work = || {
            loop {
                let batch = next_batch.fetch_add(1, Ordering::Relaxed);
                if batch >= batches {
                    return;
                }
                let (start, end) = (batch * size, self.games.min((batch + 1) * size));
                let result = play(self.skipped + start + 1..self.skipped + end + 1);
                let mut queue = queue.lock().expect(NO_PANIC);
                queue.hand_in(batch, end, result);
                collected.notify_all();
                // Waiting for a slow thread keeps memory constant.
                let too_far_ahead = |queue: &mut Queue<T, _>| {
                    queue.outcome.is_ok() && batch > queue.due + most_ahead
                };
                if collected.wait_while(queue, too_far_ahead).expect(NO_PANIC).outcome.is_err() {
                    return;
                }
            }
        };
        std::thread::scope(|scope| {
            for _ in 1..batches.min(self.threads as u64) {
                // If the system refuses a thread, the others play its share.
                let _ = std::thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
        queue.into_inner().expect(NO_PANIC).outcome
    }

    /// One row a game: the seed, the game's number and what `columns` makes of a batch.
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
            let mut all = vec![crate::frame::column(
                "game",
                (games.start as u32..games.end as u32).collect(),
            )];
            all.extend(columns(games)?);
            Ok(DataFrame::new_infer_height(all)?)
        };
        let mut frame = DataFrame::empty();
        self.in_batches(size, batch, |rows| Ok(frame.vstack_mut_owned(rows).map(drop)?))?;
        let seed = Column::new_scalar("seed".into(), self.seed.number().into(), frame.height());
        frame.insert_column(0, seed)?;
        Ok(frame)
    }

    /// The same rows as CSV. `header` and `rows` cover the columns after the game's number.
    pub(crate) fn write_csv(
        &self,
        mut out: impl Write + Send,
        size: u64,
        header: &str,
        rows: impl Fn(Range<u64>) -> Result<Vec<String>> + Sync,
    ) -> Result<()> {
        self.check()?;
        let failed = |cause| Error::io("write the CSV", cause);
        let batch = |games: Range<u64>| {
            let line = |(game, row)| format!("{},{game},{row}\n", self.seed);
            Ok(games.clone().zip(rows(games)?).map(line).collect::<String>())
        };
        writeln!(out, "seed,game,{header}").map_err(failed)?;
        self.in_batches(size, batch, |text| out.write_all(text.as_bytes()).map_err(failed))?;
        out.flush().map_err(failed)
    }
}

const NO_PANIC: &str = "no thread panics while it holds the queue";

/// Finished batches, kept until those before them are in.
struct Queue<T, F> {
    waiting: BTreeMap<u64, (u64, Result<T>)>,
    due: u64,
    collect: F,
    outcome: Result<()>,
    progress: Progress,
}

impl<T, F: FnMut(T) -> Result<()>> Queue<T, F> {
    fn hand_in(&mut self, batch: u64, games_done: u64, result: Result<T>) {
        self.waiting.insert(batch, (games_done, result));
        while self.outcome.is_ok()
            && let Some((games_done, result)) = self.waiting.remove(&self.due)
        {
            self.outcome = result.and_then(&mut self.collect);
            self.due += 1;
            self.progress.update(games_done);
        }
    }
}
