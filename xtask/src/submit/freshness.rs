//! Runs `freshness.py` to find a notebook's out-of-date outputs, and turns its answer into messages
//! for the student.

use anyhow::{Context, Result};

use super::checks::others;
use super::script;
use crate::notebook::{Cell, Notebook, list, printable, text};
use crate::python::Python;

#[derive(Default)]
pub struct Freshness {
    /// The number of each cell whose output is stale, with the reason.
    pub stale: Vec<(usize, String)>,
    /// Says which cells to run, if any are stale or have not run.
    pub remedy: Option<String>,
    /// The number of the first cell that `remedy` tells the student to run.
    pub start: Option<u64>,
    /// Why the outputs could not be checked, if they could not.
    pub unchecked: Option<String>,
}

impl Freshness {
    pub fn of(python: &Python, notebook: &Notebook) -> Result<Self> {
        let mut command = script::command(python, "freshness.py", notebook.folder());
        let reply = script::run(&mut command, &notebook.json)?;
        let mut stale = Vec::new();
        for entry in list(&reply["stale"]) {
            let number = entry["cell"].as_u64().context("A stale cell has no number")?;
            stale.push((number as usize, printable(&text(&entry["why"]))));
        }
        let field = |key| reply[key].as_str().map(String::from);
        let start = reply["start"].as_u64();
        Ok(Self { stale, remedy: field("remedy"), start, unchecked: field("unchecked") })
    }

    /// Returns one message for each reason why outputs are out of date, naming the cells affected.
    pub fn faults(&self, notebook: &Notebook) -> Vec<String> {
        let mut faults = Vec::new();
        for (number, why) in &self.stale {
            let has_reason = |cell: &Cell| self.stale.contains(&(cell.number, why.clone()));
            let cells: Vec<_> = notebook.code_cells().filter(has_reason).collect();
            if let [first, rest @ ..] = &cells[..]
                && first.number == *number
            {
                faults.push(format!("{first} is out of date: {why}.{}", others(rest)));
            }
        }
        faults
    }
}
