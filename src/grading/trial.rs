//! Running one part's check on a thread of its own, which survives a panic or an endless loop.

use std::cell::RefCell;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Once};
use std::thread;
use std::time::{Duration, Instant};

use crate::base::environment::in_notebook;
use crate::base::hook::{self, Case, Hook, Stopped};

/// For a loop that neither asks, prints nor draws. A right case takes milliseconds, and such a loop
/// may be filling the memory.
const TIME_FOR_A_CASE: Duration = Duration::from_secs(3);
/// For code that is slow in every case, as with a short pause before each move.
pub(super) const TIME_FOR_A_PART: Duration = Duration::from_secs(30);

/// Room for a function that calls itself to reach a limit of the hook before the end of its stack.
/// With more, a busy machine would reach the time limit first.
const STACK_BYTES: usize = 64 << 20;

/// Begins the line on stderr that announces a case, while output is echoed.
pub(super) const CASE_MARK: &str = "\u{1e}case\t";

pub(super) const NO_STDIN: &str = "it reads `stdin()`, but a notebook has none. Use `ask(…)?` or \
                                   `ask_or(…)?`, whichever the file imports";
const PAUSES: &str = "it is too slow, as the check calls it many times. Take out any pauses \
                      (`sleep`)";

/// What a check found: what it tried, if all was right, or else what was wrong in the last case.
pub(crate) type Finding = Result<String, String>;

/// Ends a check with a formatted failure.
macro_rules! fail {
    ($($why:tt)*) => { return Err(format!($($why)*)) };
}
pub(crate) use fail;

pub(super) enum Ending {
    /// With what was tried.
    Passed(String),
    Failed(Failure),
    /// It reached a `todo!`, on this line.
    Unwritten(Option<String>),
}

#[derive(Default)]
pub(super) struct Failure {
    /// The case, and what was wrong in it.
    pub(super) message: String,
    /// Where it panicked, as in "src/rpsls/game/play.rs, line 9".
    pub(super) line: Option<String>,
    /// What the case printed.
    pub(super) output: String,
    /// Code for a cell that repeats the case, or nothing.
    pub(super) code: String,
}

thread_local! {
    static LAST_PANIC: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// A running check. It goes through cases, and a failure is reported under the latest.
#[derive(Clone)]
pub(crate) struct Trial(Arc<Hook>);

impl Trial {
    /// Begins a case, such as "rock against scissors". `code` repeats it in a cell, or is empty.
    pub(crate) fn case(&self, description: impl Into<String>, code: impl Into<String>) {
        if Arc::strong_count(&self.0) == 1 {
            hook::stop("its time is up, and nobody waits for the result".into());
        }
        let case = Case { description: description.into(), code: code.into(), ..Case::default() };
        let mut state = self.0.state();
        if state.echoes {
            let line = format!("\n{CASE_MARK}{}\t{}\n", case.description, case.code);
            _ = io::stderr().write_all(line.as_bytes());
        }
        state.case = case;
    }

    /// Sets what the person types in the present case.
    pub(crate) fn answer_with(&self, answers: &[&str]) {
        self.0.state().case.answers = answers.iter().map(|answer| answer.to_string()).collect();
    }

    /// The present case, with what it has printed and asked so far.
    pub(crate) fn snapshot(&self) -> Case {
        self.0.state().case.clone()
    }

    /// Makes an earlier case the present one, to report a failure under it.
    pub(crate) fn go_back_to(&self, mut case: Case) {
        case.started = Instant::now();
        self.0.state().case = case;
    }

    fn failure(&self, why: &str, line: Option<String>) -> Ending {
        let case = &self.0.state().case;
        let message = format!("{}: {why}", case.description);
        let (output, code) = (case.screen.clone(), case.code.clone());
        Ending::Failed(Failure { message, line, output, code })
    }

    /// Runs a check to its end, or to a time limit. With `echoes`, its cases and their output are
    /// copied to stderr as they happen.
    pub(super) fn run(check: fn(&Self) -> Finding, echoes: bool) -> Ending {
        silence_hooked_panics();
        let (trial, started) = (Self(Arc::default()), Instant::now());
        trial.0.state().echoes = echoes;
        let ((sender, receiver), on_thread) = (mpsc::channel(), trial.clone());
        let work = move || _ = sender.send(on_thread.run_here(check));
        if let Err(cause) = thread::Builder::new().stack_size(STACK_BYTES).spawn(work) {
            return trial.failure(&format!("no thread could be started for it: {cause}"), None);
        }
        loop {
            match receiver.recv_timeout(Duration::from_millis(100)) {
                Ok(ending) => return ending,
                Err(RecvTimeoutError::Disconnected) => return trial.failure("it broke off", None),
                Err(RecvTimeoutError::Timeout) => {}
            }
            if trial.0.state().case.started.elapsed() > TIME_FOR_A_CASE {
                let advice =
                    if in_notebook() { ". It may still run, so restart the kernel" } else { "" };
                return trial.failure(&(trial.why_it_takes_so_long() + advice), None);
            }
            if started.elapsed() > TIME_FOR_A_PART {
                return trial.failure(PAUSES, None);
            }
        }
    }

    fn why_it_takes_so_long(&self) -> String {
        // Code that prints without a pause has ended, or reached the limit of output, by then.
        if self.0.state().case.last_printed > Duration::from_millis(500) {
            return PAUSES.into();
        }
        if is_reading_stdin() {
            return NO_STDIN.into();
        }
        let seconds = TIME_FOR_A_CASE.as_secs();
        format!("no result after {seconds} s. Look for an endless loop or recursion, or a pause")
    }

    fn run_here(&self, check: fn(&Self) -> Finding) -> Ending {
        self.0.install();
        let panic = match catch_unwind(AssertUnwindSafe(|| check(self))) {
            Ok(Ok(tried)) => return Ending::Passed(tried),
            Ok(Err(why)) => return self.failure(&why, None),
            Err(panic) => panic,
        };
        if let Some(Stopped(why)) = panic.downcast_ref() {
            return self.failure(why, None);
        }
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or(panic.downcast_ref().copied()).unwrap_or("no message");
        if message.starts_with("not yet implemented") || message.starts_with("not implemented") {
            return Ending::Unwritten(LAST_PANIC.take());
        }
        let mut why = format!("it panicked with \"{message}\"");
        if message == "attempt to subtract with overflow" {
            why += ". A `u32` or a `usize` cannot go below 0";
        }
        self.failure(&why, LAST_PANIC.take())
    }
}

/// Whether another thread waits for input, which it does while holding the lock of stdin.
fn is_reading_stdin() -> bool {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        drop(io::stdin().lock());
        _ = sender.send(());
    });
    receiver.recv_timeout(Duration::from_secs(1)).is_err()
}

/// Makes a panic on a hooked thread record its line and print nothing. Others print as before.
fn silence_hooked_panics() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let as_before = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !hook::is_on() {
                return as_before(panic);
            }
            LAST_PANIC.set(panic.location().map(|at| format!("{}, line {}", at.file(), at.line())));
        }));
    });
}
