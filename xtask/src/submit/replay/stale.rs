//! Tells stale output from output that honestly varies, by one rule: fresh kernels run the same
//! cells, and whatever they all agree on must be what was saved.
//!
//! Times, unseeded numbers and all that comes from them differ between kernels, and so excuse
//! themselves. Two kernels are enough to clear a cell. Only a suspect needs more.

use anyhow::{Context, Result};

use super::late_lines;
use crate::notebook::{Cell, Notebook, excerpt};
use crate::submit::outcome::Outcome;
use crate::submit::remedies::{MEND, RUN_ALL};

/// The runs that must agree before a cell is called stale. A fair coin that made a cell suspect in
/// two runs falls the same way eight more times once in 256. The runs start from the top, since
/// the coin may be thrown anywhere.
const RUNS: usize = 10;
/// Each later suspect gets this many more, so that the risks of all add up to 1 in 240 at most.
const MORE_RUNS: usize = 4;

/// Judged apart, so that a printed time does not excuse the table below it, and nothing excuses a
/// cell that was emptied.
const ASPECTS: [fn(&Outcome, &Outcome) -> bool; 5] = [
    |one, other| one.failure.is_some() == other.failure.is_some(),
    |one, other| one.is_blank() == other.is_blank(),
    |one, other| one.shows_the_same_as(other),
    |one, other| one.stdout == other.stdout,
    |one, other| one.stderr == other.stderr,
];

/// The first cell that is stale, with the remedy. `start` gives a pair of fresh kernels, and
/// `announce` hears of each suspect before more are started for it.
pub fn first<Twins>(
    notebook: &Notebook,
    start: impl Fn() -> Result<Twins>,
    mut announce: impl FnMut(&str),
) -> Result<Option<String>>
where
    Twins: FnMut(Cell) -> Result<[Outcome; 2]>,
{
    let cells: Vec<_> =
        notebook.code_cells().filter(|cell| !cell.source().trim().is_empty()).collect();
    let mut evidence = Evidence {
        saved: cells.iter().copied().map(Outcome::of).collect(),
        runs: vec![Vec::new(); cells.len()],
        cells,
    };
    let mut suspect = evidence.run_to_suspect(start()?)?;
    let mut needed = RUNS;
    while let Some((index, saved)) = suspect.clone() {
        let cell = evidence.cells[index];
        announce(&finding(cell, &saved, &evidence.runs[index][0]).0);
        let mut pairs = 1;
        while suspect.as_ref().is_some_and(|(still, _)| *still == index) {
            // A cell that mostly fails would take too long to give enough runs that count.
            if evidence.runs[index].len() >= needed || pairs >= 2 * needed {
                let (finding, remedy) = finding(cell, &saved, &evidence.runs[index][0]);
                return Ok(Some(format!("{finding} {remedy}")));
            }
            suspect = (start().and_then(|twins| evidence.run_to_suspect(twins)))
                .with_context(|| format!("{cell} may be out of date, but a further run failed"))?;
            pairs += 1;
        }
        needed += MORE_RUNS;
    }
    Ok(None)
}

struct Evidence<'a> {
    cells: Vec<Cell<'a>>,
    saved: Vec<Outcome>,
    /// For each cell, what it did in the fresh kernels so far. Failures count only while there is
    /// nothing else, or one kernel's mishap would excuse any output.
    runs: Vec<Vec<Outcome>>,
}

impl Evidence<'_> {
    /// Runs from the top to the first cell on which all runs agree against what was saved. Gives
    /// its index and what it saved.
    fn run_to_suspect(
        &mut self,
        mut twins: impl FnMut(Cell) -> Result<[Outcome; 2]>,
    ) -> Result<Option<(usize, Outcome)>> {
        let mut saved = self.saved.clone();
        for (index, &cell) in self.cells.iter().enumerate() {
            let runs = &mut self.runs[index];
            runs.extend(twins(cell)?);
            if runs.iter().any(|run| run.failure.is_none()) {
                runs.retain(|run| run.failure.is_none());
            }
            late_lines::put_back(&mut saved, &self.runs, index);
            let runs = &self.runs[index];
            if cell.source().contains("print!(") {
                late_lines::put_back_open_line(&mut saved[index..], &runs[0]);
            }
            let is_suspect = ASPECTS.iter().any(|agree| {
                runs.iter().all(|run| agree(run, &runs[0])) && !agree(&runs[0], &saved[index])
            });
            if is_suspect {
                return Ok(Some((index, saved.swap_remove(index))));
            }
        }
        Ok(None)
    }
}

/// What is wrong with the cell, and the remedy.
fn finding(cell: Cell, saved: &Outcome, fresh: &Outcome) -> (String, &'static str) {
    match &fresh.failure {
        Some(failure) => (format!("{cell} {failure} when run in a fresh kernel."), MEND),
        None => (format!("{cell} is out of date: {}.", difference(saved, fresh)), RUN_ALL),
    }
}

fn difference(saved: &Outcome, fresh: &Outcome) -> String {
    let [saved, fresh] = [saved, fresh].map(|outcome| {
        let value = outcome.shown.as_ref().map_or("", |(text, _)| text);
        let lines = [value, &outcome.stdout, &outcome.stderr].into_iter().flat_map(str::lines);
        let lines = lines.filter(|line| !line.trim().is_empty());
        lines.map(|line| format!("\"{}\"", excerpt(line))).collect::<Vec<_>>()
    });
    let line =
        |lines: &[String], index: usize| lines.get(index).cloned().unwrap_or("nothing".into());
    match (0..saved.len().max(fresh.len())).find(|&index| saved.get(index) != fresh.get(index)) {
        Some(at) => {
            format!("it shows {} where a fresh run gives {}", line(&saved, at), line(&fresh, at))
        }
        None => "a fresh run gives another output".into(),
    }
}

#[cfg(test)]
mod tests;
