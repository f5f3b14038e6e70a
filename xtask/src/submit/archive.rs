//! The zip with which a grader can run the notebooks again.

use std::fs::{self, File};
use std::io;
use std::path::Path;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};

use super::contents::Files;
use crate::process::read;
use crate::python::Python;

/// Python's own zip program dates entries in local time, as the format asks. It packs a copy of the
/// files, which is made inside `scratch`.
pub fn zip(python: &Python, files: &Files, scratch: &Path) -> Result<Vec<u8>> {
    let folder = tempfile::tempdir_in(scratch)?;
    for (place, file) in files {
        copy(file, &folder.path().join("parlor").join(place))
            .with_context(|| format!("Could not copy {}", file.display()))?;
    }
    read(python.module("zipfile").args(["--create", "zip", "parlor"]).current_dir(folder.path()))?;
    Ok(fs::read(folder.path().join("zip"))?)
}

/// Copies a file with its date, which a zip can hold from 1980 on.
fn copy(from: &Path, to: &Path) -> io::Result<()> {
    let earliest = SystemTime::UNIX_EPOCH + Duration::from_hours(24 * 3654);
    fs::create_dir_all(to.with_file_name(""))?;
    let (mut source, mut copy) = (File::open(from)?, File::create(to)?);
    io::copy(&mut source, &mut copy)?;
    copy.set_modified(source.metadata()?.modified()?.max(earliest))
}
