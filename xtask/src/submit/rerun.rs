//! Implements `cargo submit --rerun` and `--seed`, which run a notebook again in a fresh kernel.

use anyhow::{Context, Result, bail};

use super::script;
use crate::kernel::proxy;
use crate::notebook::{Cell, Notebook, pattern, text};
use crate::process::step;
use crate::python::Python;

const SEED: &str = r"(let\s+(?:mut\s+)?seed\s*(?::\s*Seed\s*)?=)([^;]*);";
const USUAL_SEED: u64 = 2026;

/// Runs a notebook in a fresh kernel, and returns a copy of it with the new outputs. As with
/// JupyterLab's Run All, the cells below one that fails are not run.
pub fn rerun(python: &Python, notebook: &Notebook) -> Result<Notebook> {
    let seed = seed(notebook);
    let has_one_seed = seed_cell(notebook).is_some_and(|cell| next_seed(notebook, cell).is_none());
    match seed.filter(|_| has_one_seed) {
        Some(seed) => step(&format!("Running {} with seed {seed}", notebook.name())),
        None => step(&format!("Running {}", notebook.name())),
    }
    let mut command = script::command(python, "rerun.py", notebook.folder());
    // Use Parlor's kernel proxy even if the user has turned it off. Without it, evcxr reports a
    // cell that panicked as a success.
    command
        .env_remove(proxy::SWITCH)
        .env("PARLOR_SCRIPTED", seed.unwrap_or(USUAL_SEED).to_string());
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
    if let Some(later) = next_seed(notebook, cell) {
        bail!(
            "--seed changes the seed in cell {} of {}, but {later} sets `seed` again, so the \
             results below it would keep theirs. Delete that `let seed`, or give it another name.",
            cell.number,
            notebook.name()
        );
    }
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

/// Finds a cell below `first` that declares the variable `seed` again. An indented `let` is
/// ignored, since it is probably local to a block.
fn next_seed<'a>(notebook: &'a Notebook, first: Cell) -> Option<Cell<'a>> {
    let sets_seed = pattern(r"(?m)^(\S[^{\n]*; *)?let\b[^=;]*\bseed\b");
    notebook
        .code_cells()
        .find(|cell| cell.number > first.number && sets_seed.is_match(&cell.code()))
}

/// Returns the number in `Seed::new(…)` in the cell tagged `parameters`, if there is one. It also
/// seeds the made-up answers to the games' prompts during `--rerun`.
fn seed(notebook: &Notebook) -> Option<u64> {
    let code = seed_cell(notebook)?.code();
    pattern(r"Seed::new\(\s*([\d_]+)").captures(&code)?[1].replace('_', "").parse().ok()
}
