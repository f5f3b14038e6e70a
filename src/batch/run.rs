//! Which games a simulation plays, and its limits.

use std::ops::Range;

use super::batches::in_order;
use super::progress::Progress;
use crate::console::output::remark;
use crate::error::{Result, refuse};
use crate::random::{seed::Seed, stream::MAX_GAMES};
use crate::text::commas;

/// The most threads that a simulation takes.
const MAX_THREADS: usize = 256;

/// A simulation of up to this many games is too short to gain from precomputing results.
const SMALL_RUN: u64 = 20_000;

pub(crate) fn check_count(what: &str, count: u64, most: u64) -> Result<()> {
    if !(1..=most).contains(&count) {
        refuse!("The number of {what} must be from 1 to {}, not {}.", commas(most), commas(count));
    }
    Ok(())
}

/// Which games to play, and how. The games are numbered from 1.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub(crate) games: u64,
    pub(crate) seed: Seed,
    /// How many games to skip at the start.
    pub(crate) skipped: u64,
    pub(crate) threads: usize,
    pub(crate) shows_progress: bool,
    /// What the progress report calls the games.
    pub(crate) noun: &'static str,
}

impl Run {
    pub(crate) fn new(games: u64, seed: Seed) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let threads = cores.min(MAX_THREADS);
        Self { games, seed, skipped: 0, threads, shows_progress: true, noun: "games" }
    }

    pub(crate) fn check(&self) -> Result<()> {
        check_count("games", self.games, MAX_GAMES)?;
        check_count("threads", self.threads as u64, MAX_THREADS as u64)
    }

    /// Returns whether to read game results from precomputed tables, which is faster than calling
    /// the game's functions. That needs a large run, and game code that the student has not edited.
    pub(crate) fn uses_tables(&self, is_unedited: fn() -> bool) -> Result<bool> {
        self.check()?;
        if self.games <= SMALL_RUN {
            return Ok(false);
        }
        if !is_unedited() && self.shows_progress {
            remark(
                "Your code in src/ plays these games one by one, which is slower than \
                 look-up tables.",
            );
        }
        Ok(is_unedited())
    }

    /// Calls `play` on batches of `size` games, on all threads, and `collect` on its results in
    /// order.
    pub(crate) fn in_batches<T: Send>(
        &self,
        size: u64,
        play: impl Fn(Range<u64>) -> Result<T> + Sync,
        mut collect: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        self.check()?;
        let played_before = |batch: u64| self.games.min(batch * size);
        let first_game = |batch| self.skipped + played_before(batch) + 1;
        let (mut progress, mut done) =
            (Progress::new(self.games, self.noun, self.shows_progress), 0);
        let play = |batch| play(first_game(batch)..first_game(batch + 1));
        in_order(self.games.div_ceil(size), self.threads, &play, &mut |result| {
            done += 1;
            progress.update(played_before(done));
            collect(result)
        })
    }

    /// Calls `play` on each game's number, in batches of `size`, and returns the results in order.
    pub(crate) fn map<T: Send>(
        &self,
        size: u64,
        play: impl Fn(u64) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let mut results = Vec::new();
        let play_batch = |games: Range<u64>| games.map(&play).collect();
        self.in_batches(size, play_batch, |batch: Vec<T>| {
            results.extend(batch);
            Ok(())
        })?;
        Ok(results)
    }
}
