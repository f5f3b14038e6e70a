//! Trying one part on a thread of its own, where a panic or an endless loop harms nothing else.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, Once};
use std::thread;
use std::time::{Duration, Instant};

use crate::environment::in_notebook;
use crate::hook::{self, Stopped};

/// The last resort, for a loop that neither asks nor draws. A right case takes milliseconds, and
/// such a loop may be filling the memory.
const TIME_FOR_A_CASE: Duration = Duration::from_secs(3);
/// For code that is merely slow in every case, as with a pause before each move.
const TIME_FOR_A_PART: Duration = Duration::from_secs(30);

/// Room for a function that calls itself to use up its budget of draws before its stack.
const STACK_BYTES: usize = 256 << 20;

/// What a check found: what it tried, if all was right, or else what was wrong in the last case.
pub(crate) type Finding = Result<String, String>;

/// Ends a check with a formatted failure.
macro_rules! fail {
    ($($why:tt)*) => { return Err(format!($($why)*)) };
}
pub(crate) use fail;

pub(crate) enum Ending {
    Right(String),
    /// The case with what was wrong in it, and the line of a panic.
    Wrong(String, Option<Line>),
    /// It reached a `todo!`.
    Unwritten(Option<Line>),
}

pub(crate) struct Line {
    pub(crate) file: String,
    pub(crate) number: u32,
}

thread_local! {
    static LAST_PANIC: RefCell<Option<Line>> = const { RefCell::new(None) };
}

/// The case that is being tried, in the game's words, and since when.
#[derive(Clone)]
pub(crate) struct Trial(Arc<Mutex<(String, Instant)>>);

impl Trial {
    /// Begins a case, such as "rock against scissors". Any failure is reported under these words.
    pub(crate) fn case(&self, words: impl Into<String>) {
        self.case_with_answers(words, &[]);
    }

    /// Begins a case in which the person gives these answers.
    pub(crate) fn case_with_answers(&self, words: impl Into<String>, answers: &[&str]) {
        if Arc::strong_count(&self.0) == 1 {
            hook::stop("its time is up, and nobody waits for the result".into());
        }
        *self.0.lock().expect("nothing here panics") = (words.into(), Instant::now());
        hook::begin_case(answers);
    }

    fn present_case(&self) -> (String, Instant) {
        self.0.lock().expect("nothing here panics").clone()
    }

    fn wrong(&self, why: &str, line: Option<Line>) -> Ending {
        Ending::Wrong(format!("{}: {why}", self.present_case().0), line)
    }

    /// Runs a check to its end, or to a time limit.
    pub(crate) fn run(check: impl FnOnce(&Self) -> Finding + Send + 'static) -> Ending {
        silence_hooked_panics();
        let begun = Instant::now();
        let trial = Self(Arc::new(Mutex::new(("at the start".into(), begun))));
        let ((sender, receiver), on_thread) = (mpsc::channel(), trial.clone());
        let work = move || _ = sender.send(on_thread.run_here(check));
        if let Err(cause) = thread::Builder::new().stack_size(STACK_BYTES).spawn(work) {
            return trial.wrong(&format!("no thread could be started to check it: {cause}"), None);
        }
        loop {
            match receiver.recv_timeout(Duration::from_millis(100)) {
                Ok(ending) => return ending,
                Err(RecvTimeoutError::Disconnected) => return trial.wrong("it broke off", None),
                Err(RecvTimeoutError::Timeout) => {}
            }
            if trial.present_case().1.elapsed() > TIME_FOR_A_CASE {
                let advice =
                    if in_notebook() { ". It still runs, so restart the kernel" } else { "" };
                let seconds = TIME_FOR_A_CASE.as_secs();
                let why = format!("no result after {seconds} s, so a loop seems never to end");
                return trial.wrong(&(why + advice), None);
            }
            if begun.elapsed() > TIME_FOR_A_PART {
                return trial.wrong("it is too slow to check. Take out any pauses", None);
            }
        }
    }

    fn run_here(&self, check: impl FnOnce(&Self) -> Finding) -> Ending {
        hook::begin_case(&[]);
        let panic = match catch_unwind(AssertUnwindSafe(|| check(self))) {
            Ok(Ok(tried)) => return Ending::Right(tried),
            Ok(Err(why)) => return self.wrong(&why, None),
            Err(panic) => panic,
        };
        if let Some(Stopped(why)) = panic.downcast_ref() {
            return self.wrong(why, None);
        }
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or(panic.downcast_ref().copied()).unwrap_or("no message");
        if message.starts_with("not yet implemented") || message.starts_with("not implemented") {
            return Ending::Unwritten(LAST_PANIC.take());
        }
        self.wrong(&format!("it panicked with \"{message}\""), LAST_PANIC.take())
    }
}

/// Makes a panic on a hooked thread note its line and print nothing. Others print as before.
fn silence_hooked_panics() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let as_before = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !hook::is_on() {
                return as_before(panic);
            }
            let line = |at: &panic::Location| Line { file: at.file().into(), number: at.line() };
            LAST_PANIC.set(panic.location().map(line));
        }));
    });
}
