//! Writes the files for Canvas as drafts, which `Folder::finish` then puts in place.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use serde_json::{Value, json};

use super::folder::Folder;
use super::page::Page;
use super::{BROWSER_VARIABLE, Work, pdf, script};
use crate::cache;
use crate::notebook::{list, printable, text};
use crate::python::Python;

/// The free disk space that is enough to print a PDF, including the browser's temporary profile.
const BYTES_TO_PRINT: usize = 20_000_000;

/// Writes a notebook's `.ipynb`, HTML and PDF files, for `Folder::finish` to move into place.
/// Returns a JSON description of the notebook, for `zip`.
pub fn notebook(
    python: &Python,
    work: &mut Work,
    page: Result<Page>,
    out: &mut Folder,
) -> Result<Value> {
    let name = work.notebook.name();
    let copy = out.draft(&name, &work.bytes)?;
    let (mut html, mut pdf, mut pictures) = (None, None, Vec::new());
    match page {
        Ok(page) => {
            work.warnings.extend(page.warnings);
            pdf = print(python, &page.html, out, &mut work.warnings)?;
            (html, pictures) = (Some(page.html.into_bytes()), page.pictures);
        }
        Err(why) => {
            ensure_room(out)?;
            work.warnings.push(format!("There is no new HTML or PDF, since {why:#}"));
        }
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
    let json = &work.notebook.json;
    Ok(json!({"name": name, "copy": copy, "folder": folder, "json": json, "pictures": pictures}))
}

/// Prints the HTML to PDF, trying each installed browser in turn. If none can print, this adds a
/// warning and returns `None`.
fn print(
    python: &Python,
    html: &str,
    out: &Folder,
    warnings: &mut Vec<String>,
) -> Result<Option<Vec<u8>>> {
    let mut failures = Vec::new();
    for browser in pdf::find_browsers() {
        match pdf::print(python, &browser, html, out.scratch()) {
            Ok((bytes, remarks)) => {
                warnings.extend(remarks);
                return Ok(Some(bytes));
            }
            Err(why) => failures.push(format!("{} was tried, but {why:#}", browser.display())),
        }
        ensure_room(out)?;
    }
    if failures.is_empty() {
        failures.push("no Chrome, Chromium or Edge was found".into());
    }
    warnings.push(format!(
        "Since {}, there is no PDF. Give a browser's path in {BROWSER_VARIABLE}, or print the HTML \
         file from any browser and check that nothing wide is cut off.",
        failures.join(", and ")
    ));
    Ok(None)
}

/// Returns an error if the output or temporary folder has too little space, which it tests by
/// writing a large file. A browser that fails for lack of space does not report the cause.
fn ensure_room(out: &Folder) -> Result<()> {
    for (folder, name) in [(out.scratch(), &out.path), (&env::temp_dir(), &env::temp_dir())] {
        let written = tempfile::tempfile_in(folder)
            .and_then(|mut file| file.write_all(&vec![1; BYTES_TO_PRINT]));
        written.with_context(|| {
            format!("No file was replaced. Could not write in {}", name.display())
        })?;
    }
    Ok(())
}

/// Writes a zip of the project alone into `folder`, and returns its path.
pub fn zip_without_notebooks(python: &Python, folder: &Path) -> Result<PathBuf> {
    let request = json!({"new": [], "notebooks": {}, "zip": "parlor.zip"});
    script::run(&mut script::command(python, "archive.py", folder), &request)?;
    Ok(folder.join("parlor.zip"))
}

/// Writes `parlor.zip` for `Folder::finish` to move into place, and returns its name. It also
/// prints which files the zip holds besides the project's own.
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
