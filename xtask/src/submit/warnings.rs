//! What the student probably wants to change, though the hand-in is written.

use std::collections::HashMap;

use super::checks::run_below;
use crate::notebook::{Cell, Notebook, pattern};

pub fn warnings(notebook: &Notebook) -> Vec<String> {
    let has_placeholder = |cell: &Cell| {
        ["your name here", "your course here"].iter().any(|p| cell.source().contains(p))
    };
    let placeholder = notebook.cells().find(has_placeholder).map(|cell| {
        format!("Cell {} still has the placeholder for your name or course. Double-click it to edit it.", cell.number)
    });
    let scripted =
        notebook.code_cells().find(|cell| cell.output_text().contains("(scripted answer)"));
    let scripted = scripted.map(|cell| {
        format!("{cell} shows scripted answers. To hand in a game of your own, run the notebook in JupyterLab and save it.")
    });
    placeholder.into_iter().chain(scripted).chain(out_of_order(notebook)).collect()
}

/// A variable that was set again after a cell below had used it. It may have kept its value.
fn out_of_order(notebook: &Notebook) -> Option<String> {
    let (binding, word) = (pattern(r"\blet\s+(?:mut\s+)?(\w+)"), pattern(r#""[^"]*"|\.?\w+"#));
    let run_number = |cell: Cell| cell.json["execution_count"].as_u64();
    let mut set_in = HashMap::new();
    notebook.code_cells().find_map(|cell| {
        let code = cell.code();
        set_in.extend(binding.captures_iter(&code).map(|found| (found[1].to_owned(), cell)));
        let mut used = word.find_iter(&code).filter_map(|word| set_in.get_key_value(word.as_str()));
        let (name, setter) = used.find(|(_, setter)| run_number(**setter) > run_number(cell))?;
        Some(format!(
            "Cell {} set `{name}` again after cell {} had used it, so the results below may be out \
             of date. {}",
            setter.number,
            cell.number,
            run_below(setter.number)
        ))
    })
}
