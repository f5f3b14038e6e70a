//! Adapts the README, the pages of the manual and the notebooks for a starter.

use std::path::{Path, PathBuf};

use anyhow::Result;
use regex_lite::Captures;
use serde_json::json;

use super::contents::{Files, beside, change_text};
use crate::notebook::{Notebook, list, pattern, text};

const SEED_LINE: &str = r"(?m)^let seed = Seed::new\((\d+)\);$";

pub fn fit_for_students(files: &mut Files) -> Result<()> {
    files.insert("README.md".into(), include_str!("for-students.md").into());
    let places: Vec<PathBuf> = files.keys().cloned().collect();
    for place in &places {
        if place.starts_with("docs") {
            change_text(files, place, |page| Ok(without_dead_links(page, place, &places)))?;
        } else if place.starts_with("notebooks") {
            files.insert(place.clone(), notebook_for_students(place, &files[place])?);
        }
    }
    Ok(())
}

/// Returns the notebook without its outputs, which show the solution's code. It also adds a comment
/// asking students to choose their own seed, so that they do not all hand in the same charts.
fn notebook_for_students(place: &Path, bytes: &[u8]) -> Result<Vec<u8>> {
    let mut notebook = Notebook::parse(place, bytes)?;
    let (asks_for_seed, seed) = (notebook.is_assignment(), pattern(SEED_LINE));
    for cell in notebook.json["cells"].as_array_mut().into_iter().flatten() {
        if cell["cell_type"] == "code" {
            cell["outputs"] = json!([]);
            cell["execution_count"] = json!(null);
            let source = text(&cell["source"]);
            if asks_for_seed && list(&cell["metadata"]["tags"]).contains(&json!("parameters")) {
                let request = "$0 // Change $1 to a number of your own.";
                cell["source"] = json!(seed.replace(&source, request));
            }
        }
    }
    notebook.to_bytes()
}

/// Replaces each link to a file that the starter does not have by the link's text.
fn without_dead_links(page: &str, place: &Path, places: &[PathBuf]) -> String {
    let mend = |link: &Captures| match places.contains(&beside(place, &link[2])) {
        true => link[0].to_owned(),
        false => link[1].to_owned(),
    };
    pattern(r"\[([^\[\]]+)\]\(([\w./-]+\.\w+)(?:#[\w-]*)?\)").replace_all(page, mend).into()
}
