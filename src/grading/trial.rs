//! Checks one graded function on its own thread, so that a panic or endless loop can be reported.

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

/// The time limit for one test case. It catches an endless loop that does not prompt, print or draw
/// random numbers. It is short because such a loop may be filling the memory, and correct code
/// takes milliseconds.
const TIME_FOR_A_CASE: Duration = Duration::from_secs(3);
/// The time limit for all test cases of one graded function. It catches code that is a little slow
/// in every case, such as code that sleeps before each move.
pub(super) const TIME_FOR_A_PART: Duration = Duration::from_secs(30);

/// The checking thread's stack is large, so that endless recursion usually hits a limit on prompts,
/// output or random numbers (see `base/hook.rs`) before it overflows. With an even larger stack, a
/// busy machine would reach the time limit first.
const STACK_BYTES: usize = 64 << 20;

const LINES_OF_AN_EXAMPLE: usize = 20;
const LONGEST_LINE: usize = 160;

/// In a child process's stderr, a line that begins with this marker announces the next test case.
pub(super) const CASE_MARK: &str = "\u{1e}case\t";

pub(super) const NO_STDIN: &str = "it reads `stdin()`, but a notebook has none. Use `ask(…)?` or \
                                   `ask_or(…)?`, whichever the file imports";
const PAUSES: &str = "it is too slow, as the check calls it many times. Take out any pauses \
                      (`sleep`)";

/// A check's result: `Ok` with a summary of what was tested, or `Err` with what went wrong.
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
    /// The description of the test case, followed by what went wrong in it.
    pub(super) message: String,
    /// Where the graded function panicked, as in "src/rpsls/game/play.rs, line 9".
    pub(super) line: Option<String>,
    /// What the graded function printed in the failed test case.
    pub(super) output: String,
    /// Code that repeats the case in a cell. It may be empty.
    pub(super) code: String,
}

thread_local! {
    static LAST_PANIC: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// One run of a graded function's check. The check goes through test cases in turn, and a failure
/// is reported with the description of the current case.
#[derive(Clone, Default)]
pub(crate) struct Trial {
    hook: Hook,
    review: Arc<Mutex<Review>>,
}

impl Trial {
    /// Makes a `Trial` for a child process. With `echoes`, test cases and their output are copied
    /// to stderr as they happen. `stdout` is the file that the process's stdout is redirected to.
    pub(super) fn in_own_process(echoes: bool, stdout: Option<File>) -> Self {
        let trial = Self::default();
        trial.hook.state().echoes = echoes;
        trial.hook.state().stdout = stdout;
        trial
    }

    /// Begins a test case with a description such as "rock against scissors". `code` is Rust that a
    /// student can paste into a cell to repeat the case, or is empty.
    pub(crate) fn case(&self, description: impl Into<String>, code: impl Into<String>) {
        // The thread that waits for this check's result holds a second reference to `review`, and
        // drops it at a time-out. So a reference count of 1 means that the check has timed out.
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

    /// Sets the answers that the graded function's input prompts get in the current test case.
    pub(crate) fn answer_with(&self, answers: &[&str]) {
        self.hook.state().case.answers = answers.iter().map(|answer| answer.to_string()).collect();
    }

    /// Returns a copy of the current test case, with its output and prompts so far.
    pub(crate) fn snapshot(&self) -> Case {
        let mut state = self.hook.state();
        state.read_stdout();
        state.case.clone()
    }

    pub(crate) fn review(&self) -> MutexGuard<'_, Review> {
        self.review.lock().expect("no graded code runs while the lock is held")
    }

    /// Saves the last lines of a test case's output, which `cargo mark` shows to the teacher.
    pub(crate) fn keep_example(&self, caption: String, case: &Case) {
        let screen = last_lines(&case.screen, LINES_OF_AN_EXAMPLE).join("\n");
        self.review().examples.push(Example { caption, screen });
    }

    /// Makes an earlier test case current again, so that a failure is reported for that case.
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
        // A function that still prints after 500 ms must be calling `sleep`. Otherwise it would
        // have finished, or hit the output limit, by then.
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

/// Returns whether another thread is blocked reading stdin, by testing whether stdin stays locked.
fn is_reading_stdin() -> bool {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        drop(io::stdin().lock());
        _ = sender.send(());
    });
    receiver.recv_timeout(Duration::from_secs(1)).is_err()
}

/// Makes a panic in a student's function under check record its file and line, and print nothing.
/// Panics on other threads print as usual.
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
