//! Writing the files for Canvas.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::folder::Folder;
use super::page::Page;
use super::{BROWSER_VARIABLE, Work, pdf, script};
use crate::cache;
use crate::notebook::{Cell, list, printable, text};
use crate::python::Python;

/// Drafts a notebook with its page and its PDF. Returns what `zip` needs to know of it.
pub fn notebook(work: &mut Work, page: Result<Page>, out: &mut Folder) -> Result<Value> {
    let name = work.notebook.name();
    let copy = out.draft(&name, &work.bytes)?;
    let (mut html, mut pdf, mut pictures) = (None, None, Vec::new());
    match page {
        Ok(page) => {
            work.warnings.extend(page.warnings);
            match pdf::print(&page.html, out.scratch(), &mut work.warnings) {
                Ok(bytes) => pdf = Some(bytes),
                Err(why) => work.warnings.push(format!(
                    "Since {why:#}, there is no PDF. Give a browser's path in {BROWSER_VARIABLE}, \
                     or print the HTML file from any browser and see that nothing wide is cut off."
                )),
            }
            (html, pictures) = (Some(page.html.into_bytes()), page.pictures);
        }
        Err(why) => work.warnings.push(format!("There is no new HTML or PDF, since {why:#}")),
    }

    let has_changed = !cache::holds(&out.path.join(&copy), &work.bytes);
    work.upload = copy.clone();
    for (ending, bytes) in [("html", html), ("pdf", pdf)] {
        let wanted = Path::new(&name).with_extension(ending).to_string_lossy().into_owned();
        if let Some(bytes) = bytes {
            let readable = out.draft(&wanted, &bytes)?;
            work.upload = format!("{copy}, and {readable} for reading without Jupyter");
        } else if has_changed && let Some(old) = out.withdraw(&wanted) {
            work.warnings.push(format!("{old} showed an earlier version, and was removed."));
        }
    }
    let folder = serde_json::to_value(std::path::absolute(work.notebook.folder())?)?;
    let cells: Vec<_> = work.notebook.code_cells().map(Cell::source).collect();
    Ok(json!({"name": name, "copy": copy, "folder": folder, "cells": cells, "pictures": pictures}))
}

/// Drafts the zip, says what it holds beyond the project's own files, and returns its name.
pub fn zip(python: &Python, new: &[Value], out: &mut Folder) -> Result<String> {
    let packed = "packed.zip";
    let request = json!({"new": new, "notebooks": out.notebooks, "zip": packed});
    let mut pack = script::command(python, "archive.py", out.scratch());
    let mut reply =
        script::run(&mut pack, &request).with_context(|| out.failure_to("write", "parlor.zip"))?;
    out.notebooks = serde_json::from_value(reply["notebooks"].take())?;
    println!("Beyond the project's own files, the zip holds:");
    for place in list(&reply["added"]) {
        println!("  {}", printable(&text(place)));
    }
    for warning in list(&reply["warnings"]) {
        println!("\nWarning: {}", printable(&text(warning)));
    }
    out.draft("parlor.zip", &fs::read(out.scratch().join(packed))?)
}
