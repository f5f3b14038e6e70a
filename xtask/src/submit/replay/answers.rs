//! Answering a cell's questions as the student did.

use crate::notebook::{Cell, Notebook};

/// Follows each answer that no person gave, here and in the library's scripted games.
pub const SCRIPTED_MARK: &str = " (scripted answer)";

/// An unseeded game may ask more often than it did. After these answers come empty ones, which
/// stop the library's games, and then none.
const MOST_EXTRA_ANSWERS: usize = 30;
const MOST_EMPTY_ANSWERS: usize = 5;

pub struct Answers {
    /// Each is a question and its answer.
    saved: Vec<String>,
    stand_in: &'static str,
    given: usize,
}

pub fn has_answers(notebook: &Notebook) -> bool {
    notebook.code_cells().any(|cell| !Answers::of(cell, "").saved.is_empty())
}

impl Answers {
    /// `stand_in` serves where none were saved, as by editors other than JupyterLab.
    pub fn of(cell: Cell, stand_in: &'static str) -> Self {
        let lines = cell.stream("stdin");
        let saved = lines.lines().filter(|line| !line.ends_with(SCRIPTED_MARK));
        Self { saved: saved.map(Into::into).collect(), stand_in, given: 0 }
    }

    pub fn were_made_up(&self) -> bool {
        self.given > self.saved.len()
    }

    /// The next answer, or `None` if the cell will not stop asking.
    pub fn to(&mut self, prompt: &str) -> Option<&str> {
        let index = self.given;
        self.given += 1;
        match index.saturating_sub(self.saved.len()).checked_sub(MOST_EXTRA_ANSWERS) {
            Some(empty) => (empty < MOST_EMPTY_ANSWERS).then_some(""),
            None if self.saved.is_empty() => Some(self.stand_in),
            None => {
                let line = &self.saved[index % self.saved.len()];
                // A question that holds a random number is not the one that was saved.
                let last_word = || line.rsplit(' ').next();
                line.strip_prefix(prompt).or_else(last_word).map(str::trim)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn answers(saved: &str) -> Answers {
        let notebook = Notebook::of(&[("", json!([{"name": "stdin", "text": saved}]))]);
        Answers::of(notebook.cells().next().unwrap(), "1")
    }

    #[test]
    fn saved_answers_are_given_in_order_and_then_again() {
        let mut answers = answers("Name?  Ada King\nYou rolled 4. Go on? yes\n");
        assert_eq!(answers.to("Name? "), Some("Ada King"));
        assert_eq!(answers.to("You rolled 6. Go on?"), Some("yes"));
        assert!(!answers.were_made_up());
        assert_eq!(answers.to("Name? "), Some("Ada King"));
        assert!(answers.were_made_up());
    }

    #[test]
    fn endless_questions_get_stand_ins_then_empty_answers_then_none() {
        let mut answers = answers("Move? 7 (scripted answer)\n");
        let given: Vec<_> = std::iter::from_fn(|| answers.to("Move?").map(String::from)).collect();
        assert_eq!(given, [vec!["1"; MOST_EXTRA_ANSWERS], vec![""; MOST_EMPTY_ANSWERS]].concat());
    }
}
