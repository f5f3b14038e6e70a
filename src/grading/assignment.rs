//! Checks an assignment's graded functions in order, in this process or in a child process each.

use super::checklist::{Checklist, PartResult, Status};
use super::part::Part;
use super::process;
use crate::base::environment::behind_proxy;
use crate::console::output::print_progress;

/// The graded functions (*parts*) of one game.
pub struct Assignment {
    /// The name of the game's module.
    pub(crate) game: &'static str,
    pub(crate) title: &'static str,
    /// The graded functions, ordered so that each comes after the ones that it calls.
    pub(crate) parts: &'static [Part],
}

impl Assignment {
    /// Checks each graded function in its own process, so that one crash does not stop the rest.
    ///
    /// Each child process reruns this program with the same arguments. So the program must call
    /// [`run_part_if_child`](Self::run_part_if_child) before it does anything else.
    pub fn check_in_processes(&self) -> Checklist {
        self.check_each(|part| process::run_in_child(&self.name_of(part), part))
    }

    /// If this is a child process that was started to check one graded function, runs that check
    /// and exits. Otherwise does nothing.
    pub fn run_part_if_child(&self) {
        for part in self.parts {
            process::run_if_child(&self.name_of(part), part);
        }
    }

    /// Lists, for each graded function in order, the functions that must pass before it is checked.
    pub fn needs(&self) -> Vec<&'static [&'static str]> {
        self.parts.iter().map(|part| part.needs).collect()
    }

    /// Checks each graded function on a thread of this process. Notebooks use this, because a cell
    /// is not a program that can be rerun as a child process.
    pub(crate) fn check_here(&self) -> Checklist {
        // Print which function is being checked. If that function crashes the cell, Parlor's kernel
        // quotes this progress line, which tells the student where to look.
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

    /// Returns whether the named graded function fails its check, without first checking the
    /// functions that it calls. Prints nothing.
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
