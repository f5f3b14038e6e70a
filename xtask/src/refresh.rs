//! The committed outputs: making them afresh, and finding them stale.

use std::path::PathBuf;
use std::thread;

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};

use crate::notebook::{Cell, Notebook};
use crate::project::Project;
use crate::python::Python;
use crate::{cache, setup, submit};

const NOTEBOOKS: [&str; 4] =
    ["rpsls.ipynb", "trapdoors.ipynb", "explore.ipynb", "tournament.ipynb"];

/// Each notebook as it is saved, and as it comes out of a fresh kernel.
fn run_all(project: &Project, python: &Python) -> Result<(Vec<Notebook>, Vec<Notebook>)> {
    let read = |name| Notebook::read(&project.checkout.join("notebooks").join(name));
    let saved = NOTEBOOKS.into_iter().map(read).collect::<Result<Vec<_>>>()?;
    let run = |notebook: &Notebook| {
        let fresh = submit::rerun(&project.checkout, python, notebook)?;
        let faults = submit::faults(&fresh);
        ensure!(faults.is_empty(), "In {}:\n{}", notebook.name(), faults.join("\n"));
        let lacks_chart = |cell: &Cell| cell.has_tag("chart") && cell.chart().is_none();
        if let Some(cell) = fresh.code_cells().find(lacks_chart) {
            bail!("In {}, {cell} shows no chart.", notebook.name());
        }
        Ok(fresh)
    };
    // Side by side, since a kernel keeps only one core busy.
    let fresh = thread::scope(|scope| {
        let runs: Vec<_> = saved.iter().map(|notebook| scope.spawn(|| run(notebook))).collect();
        runs.into_iter().map(|run| run.join().expect("no run panics")).collect::<Result<Vec<_>>>()
    })?;
    Ok((saved, fresh))
}

/// The README's picture: its path and the first histogram of wins in the notebooks.
fn picture(project: &Project, notebooks: &[Notebook]) -> Result<(PathBuf, Vec<u8>)> {
    let mut cells = notebooks.iter().flat_map(Notebook::code_cells);
    let chart =
        cells.find(|cell| cell.code().contains("rpsls::plot_outcomes")).and_then(Cell::chart);
    let png = BASE64_STANDARD.decode(chart.context("No notebook charts the wins.")?)?;
    Ok((project.checkout.join("docs/outcomes.png"), png))
}

pub fn save(project: &Project) -> Result<()> {
    let (_, fresh) = run_all(project, &setup::run(project)?)?;
    for notebook in &fresh {
        cache::write(&notebook.path, notebook.to_bytes()?)?;
    }
    let (path, png) = picture(project, &fresh)?;
    cache::write(&path, png)
}

pub fn check(project: &Project, python: &Python) -> Result<()> {
    const REMEDY: &str = "Run `cargo xtask refresh`.";
    let (saved, fresh) = run_all(project, python)?;
    for (saved, fresh) in saved.iter().zip(&fresh) {
        if let Some(cell) = first_difference(saved, fresh) {
            bail!("In {}, the output of {cell} is stale. {REMEDY}", saved.name());
        }
    }
    let (path, png) = picture(project, &fresh)?;
    ensure!(cache::holds(&path, png), "{} is stale. {REMEDY}", path.display());
    Ok(())
}

/// The kernel's records count too, since `cargo submit` refuses a notebook whose records are stale.
fn first_difference<'a>(saved: &'a Notebook, fresh: &Notebook) -> Option<Cell<'a>> {
    let differ = |(saved, fresh): &(Cell, Cell)| saved.outputs() != fresh.outputs();
    saved.code_cells().zip(fresh.code_cells()).find(differ).map(|(saved, _)| saved)
}
