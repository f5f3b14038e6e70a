//! Batches of work shared among threads, with their results handed back in order.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc;

use rayon::{ThreadBuilder, ThreadPoolBuilder};

use crate::error::{Error, Result};
use crate::text::one_line;

/// Calls `work` on each number below `batches`, and `collect` on the results. Stops at an error.
///
/// The threads end with the call, since a notebook never unloads a cell's code.
pub(crate) fn in_order<T: Send>(
    batches: u64,
    threads: usize,
    work: &(dyn Fn(u64) -> Result<T> + Sync),
    collect: &mut dyn FnMut(T) -> Result<()>,
) -> Result<()> {
    let threads = batches.min(threads as u64) as usize;
    if threads == 1 {
        return (0..batches).try_for_each(|batch| collect(without_panic(|| work(batch))?));
    }
    let first_failure = AtomicU64::new(u64::MAX);
    let attempt = &|batch| {
        let result =
            (batch < first_failure.load(Ordering::Relaxed)).then(|| without_panic(|| work(batch)));
        if let Some(Err(_)) = result {
            first_failure.fetch_min(batch, Ordering::Relaxed);
        }
        result
    };
    let pool = ThreadPoolBuilder::new().num_threads(threads);
    let run = pool.build_scoped(ThreadBuilder::run, |pool| {
        pool.in_place_scope_fifo(|scope| {
            let mut started = (0..batches).map(|batch| {
                let (sender, receiver) = mpsc::channel();
                scope.spawn_fifo(move |_| _ = sender.send(attempt(batch)));
                receiver
            });
            // Only a few batches are ahead at a time, which keeps memory constant.
            let mut ahead: VecDeque<_> = started.by_ref().take(4 * threads).collect();
            while let Some(Ok(Some(result))) = ahead.pop_front().map(|next| next.recv()) {
                collect(result?)?;
                ahead.extend(started.next());
            }
            Ok(())
        })
    });
    run.map_err(|cause| Error::new(format!("Could not start {threads} threads: {cause}.")))?
}

/// Turns a panic, which edited code may well have, into an error.
pub(crate) fn without_panic<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_panic(work).map_err(|why| Error::new(format!("The run ended in a panic: {why}")))?
}

/// What `work` gives, or the message of its panic.
pub(crate) fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        one_line(formatted.or(panic.downcast_ref().copied()).unwrap_or("no message"), 500)
    })
}
