//! Running one part's check on a thread of its own, which survives a panic or an endless loop.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, Once};
use std::thread;
use std::time::{Duration, Instant};

use super::checklist::{Example, Review};
use crate::base::environment::in_notebook;
use crate::base::hook::{self, Case, Hook, Stopped};
use crate::{error::panic_message, text::one_line};

/// This limit catches an endless loop that neither asks, prints nor draws random numbers. It is
/// short because such a loop may be filling the memory, and a correct case takes milliseconds.
const TIME_FOR_A_CASE: Duration = Duration::from_secs(3);
/// This limit catches code that is slow in every case, as with a short pause before each move.
pub(super) const TIME_FOR_A_PART: Duration = Duration::from_secs(30);

/// The stack is large, so that endless recursion usually reaches one of the hook's limits before it
/// overflows. With an even larger one, a busy machine would reach the time limit first.
const STACK_BYTES: usize = 64 << 20;

const LINES_OF_AN_EXAMPLE: usize = 20;
const LONGEST_LINE: usize = 160;

/// When output is echoed to stderr, a line that begins with this announces the next case.
pub(super) const CASE_MARK: &str = "\u{1e}case\t";

pub(super) const NO_STDIN: &str = "it reads `stdin()`, but a notebook has none. Use `ask(…)?` or \
                                   `ask_or(…)?`, whichever the file imports";
const PAUSES: &str = "it is too slow, as the check calls it many times. Take out any pauses \
                      (`sleep`)";

/// A check's result: `Ok` with a summary of what it tried, or `Err` with the last case's fault.
pub(crate) type Finding = Result<String, String>;

/// Ends a check with a formatted failure.
macro_rules! fail {
    ($($why:tt)*) => { return Err(format!($($why)*)) };
}
pub(crate) use fail;

pub(super) enum Ending {
    /// The check passed. The text says what it tried.
    Passed(String),
    Failed(Failure),
    /// The function reached a `todo!`, in this file and line.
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
    /// Code that repeats the case in a cell. It may be empty.
    pub(super) code: String,
}

thread_local! {
    static LAST_PANIC: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// A running check. It goes through cases, and a failure is reported under the latest.
#[derive(Clone, Default)]
pub(crate) struct Trial {
    hook: Hook,
    review: Arc<Mutex<Review>>,
}

impl Trial {
    /// A trial that has the process to itself. With `echoes`, its cases and their output are copied
    /// to stderr as they happen. `stdout` is the file that the process's stdout is redirected to.
    pub(super) fn in_own_process(echoes: bool, stdout: Option<File>) -> Self {
        let trial = Self::default();
        trial.hook.state().echoes = echoes;
        trial.hook.state().stdout = stdout;
        trial
    }

    /// Begins a case, such as "rock against scissors". `code` repeats it in a cell, or is empty.
    pub(crate) fn case(&self, description: impl Into<String>, code: impl Into<String>) {
        // The thread that waits for the result holds a second reference to `review`, and drops it
        // at a time-out. So a count of 1 means that this check should stop.
        if Arc::strong_count(&self.review) == 1 {
            hook::stop("its time is up, and nobody waits for the result".into());
        }
        let case = Case { description: description.into(), code: code.into(), ..Case::default() };
        let mut state = self.hook.state();
        state.read_stdout();
        if state.echoes {
            let line = format!("\n{CASE_MARK}{}\t{}\n", case.description, case.code);
            _ = io::stderr().write_all(line.as_bytes());
        }
        state.case = case;
    }

    /// Sets what the person types in the present case.
    pub(crate) fn answer_with(&self, answers: &[&str]) {
        self.hook.state().case.answers = answers.iter().map(|answer| answer.to_string()).collect();
    }

    /// The present case, with what it has printed and asked so far.
    pub(crate) fn snapshot(&self) -> Case {
        let mut state = self.hook.state();
        state.read_stdout();
        state.case.clone()
    }

    pub(crate) fn review(&self) -> MutexGuard<'_, Review> {
        self.review.lock().expect("no graded code runs while the lock is held")
    }

    /// Keeps what a case printed, for the teacher to read.
    pub(crate) fn keep_example(&self, caption: String, case: &Case) {
        let screen = last_lines(&case.screen, LINES_OF_AN_EXAMPLE).join("\n");
        self.review().examples.push(Example { caption, screen });
    }

    /// Makes an earlier case the present one, to report a failure under it.
    pub(crate) fn go_back_to(&self, mut case: Case) {
        case.started = Instant::now();
        self.hook.state().case = case;
    }

    fn failure(&self, why: &str, line: Option<String>) -> Ending {
        let case = &self.hook.state().case;
        let message = format!("{}: {why}", case.description);
        let (output, code) = (case.screen.clone(), case.code.clone());
        Ending::Failed(Failure { message, line, output, code })
    }

    /// Runs a check to its end, or to a time limit.
    pub(super) fn run(&self, check: fn(&Self) -> Finding) -> Ending {
        silence_hooked_panics();
        let started = Instant::now();
        let ((sender, receiver), on_thread) = (mpsc::channel(), self.clone());
        let work = move || _ = sender.send(on_thread.run_here(check));
        if let Err(cause) = thread::Builder::new().stack_size(STACK_BYTES).spawn(work) {
            return self.failure(&format!("no thread could be started for it: {cause}"), None);
        }
        loop {
            match receiver.recv_timeout(Duration::from_millis(100)) {
                Ok(ending) => return ending,
                Err(RecvTimeoutError::Disconnected) => return self.failure("it broke off", None),
                Err(RecvTimeoutError::Timeout) => {}
            }
            if self.hook.state().case.started.elapsed() > TIME_FOR_A_CASE {
                let advice =
                    if in_notebook() { ". It may still run, so restart the kernel" } else { "" };
                return self.failure(&(self.why_it_takes_so_long() + advice), None);
            }
            if started.elapsed() > TIME_FOR_A_PART {
                return self.failure(PAUSES, None);
            }
        }
    }

    fn why_it_takes_so_long(&self) -> String {
        // Without pauses, code that prints would have ended or hit the output limit within 500 ms.
        if self.hook.state().case.last_printed > Duration::from_millis(500) {
            return PAUSES.into();
        }
        if is_reading_stdin() {
            return NO_STDIN.into();
        }
        let seconds = TIME_FOR_A_CASE.as_secs();
        format!("no result after {seconds} s. Look for an endless loop or recursion, or a pause")
    }

    fn run_here(&self, check: fn(&Self) -> Finding) -> Ending {
        self.hook.install();
        let finding = catch_unwind(AssertUnwindSafe(|| check(self)));
        self.hook.state().read_stdout();
        let panic = match finding {
            Ok(Ok(tried)) => return Ending::Passed(tried),
            Ok(Err(why)) => return self.failure(&why, None),
            Err(panic) => panic,
        };
        if let Some(Stopped(why)) = panic.downcast_ref() {
            return self.failure(why, None);
        }
        let message = panic_message(&*panic);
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

/// The last lines of some output that are not blank, each made short and safe to show.
pub(super) fn last_lines(output: &str, count: usize) -> Vec<String> {
    let lines: Vec<_> = output.lines().filter(|line| !line.trim().is_empty()).collect();
    let last = &lines[lines.len().saturating_sub(count)..];
    last.iter().map(|line| one_line(line, LONGEST_LINE)).collect()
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
