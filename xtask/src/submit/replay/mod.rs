//! Running a notebook afresh: to check its saved outputs, or to make new ones.

mod answers;
mod sandbox;
mod session;
mod stale;

use std::path::Path;
use std::thread;

use anyhow::{Result, ensure};

pub use answers::{SCRIPTED_MARK, has_answers};
use session::{Session, StandIn};

use super::checks::MEND;
use super::parameters;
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
    Ok((copy.without_compile_notices(), faults))
}

/// The fault of the first cell whose saved output its code does not give. An error means that the
/// check could not be finished.
pub fn first_stale(
    checkout: &Path,
    python: &Python,
    notebook: &Notebook,
) -> Result<Option<String>> {
    step(&format!("Checking {} in a fresh kernel (about as long as Run All)", notebook.name()));
    let was_scripted = !has_answers(notebook)
        && notebook.code_cells().any(|cell| cell.stream("stdout").contains(SCRIPTED_MARK));
    let seed = was_scripted.then(|| parameters::seed(notebook));
    // What was not saved differs between the kernels, and so excuses all that depends on it.
    let stand_ins = [
        StandIn { script: seed, answer: "1" },
        StandIn { script: seed.map(|seed| seed ^ 1), answer: "2" },
    ];
    stale::first(notebook, || {
        let [one, other] = stand_ins.map(|who| Session::start(checkout, python, notebook, who));
        let (mut one, mut other) = (one?, other?);
        Ok(move |cell: Cell, lag| {
            let (one, other) = thread::scope(|scope| {
                let other = scope.spawn(|| {
                    thread::sleep(lag);
                    other.run(cell)
                });
                (one.run(cell), other.join().expect("a session does not panic"))
            });
            let runs = [one?, other?];
            let is_our_fault =
                runs.iter().any(|run| run.made_up_answers && run.outcome.failure.is_some());
            ensure!(!is_our_fault, "{cell} needs answers that were not saved");
            Ok(runs.map(|run| run.outcome))
        })
    })
}
