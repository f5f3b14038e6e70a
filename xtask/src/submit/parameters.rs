//! The seed and the number of games, as the `parameters` cell's text has them.

use anyhow::{Result, bail};

use crate::notebook::{Cell, Notebook, pattern};

const SEED: &str = r"(let\s+(?:mut\s+)?seed\s*(?::\s*Seed\s*)?=)([^;]*);";

pub struct Parameters {
    /// The number of their cell.
    pub cell: usize,
    pub seed: u64,
    pub games: u64,
}

fn cell(notebook: &Notebook) -> Result<Cell<'_>> {
    let tagged: Vec<_> = notebook.code_cells().filter(|cell| cell.has_tag("parameters")).collect();
    match tagged[..] {
        [cell] => Ok(cell),
        [] => bail!(
            "No cell is tagged `parameters`. Select the cell that sets `seed` and `games`, and add \
             the tag under the gears in JupyterLab's right sidebar."
        ),
        [_, second, ..] => bail!("{second} is a second `parameters` cell. Delete one of the two."),
    }
}

impl Parameters {
    pub fn of(notebook: &Notebook) -> Result<Self> {
        let cell = cell(notebook)?;
        // A later `let` hides an earlier one.
        let last = |binding| {
            pattern(binding).captures_iter(&cell.code()).last().map(|found| found[2].to_owned())
        };
        let number = |text: Option<String>, form| {
            pattern(form).captures(text?.trim())?[1].replace('_', "").parse::<u64>().ok()
        };
        let seed = number(last(SEED), r"^Seed::new\(\s*([\d_]+)(?:u64)?\s*\)$");
        let games = number(
            last(r"(let\s+(?:mut\s+)?games\s*(?::\s*u64\s*)?=)([^;]*);"),
            r"^([\d_]+)(?:u64)?$",
        );
        match (seed, games) {
            (Some(seed), Some(games)) => Ok(Self { cell: cell.number, seed, games }),
            _ => bail!(
                "{cell} should give plain numbers, so that the grader can repeat the run. Write \
                 `let seed = Seed::new(2026);` and `let games: u64 = 1000;` with your own."
            ),
        }
    }
}

/// A copy of the notebook with another seed in its `parameters` cell.
pub fn with_seed(notebook: &Notebook, seed: u64) -> Result<Notebook> {
    let cell = cell(notebook)?;
    let source =
        pattern(SEED).replace_all(&cell.source(), format!("$1 Seed::new({seed});")).into_owned();
    let mut copy = notebook.clone();
    copy.json["cells"][cell.number - 1]["source"] = source.into();
    Ok(copy)
}
