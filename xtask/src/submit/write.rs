//! Writing the files for Canvas.

use std::path::Path;

use anyhow::{Context, Result};

use super::contents::{Contents, Home};
use super::folder::Folder;
use super::page::Page;
use super::{BROWSER_VARIABLE, Work, find_browser, pdf, script};
use crate::cache;
use crate::notebook::excerpt;
use crate::python::Python;

/// Drafts a notebook with its page and its PDF. Returns a line that says which to upload.
pub fn notebook(
    checkout: &Path,
    work: &mut Work,
    page: Result<Page>,
    out: &mut Folder,
) -> Result<String> {
    let (name, home) = (work.notebook.name(), Home::of(checkout, &work.notebook)?);
    let pictures = page.as_ref().map_or(&[][..], |page| &page.pictures);
    let contents = Contents::of_notebook(&home, &work.notebook, pictures);
    work.warnings.extend(contents.warnings);
    let copy = out.draft(&name, &work.bytes)?;
    out.note_notebook(home.place.join(&name), copy.clone(), contents.files);

    let forms = match page {
        Ok(page) => readable_forms(page, out.scratch(), &mut work.warnings),
        Err(why) => {
            work.warnings.push(format!("There is no new HTML or PDF, since {why:#}"));
            [None, None]
        }
    };
    let has_changed = !cache::holds(&out.path.join(&copy), &work.bytes);
    let mut line = format!("  {copy}");
    for (ending, bytes) in ["html", "pdf"].into_iter().zip(forms) {
        let wanted = Path::new(&name).with_extension(ending).to_string_lossy().into_owned();
        if let Some(bytes) = bytes {
            let readable = out.draft(&wanted, &bytes)?;
            line = format!("  {copy}, and {readable} for reading without Jupyter");
        } else if has_changed && let Some(old) = out.withdraw(&wanted) {
            work.warnings.push(format!("{old} showed an earlier version, and was removed."));
        }
    }
    Ok(line)
}

/// The page as HTML and, if it can be printed, as a PDF.
fn readable_forms(page: Page, folder: &Path, warnings: &mut Vec<String>) -> [Option<Vec<u8>>; 2] {
    warnings.extend(page.warnings);
    let browser = find_browser().context("no Chrome, Chromium or Edge was found");
    let pdf = match browser.and_then(|browser| pdf::print(&browser, &page.html, folder)) {
        Ok(pdf) => {
            warnings.extend(pdf.warnings);
            Some(pdf.bytes)
        }
        Err(why) => {
            warnings.push(format!(
                "Since {why:#}, there is no PDF. Give a browser's path in {BROWSER_VARIABLE}, or \
                 print the HTML file from any browser and see that nothing wide is cut off."
            ));
            None
        }
    };
    [Some(page.html.into_bytes()), pdf]
}

/// Drafts the zip, says what it holds beyond the project's own files, and returns its name.
pub fn zip(checkout: &Path, python: &Python, out: &mut Folder) -> Result<String> {
    let (mut project, added) = (Contents::of_project(checkout)?, out.notebooks());
    println!("Beyond the project's own files, the zip holds:");
    for place in added.keys().filter(|&place| !project.files.contains_key(place)) {
        println!("  {}", excerpt(&place.to_string_lossy()));
    }
    for warning in project.warnings {
        println!("\nWarning: {warning}");
    }
    project.files.extend(added);
    let mut pack = script::command(checkout, python, "archive.py");
    let zip = script::output(&mut pack, &serde_json::to_vec(&project.files)?)?;
    out.draft("parlor.zip", &zip)
}
