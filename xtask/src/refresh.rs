//! `cargo xtask refresh` saves new outputs in the project's notebooks, and `cargo verify` checks that
//! the saved ones are still right.

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

use crate::notebook::{Cell, Notebook, RECORD};
use crate::project::Project;
use crate::python::Python;
use crate::{cache, setup, submit};

const NOTEBOOKS: [&str; 4] =
    ["rpsls.ipynb", "trapdoors.ipynb", "explore.ipynb", "tournament.ipynb"];
const PICTURE: &str = "docs/outcomes.png";

/// Runs the project's notebooks in fresh kernels. Returns the saved versions and the new ones.
fn run_all(project: &Project, python: &Python) -> Result<(Vec<Notebook>, Vec<Notebook>)> {
    let read = |name| Notebook::read(&project.checkout.join("notebooks").join(name));
    let saved = NOTEBOOKS.into_iter().map(read).collect::<Result<Vec<_>>>()?;
    let run = |notebook: &Notebook| {
        let fresh = submit::rerun(python, notebook)?;
        let faults = submit::faults(&fresh);
        ensure!(faults.is_empty(), "In {}:\n{}", notebook.name(), faults.join("\n"));
        let lacks_chart = |cell: &Cell| cell.has_tag("chart") && cell.chart().is_none();
        if let Some(cell) = fresh.code_cells().find(lacks_chart) {
            bail!("In {}, {cell} shows no chart.", notebook.name());
        }
        Ok(fresh)
    };
    // The notebooks run at the same time, since one kernel keeps only one core busy.
    let fresh = submit::side_by_side(&saved, run).into_iter().collect::<Result<_>>()?;
    Ok((saved, fresh))
}

/// The README's picture: the first histogram of wins in the notebooks.
fn picture(notebooks: &[Notebook]) -> Result<Vec<u8>> {
    let mut cells = notebooks.iter().flat_map(Notebook::code_cells);
    let chart =
        cells.find(|cell| cell.code().contains("rpsls::plot_outcomes")).and_then(Cell::chart);
    Ok(BASE64_STANDARD.decode(chart.context("No notebook charts the wins.")?)?)
}

pub fn save(project: &Project) -> Result<()> {
    let (_, fresh) = run_all(project, &setup::run(project)?)?;
    for notebook in &fresh {
        cache::write(&notebook.path, notebook.to_bytes()?)?;
    }
    cache::write(&project.checkout.join(PICTURE), picture(&fresh)?)
}

/// Returns a cell's outputs, except the hidden one in which the kernel records details of the run.
/// That one holds the time, so it would never compare equal.
fn visible_outputs(cell: Cell<'_>) -> Vec<&Value> {
    cell.outputs().iter().filter(|output| output["metadata"][RECORD].is_null()).collect()
}

pub fn check(project: &Project, python: &Python) -> Result<()> {
    const REMEDY: &str = "Run `cargo xtask refresh`.";
    let (saved, fresh) = run_all(project, python)?;
    for (saved, fresh) in saved.iter().zip(&fresh) {
        let freshness = submit::Freshness::of(python, saved)?;
        let faults = freshness.faults(saved).into_iter().chain(freshness.unchecked);
        let faults = faults.collect::<Vec<_>>().join("\n");
        ensure!(faults.is_empty(), "In {}: {faults}\n{REMEDY}", saved.name());
        for (cell, fresh) in saved.code_cells().zip(fresh.code_cells()) {
            let is_same = visible_outputs(cell) == visible_outputs(fresh);
            ensure!(is_same, "In {}, the output of {cell} is stale. {REMEDY}", saved.name());
        }
    }
    let is_same = cache::holds(&project.checkout.join(PICTURE), picture(&fresh)?);
    ensure!(is_same, "{PICTURE} is stale. {REMEDY}");
    Ok(())
}
