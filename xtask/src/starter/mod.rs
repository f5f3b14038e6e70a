//! `cargo starter`: the project with the graded functions left blank, made from the real source.

mod blanks;
mod contents;
mod pages;
#[path = "../../../src/base/tokens.rs"]
#[allow(dead_code)] // the library uses the rest
pub(crate) mod tokens;

#[cfg(test)]
mod tests;

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::project::Project;
use contents::Files;

pub fn run(project: &Project, arguments: &[OsString]) -> Result<()> {
    let is_folder =
        |argument: &OsString| !argument.is_empty() && !argument.to_string_lossy().starts_with('-');
    let folder = match arguments {
        [folder] if is_folder(folder) => Path::new(folder),
        _ => bail!("Name one new folder, as in `cargo starter ../parlor-starter`."),
    };
    write(&make(&project.checkout)?, folder)?;
    println!("Wrote the starter to {}. Its README says what a student does.", folder.display());
    Ok(())
}

/// All of the starter's files. They are made before any is written, so a fault leaves nothing.
fn make(checkout: &Path) -> Result<Files> {
    let mut files = contents::gather(checkout)?;
    blanks::leave_blank(&mut files)?;
    pages::fit_for_students(&mut files)?;
    Ok(files)
}

fn write(files: &Files, folder: &Path) -> Result<()> {
    let name = folder.display();
    fs::create_dir_all(folder).with_context(|| format!("Could not use {name} as a folder"))?;
    let is_empty = fs::read_dir(folder)?.next().is_none();
    ensure!(is_empty, "{name} is not empty. Name a new or empty folder.");
    for (place, bytes) in files {
        let path = folder.join(place);
        fs::create_dir_all(path.with_file_name(""))
            .and_then(|()| fs::write(&path, bytes))
            .with_context(|| format!("Could not write {}", path.display()))?;
    }
    Ok(())
}
