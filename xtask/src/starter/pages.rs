//! The starter's README, pages and notebooks.

use std::path::{Path, PathBuf};

use anyhow::Result;
use regex_lite::Captures;
use serde_json::json;

use super::contents::{Files, beside, change_text};
use crate::notebook::{Notebook, pattern};

pub fn fit_for_students(files: &mut Files) -> Result<()> {
    files.insert("README.md".into(), include_str!("for-students.md").into());
    let places: Vec<PathBuf> = files.keys().cloned().collect();
    for place in &places {
        if place.starts_with("docs") {
            change_text(files, place, |page| Ok(without_dead_links(page, place, &places)))?;
        } else if place.starts_with("notebooks") {
            files.insert(place.clone(), without_outputs(place, &files[place])?);
        }
    }
    Ok(())
}

/// The outputs show the answers' code.
fn without_outputs(place: &Path, bytes: &[u8]) -> Result<Vec<u8>> {
    let mut notebook = Notebook::parse(place, bytes)?;
    for cell in notebook.json["cells"].as_array_mut().into_iter().flatten() {
        if cell["cell_type"] == "code" {
            cell["outputs"] = json!([]);
            cell["execution_count"] = json!(null);
        }
    }
    notebook.to_bytes()
}

/// A link to a page that stays out keeps only its words.
fn without_dead_links(page: &str, place: &Path, places: &[PathBuf]) -> String {
    let mend = |link: &Captures| match places.contains(&beside(place, &link[2])) {
        true => link[0].to_owned(),
        false => link[1].to_owned(),
    };
    pattern(r"\[([^\[\]]+)\]\(([\w./-]+\.\w+)(?:#[\w-]*)?\)").replace_all(page, mend).into()
}
