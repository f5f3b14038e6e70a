//! The *hook*, which replaces the keyboard, the screen and `Seed::fresh` on a thread that checks a
//! student's function.
//!
//! On the checking thread, input prompts get prepared answers, output is captured, and
//! `Seed::fresh` counts up from 1. A thread cannot be killed, so prompts, output and random numbers
//! each have a limit, and exceeding one unwinds the thread. Other threads are unaffected.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read, Write};
use std::panic::resume_unwind;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::text::one_line;

// These limits stop endless loops in a student's function. They apply to each test case, and are
// far above what correct code needs.
pub(crate) const MOST_QUESTIONS: usize = 500;
const MOST_GENERATORS: u32 = 50_000;
const MOST_WORDS_A_GENERATOR: u64 = 200_000;
const MOST_PRINTED_BYTES: usize = 10_000_000;

thread_local! {
    static HOOK: RefCell<Option<Hook>> = const { RefCell::new(None) };
}

/// Records the prompts and output of a student's function while it is checked. Clones share the
/// record, so that another thread can report it if the function times out.
#[derive(Clone, Default)]
pub(crate) struct Hook(Arc<Mutex<State>>);

#[derive(Default)]
pub(crate) struct State {
    pub(crate) case: Case,
    /// Whether captured output is also copied to stderr, so that the parent process can still read
    /// it if this process crashes.
    pub(crate) echoes: bool,
    /// The file that this process's real stdout goes to, if its text is to be captured too.
    pub(crate) stdout: Option<File>,
    fresh_seeds: u64,
}

/// One test case of a check: a call of a graded function, or a batch of calls.
#[derive(Clone)]
pub(crate) struct Case {
    /// Names the test case in a failure message, as in "rock against scissors".
    pub(crate) description: String,
    /// Code that a student can paste into a cell to repeat the case. It may be empty.
    pub(crate) code: String,
    pub(crate) started: Instant,
    /// The time from the start of the test case to its latest output.
    pub(crate) last_printed: Duration,
    /// All that a person would have seen: output, questions, answers and the lines of `dbg!`.
    pub(crate) screen: String,
    /// The printed text and prompts, without typed answers or `dbg!` lines. A check judges this
    /// text.
    pub(crate) output: String,
    pub(crate) questions: Vec<Question>,
    /// The prepared answers to input prompts. They are used in order, and repeat when they run out.
    pub(crate) answers: Vec<String>,
    /// How many random number generators the case has created.
    pub(crate) generators: u32,
}

#[derive(Clone)]
pub(crate) struct Question {
    pub(crate) answer: String,
    /// How many bytes the test case had printed (`Case::output`) when this prompt was answered.
    pub(crate) answered_at: usize,
}

impl Default for Case {
    fn default() -> Self {
        Self {
            description: "at the start".into(),
            code: String::new(),
            started: Instant::now(),
            last_printed: Duration::ZERO,
            screen: String::new(),
            output: String::new(),
            questions: Vec::new(),
            answers: Vec::new(),
            generators: 0,
        }
    }
}

impl Hook {
    /// Captures the calling thread's prompts and output in this `Hook`, until the thread ends.
    pub(crate) fn install(&self) {
        HOOK.set(Some(self.clone()));
    }

    pub(crate) fn state(&self) -> MutexGuard<'_, State> {
        // A poisoned mutex is safe to use here: `stop` may unwind while the lock is held, but never
        // while the state is half updated.
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    /// Adds to the test case's captured output whatever has been written to the real stdout, as by
    /// `std::println!`, since the last call.
    pub(crate) fn read_stdout(&mut self) {
        let Some(file) = &self.stdout else { return };
        let mut bytes = Vec::new();
        _ = io::stdout().flush();
        _ = file.take(MOST_PRINTED_BYTES as u64).read_to_end(&mut bytes);
        let text = String::from_utf8_lossy(&bytes);
        self.case.output += &text;
        self.case.screen += &text;
    }

    fn show(&mut self, text: &str) {
        self.case.screen += text;
        self.case.last_printed = self.case.started.elapsed();
        if self.echoes {
            _ = io::stderr().write_all(text.as_bytes());
        }
        if self.case.screen.len() > MOST_PRINTED_BYTES {
            stop("it keeps printing, so a loop seems never to end".into());
        }
    }
}

/// The reason why a graded function was stopped. It unwinds as a panic does, but prints nothing.
pub(crate) struct Stopped(pub(crate) String);

pub(crate) fn stop(why: String) -> ! {
    resume_unwind(Box::new(Stopped(why)))
}

fn if_hooked<T>(act: impl FnOnce(&mut State) -> T) -> Option<T> {
    HOOK.with_borrow(|hook| Some(act(&mut hook.as_ref()?.state())))
}

pub(crate) fn is_on() -> bool {
    HOOK.with_borrow(Option::is_some)
}

/// Returns the prepared answer to an input prompt, or `None` if no check runs on this thread.
pub(crate) fn answer(prompt: &str) -> Option<String> {
    if_hooked(|state| {
        state.read_stdout();
        let Case { answers, output, questions, .. } = &mut state.case;
        let asked = questions.len();
        if answers.is_empty() {
            stop(format!("it asks \"{prompt}\", but this function should ask nothing"));
        }
        if asked == MOST_QUESTIONS {
            stop(format!(
                "it keeps asking \"{}\", and never finishes. The check types only moves and names, \
                 so no question may insist on another answer",
                one_line(prompt, 70)
            ));
        }
        let answer = answers[asked % answers.len()].clone();
        *output += &format!("{prompt}\n");
        questions.push(Question { answer: answer.clone(), answered_at: output.len() });
        state.show(&format!("{prompt} {answer}\n"));
        answer
    })
}

/// Captures printed text if a check runs on this thread, and returns whether it did.
pub(crate) fn capture(text: &str) -> bool {
    let record = |state: &mut State| {
        state.read_stdout();
        state.case.output += text;
        state.show(text);
    };
    if_hooked(record).is_some()
}

/// Captures `dbg!` output if a student's function is being checked on this thread, and returns
/// whether it did. The output appears in the check's report, and never affects the result.
pub(crate) fn capture_debug(text: &str) -> bool {
    if_hooked(|state| state.show(text)).is_some()
}

/// Returns the number for `Seed::fresh` (1, 2, 3, …), or `None` if no check runs on this thread.
pub(crate) fn fresh_seed() -> Option<u64> {
    if_hooked(|state| {
        state.fresh_seeds += 1;
        state.fresh_seeds
    })
}

/// Returns how many random 64-bit numbers a new generator may draw before it is taken to be in an
/// endless loop. Returns `None`, for no limit, if no check runs on this thread.
pub(crate) fn budget_of_words() -> Option<u64> {
    if_hooked(|state| {
        state.case.generators += 1;
        if state.case.generators > MOST_GENERATORS {
            stop_drawing();
        }
        MOST_WORDS_A_GENERATOR
    })
}

#[cold]
pub(crate) fn stop_drawing() -> ! {
    stop("it keeps drawing random numbers, so a loop or a recursion seems never to end".into())
}
