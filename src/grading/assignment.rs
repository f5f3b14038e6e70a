//! An assignment's graded parts, checked in order: in this process, or each in one of its own.

use super::checklist::{Checklist, PartResult, Status};
use super::part::Part;
use super::process;
use crate::base::environment::behind_proxy;
use crate::console::output::print_progress;

/// The graded parts of one game.
pub struct Assignment {
    /// The name of the game's module.
    pub(crate) game: &'static str,
    pub(crate) title: &'static str,
    /// Each part comes after the parts that it needs.
    pub(crate) parts: &'static [Part],
}

impl Assignment {
    /// Checks each part in a process of its own, so that a crash in one does not stop the others.
    ///
    /// Each process is this program again, with the same arguments. So the program must call
    /// [`run_part_if_child`](Self::run_part_if_child) before it does anything else.
    pub fn check_in_processes(&self) -> Checklist {
        self.check_each(|part| process::run_in_child(&self.name_of(part), part))
    }

    /// In a process that was started for one of these parts, checks that part and exits.
    pub fn run_part_if_child(&self) {
        for part in self.parts {
            process::run_if_child(&self.name_of(part), part);
        }
    }

    /// For each part in order, the names of the parts that must pass before it is checked.
    pub fn needs(&self) -> Vec<&'static [&'static str]> {
        self.parts.iter().map(|part| part.needs).collect()
    }

    /// Checks each part on a thread of this process, since a cell cannot start itself again.
    pub(crate) fn check_here(&self) -> Checklist {
        // If the cell's process dies, our kernel quotes the last line of progress.
        let show_progress = |text: &str| {
            if behind_proxy() {
                print_progress(text);
            }
        };
        let checklist = self.check_each(|part| {
            show_progress(&format!("Checking {}…", self.name_of(part)));
            part.run_here()
        });
        show_progress("");
        checklist
    }

    /// Whether one part fails, even if those that it needs do not pass. Prints nothing.
    pub(crate) fn fails(&self, name: &str) -> bool {
        let part = self.parts.iter().find(|part| part.name == name);
        part.expect("the name of a graded part").run_here().status == Status::Failed
    }

    fn check_each(&self, run: impl Fn(&Part) -> PartResult) -> Checklist {
        let (mut rows, mut passed) = (Vec::new(), Vec::new());
        for part in self.parts {
            let mut lacking = part.needs.to_vec();
            lacking.retain(|name| !passed.contains(name));
            let result = match part.result_if_blank() {
                Some(result) => result,
                None if lacking.is_empty() => run(part),
                None => PartResult::new(
                    Status::Waiting,
                    format!("needs {} to pass first", lacking.join(", ")),
                ),
            };
            if result.status == Status::Passed {
                passed.push(part.name);
            }
            rows.push((self.name_of(part), result));
        }
        Checklist { title: self.title, rows }
    }

    fn name_of(&self, part: &Part) -> String {
        format!("{}::{}", self.game, part.name)
    }
}
