//! Scripted answers to input prompts, for unattended runs such as `cargo submit --rerun`.

use std::collections::BTreeMap;
use std::sync::Mutex;

/// How often each question has been asked.
static ASKED: Mutex<BTreeMap<String, usize>> = Mutex::new(BTreeMap::new());

/// Returns the scripted answer to a question. A repeated question gets the next answer in a list,
/// so a loop that accepts only a move's name, or only "quit", gets that answer eventually.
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

/// Resets the script, so that every prompt gets its first scripted answer again.
pub(crate) fn rewind() {
    ASKED.lock().expect("nothing here panics").clear();
}
