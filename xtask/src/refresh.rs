//! The committed outputs: making them afresh, and finding them stale.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};

use crate::notebook::{Cell, Notebook, pattern, text};
use crate::python::Python;
use crate::{Project, cache, lab, submit};

const NOTEBOOKS: [&str; 3] = ["rpsls.ipynb", "trapdoors.ipynb", "explore.ipynb"];

/// Each notebook as it is saved, and as it comes out of a fresh kernel.
fn run_all(project: &Project, python: &Python) -> Result<(Vec<Notebook>, Vec<Notebook>)> {
    let read = |name| Notebook::read(&project.checkout.join("notebooks").join(name));
    let saved = NOTEBOOKS.into_iter().map(read).collect::<Result<Vec<_>>>()?;
    let fresh = saved.iter().map(|notebook| submit::rerun(notebook, python, None));
    let fresh = fresh.collect::<Result<Vec<_>>>()?;
    submit::refuse_faulty(&fresh)?;
    Ok((saved, fresh))
}

/// The README's picture: its path and the first histogram of wins in the notebooks.
fn picture(project: &Project, notebooks: &[Notebook]) -> Result<(PathBuf, Vec<u8>)> {
    let mut cells = notebooks.iter().flat_map(Notebook::code_cells);
    let chart =
        cells.find(|cell| cell.code().contains("rpsls::plot_outcomes")).and_then(Cell::chart);
    let png = BASE64_STANDARD.decode(chart.context("No notebook charts the wins.")?.trim())?;
    Ok((project.checkout.join("docs/outcomes.png"), png))
}

pub fn save(project: &Project) -> Result<()> {
    let (_, fresh) = run_all(project, &lab::set_up(project)?)?;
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

fn first_difference<'a>(saved: &'a Notebook, fresh: &Notebook) -> Option<Cell<'a>> {
    let mut pairs = saved.code_cells().zip(fresh.code_cells());
    pairs.find(|&(saved, fresh)| results(saved) != results(fresh)).map(|(saved, _)| saved)
}

/// All of a cell's outputs but its progress lines, which depend on the machine's speed.
fn results(cell: Cell) -> String {
    let mut results = String::new();
    for output in cell.outputs() {
        results += &pattern(r"Played \d+% of .*\n").replace_all(&text(&output["text"]), "");
        results
            .extend(output["data"].as_object().into_iter().flatten().map(|(_, form)| text(form)));
    }
    results
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn notebook(outputs: Value) -> Notebook {
        let json = json!({"cells": [{"cell_type": "code", "source": "chart", "outputs": outputs}]});
        Notebook { path: "test.ipynb".into(), json }
    }

    #[test]
    fn a_changed_picture_is_stale_and_a_progress_line_is_not() {
        let chart = |png| json!({"data": {"text/plain": "Wins", "image/png": png}});
        let progress =
            json!({"name": "stdout", "text": "Played 5% of 100 games, about 3 s to go.\n"});
        let saved = notebook(json!([chart("AAAA")]));
        assert!(first_difference(&saved, &notebook(json!([chart("BBBB")]))).is_some());
        assert!(first_difference(&saved, &notebook(json!([]))).is_some());
        assert!(first_difference(&saved, &notebook(json!([progress, chart("AAAA")]))).is_none());
    }
}
