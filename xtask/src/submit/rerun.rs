//! `--rerun` and `--seed`: a notebook's cells, run once in a fresh kernel.

use anyhow::{Context, Result, bail};

use super::script;
use crate::kernel::proxy;
use crate::notebook::{Cell, Notebook, pattern, text};
use crate::process::step;
use crate::python::Python;

const SEED: &str = r"(let\s+(?:mut\s+)?seed\s*(?::\s*Seed\s*)?=)([^;]*);";
const USUAL_SEED: u64 = 2026;

/// Returns a copy with new outputs. As with Run All, the cells below one that fails are not run.
pub fn rerun(python: &Python, notebook: &Notebook) -> Result<Notebook> {
    let seed = seed(notebook).unwrap_or(USUAL_SEED);
    step(&format!("Running {} with seed {seed}", notebook.name()));
    let mut command = script::command(python, "rerun.py", notebook.folder());
    // Only the proxy can tell that a cell has failed.
    command.env_remove(proxy::SWITCH).env("PARLOR_SCRIPTED", seed.to_string());
    let mut reply = script::run(&mut command, &notebook.json)
        .with_context(|| format!("Could not run {}", notebook.name()))?;
    if let Some(cell) = notebook.cells().find(|cell| reply["cell"] == cell.number) {
        bail!("{cell} of {} {}. Nothing was written.", notebook.name(), text(&reply["why"]));
    }
    Ok(Notebook { path: notebook.path.clone(), json: reply["notebook"].take() })
}

pub fn set_seed(notebook: &mut Notebook, seed: u64) -> Result<()> {
    let cell = seed_cell(notebook).with_context(|| {
        format!(
            "--seed changes `let seed = …;` in a cell tagged `parameters`, and {} has none. Select \
             that cell, and add the tag under the gears in JupyterLab's right sidebar.",
            notebook.name()
        )
    })?;
    let (index, source) = (cell.number - 1, cell.source());
    let source = pattern(SEED).replace_all(&source, format!("$1 Seed::new({seed});"));
    notebook.json["cells"][index]["source"] = source.into();
    Ok(())
}

fn seed_cell(notebook: &Notebook) -> Option<Cell<'_>> {
    let sets_seed =
        |cell: &Cell| cell.has_tag("parameters") && pattern(SEED).is_match(&cell.code());
    notebook.code_cells().find(sets_seed)
}

/// The notebook's own seed, which scripted games use too.
fn seed(notebook: &Notebook) -> Option<u64> {
    let code = seed_cell(notebook)?.code();
    pattern(r"Seed::new\(\s*([\d_]+)").captures(&code)?[1].replace('_', "").parse().ok()
}
