//! The answers that are given when nobody is at the keyboard.

use std::collections::BTreeMap;
use std::sync::Mutex;

/// How often each question has been asked.
static ASKED: Mutex<BTreeMap<String, usize>> = Mutex::new(BTreeMap::new());

/// A question that is asked again gets the next answer, so a loop that wants words, or a way out,
/// gets them in the end.
pub(crate) fn answer(question: &str) -> &'static str {
    let question = question.to_lowercase();
    let (question, answers) = if question.contains("name") && !question.contains("move") {
        ("name".into(), vec!["Tortoise", "Hare"])
    } else {
        let words = ["Spock", "lizard", "rock", "paper", "quit", "no", "n", "0"];
        (question, [&["3", "4", "5", "1", "2"].repeat(3)[..], &words].concat())
    };
    let mut asked = ASKED.lock().expect("nothing here panics");
    let times = asked.entry(question).and_modify(|times| *times += 1).or_default();
    answers[*times % answers.len()]
}

/// Starts from the first answers again.
pub(crate) fn rewind() {
    ASKED.lock().expect("nothing here panics").clear();
}
