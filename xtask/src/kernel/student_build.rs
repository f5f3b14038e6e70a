//! Makes a student's build folder on a JupyterHub server. It starts as a cheap copy of the shared
//! installation's, so that cargo finds polars compiled and compiles only the student's parlor.

use std::fs::{self, File};
#[cfg(unix)]
use std::os::unix::fs::symlink;
#[cfg(windows)]
use std::os::windows::fs::symlink_file as symlink;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

use super::build_folder::BuildFolder;
use super::slots;
use crate::cache;
use crate::project::Project;

/// Files below this size are copied, because cargo writes to some of them, such as its locks.
/// Larger files are compiler output, for which a symbolic link will do.
const SMALLEST_LINKED_BYTES: u64 = 64 * 1024;

/// Makes the student's build folder, unless it is there already.
pub fn prepare(project: &Project, build: &BuildFolder) -> Result<()> {
    let _lock = project.cache.lock(cache::SETUP_LOCK)?;
    // If no kernel is running, delete the build folders from before the administrator's last
    // update, which nothing will use again.
    if slots::clear(project)? {
        build.remove_others()?;
    }
    if build.path.exists() {
        return Ok(());
    }
    ensure!(
        build.installed.exists(),
        "The shared installation does not fit its Rust. Ask your administrator to run \
         `cargo lab --shared` again."
    );
    let draft = build.path.with_extension("part");
    cache::remove(&draft)?;
    copy_or_link(&build.installed, &draft)
        .with_context(|| format!("Could not write {}", draft.display()))?;
    Ok(fs::rename(draft, &build.path)?)
}

fn copy_or_link(from: &Path, to: &Path) -> Result<()> {
    let mut entries = WalkDir::new(from).into_iter();
    while let Some(entry) = entries.next() {
        let entry = entry?;
        let (place, metadata) = (entry.path().strip_prefix(from)?, entry.metadata()?);
        let copy = to.join(place);
        if metadata.is_dir() && place.parent() == Some("outlines".as_ref()) {
            // Each folder in `outlines/` is a stripped copy of a crate for rust-analyzer. Its
            // hundreds of small files never change, so link the whole folder.
            symlink(entry.path(), copy)?;
            entries.skip_current_dir();
        } else if metadata.is_dir() {
            fs::create_dir_all(copy)?;
        } else if metadata.len() >= SMALLEST_LINKED_BYTES || is_compiled_code(place) {
            symlink(entry.path(), copy)?;
        } else {
            fs::copy(entry.path(), &copy)?;
            // Keep the modification time, by which cargo decides that the file is up to date.
            File::open(copy)?.set_modified(metadata.modified()?)?;
        }
    }
    Ok(())
}

/// Whether a file is compiled code. Such a file gets a symbolic link however small it is, and is
/// never copied, since the rustc wrapper recognizes the libraries that set-up built by their real
/// paths.
fn is_compiled_code(file: &Path) -> bool {
    ["o", "rlib", "rmeta", "so"].iter().any(|ending| file.extension() == Some(ending.as_ref()))
}
