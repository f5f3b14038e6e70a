//! The seed, as the first cell tagged `parameters` spells it.

use anyhow::{Context, Result};

use crate::notebook::{Cell, Notebook, pattern};

const SEED: &str = r"(let\s+(?:mut\s+)?seed\s*(?::\s*Seed\s*)?=)([^;]*);";
const USUAL_SEED: u64 = 2026;

fn cell(notebook: &Notebook) -> Option<Cell<'_>> {
    let sets_seed =
        |cell: &Cell| cell.has_tag("parameters") && pattern(SEED).is_match(&cell.code());
    notebook.code_cells().find(sets_seed)
}

/// The seed for games that answer their own questions.
pub fn seed(notebook: &Notebook) -> u64 {
    let spelled = |cell: Cell| {
        pattern(r"Seed::new\(\s*([\d_]+)").captures(&cell.code())?[1].replace('_', "").parse().ok()
    };
    cell(notebook).and_then(spelled).unwrap_or(USUAL_SEED)
}

/// A copy of the notebook with another seed.
pub fn with_seed(notebook: &Notebook, seed: u64) -> Result<Notebook> {
    let cell = cell(notebook).with_context(|| {
        format!(
            "--seed changes `let seed = …;` in a cell tagged `parameters`, and {} has none. Select \
             that cell, and add the tag under the gears in JupyterLab's right sidebar.",
            notebook.name()
        )
    })?;
    let source =
        pattern(SEED).replace_all(&cell.source(), format!("$1 Seed::new({seed});")).into_owned();
    let mut copy = notebook.clone();
    copy.json["cells"][cell.number - 1]["source"] = source.into();
    Ok(copy)
}
