//! What stands in for the person and for luck while a thread checks a part of an assignment.
//!
//! On that thread questions get prepared answers, what is told is kept instead of shown, and fresh
//! seeds are the same on every run. A thread cannot be killed, so questions and random numbers
//! have a budget, and using it up unwinds the part. On any other thread the hook does nothing.

use std::cell::RefCell;
use std::panic::resume_unwind;

// The budgets of one case, far above what right code needs.
const MOST_QUESTIONS: usize = 500;
const MOST_GENERATORS: u32 = 50_000;
const MOST_WORDS_A_GENERATOR: u64 = 200_000;
const MOST_TOLD_BYTES: usize = 10_000_000;

thread_local! {
    static HOOK: RefCell<Option<Hook>> = const { RefCell::new(None) };
}

#[derive(Default)]
struct Hook {
    answers: Vec<String>,
    heard: Heard,
    generators: u32,
    fresh_seeds: u64,
}

/// What a part has said in the present case.
#[derive(Clone, Default)]
pub(crate) struct Heard {
    pub(crate) questions: usize,
    /// What it has told since its first question.
    pub(crate) told: String,
}

/// Why a part was stopped. It unwinds as a panic does, but prints nothing.
pub(crate) struct Stopped(pub(crate) String);

pub(crate) fn stop(why: String) -> ! {
    resume_unwind(Box::new(Stopped(why)))
}

/// Hooks this thread for the rest of its life, and gives it new budgets. Questions get these
/// answers in turn, and from the first again when they run out.
pub(crate) fn begin_case(answers: &[&str]) {
    HOOK.with_borrow_mut(|hook| {
        let fresh_seeds = hook.as_ref().map_or(0, |hook| hook.fresh_seeds);
        let answers = answers.iter().map(|answer| answer.to_string()).collect();
        *hook = Some(Hook { answers, fresh_seeds, ..Hook::default() });
    });
}

fn if_hooked<T>(act: impl FnOnce(&mut Hook) -> T) -> Option<T> {
    HOOK.with_borrow_mut(|hook| hook.as_mut().map(act))
}

pub(crate) fn is_on() -> bool {
    if_hooked(|_| ()).is_some()
}

pub(crate) fn heard() -> Heard {
    if_hooked(|hook| hook.heard.clone()).unwrap_or_default()
}

/// The answer to a question, if this thread is hooked.
pub(crate) fn answer() -> Option<String> {
    if_hooked(|hook| {
        let asked = hook.heard.questions;
        if hook.answers.is_empty() {
            stop("it asks a question, but this part should need no person".into());
        }
        if asked == MOST_QUESTIONS {
            stop(format!("it has asked {MOST_QUESTIONS} questions and still goes on"));
        }
        if asked == 0 {
            hook.heard.told.clear();
        }
        hook.heard.questions += 1;
        hook.answers[asked % hook.answers.len()].clone()
    })
}

/// Keeps what is told if this thread is hooked, and says whether it did.
pub(crate) fn capture(text: &str) -> bool {
    let keep = |hook: &mut Hook| {
        hook.heard.told += text;
        if hook.heard.told.len() > MOST_TOLD_BYTES {
            stop("it keeps printing, so a loop seems never to end".into());
        }
    };
    if_hooked(keep).is_some()
}

pub(crate) fn capture_debug(_: &str) -> bool {
    is_on()
}

/// The number of a fresh seed, if this thread is hooked.
pub(crate) fn fresh_seed() -> Option<u64> {
    if_hooked(|hook| {
        hook.fresh_seeds += 1;
        hook.fresh_seeds
    })
}

/// How many random words a new generator may give, if this thread is hooked.
pub(crate) fn budget_of_words() -> Option<u64> {
    if_hooked(|hook| {
        hook.generators += 1;
        if hook.generators > MOST_GENERATORS {
            stop_drawing();
        }
        MOST_WORDS_A_GENERATOR
    })
}

#[cold]
pub(crate) fn stop_drawing() -> ! {
    stop("it keeps drawing random numbers, so a loop seems never to end".into())
}
