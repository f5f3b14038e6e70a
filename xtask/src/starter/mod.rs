//! `cargo starter`: the project with the graded functions left blank, made from the real source.

mod blanks;
mod contents;
mod pages;
#[path = "../../../src/base/tokens.rs"]
#[allow(dead_code)] // xtask needs only part of this file, which it shares with the library.
pub(crate) mod tokens;

#[cfg(test)]
mod tests;

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::mark::library::{COPY_IN_STARTER, Library};
use crate::project::Project;
use contents::Files;

pub fn run(project: &Project, arguments: &[OsString]) -> Result<()> {
    let is_folder =
        |argument: &OsString| !argument.is_empty() && !argument.to_string_lossy().starts_with('-');
    let folder = match arguments {
        [folder] if is_folder(folder) => Path::new(folder),
        _ => bail!("Name one new folder, as in `cargo starter ../parlor-starter`."),
    };
    write_to(&project.checkout, folder)?;
    println!("Wrote the starter to {}. Its README says what a student does.", folder.display());
    Ok(())
}

pub fn write_to(checkout: &Path, folder: &Path) -> Result<()> {
    write(&make(checkout)?, folder)
}

/// Makes all of the starter's files in memory, so that an error leaves no half-written starter.
fn make(checkout: &Path) -> Result<Files> {
    let mut files = contents::gather(checkout)?;
    blanks::leave_blank(&mut files)?;
    pages::fit_for_students(&mut files)?;
    add_library_copy(&mut files)?;
    Ok(files)
}

/// Adds a copy of the library's source, with which `cargo submit` later checks the student's code.
/// Call this only after the graded functions are blanked, or the copy would hold the answers.
fn add_library_copy(files: &mut Files) -> Result<()> {
    let as_text = |(place, bytes): (&PathBuf, &Vec<u8>)| {
        (place.to_string_lossy().replace('\\', "/"), String::from_utf8_lossy(bytes).into_owned())
    };
    let library = Library::new(files.iter().map(as_text).collect());
    files.insert(COPY_IN_STARTER.into(), library.to_toml()?.into());
    Ok(())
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
