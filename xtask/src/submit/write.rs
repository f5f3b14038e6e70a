//! Writing the files for Canvas.

use std::path::Path;

use anyhow::{Context, Result};

use super::contents::{Contents, Home};
use super::folder::Folder;
use super::page::Page;
use super::{BROWSER_VARIABLE, Work, archive, find_browser, pdf};
use crate::notebook::excerpt;
use crate::python::Python;

/// Writes a notebook with its page and its PDF. Returns a line that says which to upload.
pub fn notebook(
    checkout: &Path,
    python: &Python,
    work: &mut Work,
    out: &mut Folder,
) -> Result<String> {
    let (name, home) = (work.notebook.name(), Home::of(checkout, &work.notebook)?);
    let page = Page::of(checkout, python, &work.notebook);
    let pictures = page.as_ref().map_or(&[][..], |page| &page.pictures);
    let contents = Contents::of_notebook(&home, &work.notebook, pictures);
    work.warnings.extend(contents.warnings);
    let copy = out.write(&name, &work.bytes)?;
    out.note_notebook(home.place.join(&name), copy.clone(), contents.files)?;
    match page {
        Ok(page) => {
            let readable = readable(&name, page, out, &mut work.warnings)?;
            Ok(format!("  {copy}, and {readable} for reading without Jupyter"))
        }
        Err(why) => {
            work.warnings.push(format!("There is no new HTML or PDF, since {why:#}"));
            Ok(format!("  {copy}"))
        }
    }
}

/// Writes a notebook's page and, if it can, its PDF. Returns the name of the better one.
fn readable(
    name: &str,
    page: Page,
    out: &mut Folder,
    warnings: &mut Vec<String>,
) -> Result<String> {
    let named = |ending| Path::new(name).with_extension(ending).to_string_lossy().into_owned();
    warnings.extend(page.warnings);
    let mut readable = out.write(&named("html"), page.html.as_bytes())?;
    let browser = find_browser().context("no Chrome, Chromium or Edge was found");
    match browser.and_then(|browser| pdf::print(&browser, &page.html, &out.path)) {
        Ok(pdf) => {
            readable = out.write(&named("pdf"), &pdf.bytes)?;
            warnings.extend(pdf.missing_letters.iter().map(|(cell, letters)| {
                format!(
                    "Cell {cell} has letters that the PDF shows as boxes: {}. Install a font that \
                     has them, or upload the HTML file.",
                    excerpt(letters)
                )
            }));
        }
        Err(why) => {
            warnings.push(format!(
                "Since {why:#}, there is no PDF. Print {readable} from any browser, or give a \
                 browser's path in {BROWSER_VARIABLE}."
            ));
            if out.path.join(named("pdf")).is_file() {
                warnings.push(format!("{} is from before, and may be out of date.", named("pdf")));
            }
        }
    }
    Ok(readable)
}

/// Writes the zip, says what it holds beyond the project's own files, and returns its name.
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
    out.write("parlor.zip", &archive::zip(python, &project.files)?)
}
