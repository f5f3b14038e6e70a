//! Running a notebook afresh: to check its saved outputs, or to make new ones.

mod answers;
mod late_lines;
mod sandbox;
mod session;
mod stale;

use std::path::Path;
use std::thread;

use anyhow::{Result, ensure};

pub use answers::{SCRIPTED_MARK, has_answers};
use session::{Session, StandIn};

use super::parameters;
use super::remedies::MEND;
use crate::notebook::{Cell, Notebook};
use crate::process::step;
use crate::python::Python;

/// A copy run in a fresh kernel, in which the library's games answer their own questions, and the
/// faults of the cells that failed.
pub fn rerun(
    checkout: &Path,
    python: &Python,
    notebook: &Notebook,
) -> Result<(Notebook, Vec<String>)> {
    let seed = parameters::seed(notebook);
    step(&format!("Running a copy of {} with seed {seed}", notebook.name()));
    let stand_in = StandIn { script: Some(seed), answer: "1" };
    let mut session = Session::start(checkout, python, notebook, stand_in)?;
    let (mut copy, mut faults) = (notebook.clone(), Vec::new());
    for cell in notebook.code_cells() {
        let run = session.run(cell)?;
        faults.extend(run.outcome.failure.map(|failure| format!("{cell} {failure}. {MEND}")));
        copy.json["cells"][cell.number - 1] = run.json;
    }
    Ok((copy, faults))
}

/// The fault of the first cell whose saved output its code does not give. An error means that the
/// check could not be finished.
pub fn first_stale(
    checkout: &Path,
    python: &Python,
    notebook: &Notebook,
) -> Result<Option<String>> {
    step(&format!("Checking {} in a fresh kernel (about as long as Run All)", notebook.name()));
    let start = || {
        let [one, other] =
            stand_ins(notebook).map(|who| Session::start(checkout, python, notebook, who));
        let (mut one, mut other) = (one?, other?);
        Ok(move |cell: Cell| {
            let (one, other) = thread::scope(|scope| {
                let other = scope.spawn(|| other.run(cell));
                (one.run(cell), other.join().expect("a session does not panic"))
            });
            let runs = [one?, other?];
            let is_our_fault =
                runs.iter().any(|run| run.made_up_answers && run.outcome.failure.is_some());
            ensure!(!is_our_fault, "{cell} needs answers that were not saved");
            Ok(runs.map(|run| run.outcome))
        })
    };
    stale::first(notebook, start, |finding| {
        println!(
            "So far it seems that {finding}\nThat may be chance, so the cells up to there run a \
             few more times. If you know that it is not, press Ctrl+C."
        );
    })
}

/// What was not saved differs between the two kernels, and so excuses all that depends on it.
fn stand_ins(notebook: &Notebook) -> [StandIn; 2] {
    let was_scripted = !has_answers(notebook)
        && notebook.code_cells().any(|cell| cell.stream("stdout").contains(SCRIPTED_MARK));
    let seed = was_scripted.then(|| parameters::seed(notebook));
    [
        StandIn { script: seed, answer: "1" },
        StandIn { script: seed.map(|seed| seed ^ 1), answer: "2" },
    ]
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_a_scripted_game_is_scripted_again() {
        let scripts = |stream, text| {
            let notebook = Notebook::of(&[("play()", json!([{"name": stream, "text": text}]))]);
            stand_ins(&notebook).map(|stand_in| stand_in.script)
        };
        assert_eq!(scripts("stdout", "Move? 4 (scripted answer)\n"), [Some(2026), Some(2027)]);
        assert_eq!(scripts("stdin", "Move? 4\n"), [None, None]);
    }
}
