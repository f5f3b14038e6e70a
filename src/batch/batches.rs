//! Runs batches of work on several threads, and collects their results in order.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::sync::mpsc::{self, Sender};

use rayon::{ThreadBuilder, ThreadPoolBuilder};

use crate::error::{Error, Result, panic_message};
use crate::text::one_line;

/// Calls `work` on each number below `batches`, and `collect` on the results. Stops at an error.
///
/// The worker threads end when this function returns. Each notebook cell may have its own copy of
/// this crate, so a global thread pool would leave idle threads behind for every cell that was run.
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
    let unstarted = Mutex::new(VecDeque::<(u64, Sender<_>)>::new());
    let unstarted = || unstarted.lock().expect("no batch runs under the lock");
    let work_on_next = &|| {
        let next = unstarted().pop_front();
        next.map(|(batch, sender)| sender.send(without_panic(|| work(batch)))).is_some()
    };
    // The calling thread works on batches too, so the pool has one thread fewer. If the calling
    // thread only waited, large DataFrames would fill at half the speed.
    let pool = ThreadPoolBuilder::new().num_threads(threads - 1);
    let run = pool.build_scoped(ThreadBuilder::run, |pool| {
        pool.in_place_scope(|scope| {
            let mut queued = (0..batches).map(|batch| {
                let (sender, receiver) = mpsc::channel();
                unstarted().push_back((batch, sender));
                scope.spawn(move |_| _ = work_on_next());
                receiver
            });
            // Only a few batches of games are queued at a time, so memory use does not grow.
            let mut pending: VecDeque<_> = queued.by_ref().take(4 * threads).collect();
            while let Some(next_in_order) = pending.pop_front() {
                let result = loop {
                    match next_in_order.try_recv() {
                        Ok(result) => break result,
                        Err(_) if work_on_next() => {}
                        Err(_) => {
                            break next_in_order.recv().expect("a started batch sends its result");
                        }
                    }
                };
                result.and_then(&mut *collect).inspect_err(|_| unstarted().clear())?;
                pending.extend(queued.next());
            }
            Ok(())
        })
    });
    run.map_err(|cause| Error::new(format!("Could not start {threads} threads: {cause}.")))?
}

/// Calls `work`, and turns a panic into an error, since a student's edited code may panic.
fn without_panic<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_panic(work).map_err(|why| Error::new(format!("The run ended in a panic: {why}")))?
}

/// Returns the result of `work`, or the message of its panic.
pub(crate) fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic| one_line(panic_message(&*panic), 500))
}
