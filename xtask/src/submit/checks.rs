//! What would spoil a hand-in. `docs/code.md` lists the tags and metadata that the checks read.

use super::parameters::Parameters;
use crate::notebook::{Cell, Notebook, excerpt, is_compile_notice, list, pattern, text};

const RUN_ALL: &str = "Choose Run > Restart Kernel and Run All Cells, then save.";

pub(super) fn run_below(cell: usize) -> String {
    format!("Select cell {cell}, choose Run > Run Selected Cell and All Below, then save.")
}

/// Why the notebook cannot be handed in, each with its remedy.
pub fn faults(notebook: &Notebook) -> Vec<String> {
    let mut faults: Vec<_> = notebook.code_cells().filter_map(failure).collect();
    // Everything else would only repeat that cells failed.
    if faults.is_empty() {
        faults.extend(missing_charts(notebook));
        faults.extend(unfinished_game(notebook));
        match Parameters::of(notebook) {
            Ok(parameters) => {
                // One remedy mends them all.
                faults.extend(notebook.code_cells().find_map(|cell| stale(cell, &parameters)))
            }
            Err(error) => faults.push(error.to_string()),
        }
    }
    faults
}

/// The kernel reports a panic, or an error through `?`, only as text on stderr.
fn failure(cell: Cell) -> Option<String> {
    if cell.json["execution_count"].is_null() && !cell.code().is_empty() {
        return Some(format!("{cell} has not been run. {RUN_ALL}"));
    }
    let is_failure = |output: &&serde_json::Value| {
        output["output_type"] == "error"
            || (output["name"] == "stderr" && !is_compile_notice(output))
    };
    let words = |output: &serde_json::Value| text(&output["evalue"]) + &text(&output["text"]);
    let said =
        cell.outputs().iter().filter(is_failure).map(words).reduce(|all, more| all + &more)?;
    let (what, cause) = match pattern(r"panicked at .*\n(.*)").captures(&said) {
        Some(panic) => ("panicked", excerpt(&panic[1])),
        None => {
            ("ended in an error", excerpt(&pattern(r"(?m)^\s*Compiling .*").replace_all(&said, "")))
        }
    };
    Some(format!("{cell} {what}: \"{cause}\". Mend or delete the cell, run it again, then save."))
}

/// The cells whose code calls `function`.
fn calling<'a>(notebook: &'a Notebook, function: &str) -> Vec<Cell<'a>> {
    // `source("rpsls::play_game")` names a function without calling it.
    let quoted = pattern(r#""[^"]*""#);
    notebook
        .code_cells()
        .filter(|cell| quoted.replace_all(&cell.code(), "").contains(function))
        .collect()
}

fn missing_charts(notebook: &Notebook) -> Vec<String> {
    // A cell that the student added has no tag, but a chart that is neither kept nor saved is lost.
    let drawing = pattern(r"(^|[;}])\s*(\w+::)*(plot_\w+|histogram|figure)\(");
    let draws = |code: String| drawing.is_match(&code) && !code.contains(".save(");
    let mut faults: Vec<_> = (notebook.code_cells())
        .filter(|cell| (cell.has_tag("chart") || draws(cell.code())) && cell.chart().is_none())
        .map(|cell| {
            format!(
                "{cell} shows no chart. End it with the chart and no semicolon, run it, then save."
            )
        })
        .collect();
    if faults.is_empty() {
        for function in list(&notebook.json["metadata"]["parlor"]["charts"]).iter().map(text) {
            if calling(notebook, &function).iter().all(|cell| cell.chart().is_none()) {
                let function = excerpt(&function);
                faults.push(format!(
                    "The chart from `{function}` is missing. Add a cell that ends by calling it, run it, then save."
                ));
            }
        }
    }
    faults
}

fn unfinished_game(notebook: &Notebook) -> Option<String> {
    let function = notebook.json["metadata"]["parlor"]["game"].as_str()?;
    let ending = pattern(r"Final score after|WINS!|You win: |The computer wins: ");
    let cells = calling(notebook, function);
    match cells.first() {
        _ if cells.iter().any(|cell| ending.is_match(&cell.output_text())) => None,
        Some(cell) => {
            Some(format!("{cell} shows no finished game. Run it and play to the end, then save."))
        }
        None => Some(format!(
            "There is no finished game. Add a cell that calls `{}`, play to the end, then save.",
            excerpt(function)
        )),
    }
}

/// A `result` names the seed and all the games; a `subset` may name fewer games.
fn stale(cell: Cell, wanted: &Parameters) -> Option<String> {
    if !cell.has_tag("result") && !cell.has_tag("subset") {
        return None;
    }
    let (output, remedy) = (cell.output_text(), run_below(wanted.cell));
    let stamps = pattern(r"(?:([\d,]+) games? of )?seed (\d+)");
    // A filter that leaves no rows leaves no seed to name.
    let is_empty = cell.has_tag("subset") && pattern(r"(?m)^0 games$").is_match(&output);
    if !stamps.is_match(&output) && !is_empty {
        return Some(format!("{cell} shows no result for this seed. {remedy}"));
    }
    let is_stale = |stamp: &regex_lite::Captures| {
        let games =
            stamp.get(1).and_then(|games| games.as_str().replace(',', "").parse::<u64>().ok());
        let fits =
            |games| games == wanted.games || (games < wanted.games && cell.has_tag("subset"));
        stamp[2].parse() != Ok(wanted.seed) || !games.is_none_or(fits)
    };
    let stamp = stamps.captures_iter(&output).find(is_stale)?;
    Some(format!(
        "{cell} shows {}, but cell {} says {} games of seed {}. {remedy}",
        &stamp[0], wanted.cell, wanted.games, wanted.seed
    ))
}
