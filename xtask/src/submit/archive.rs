//! The zip with which a grader can run the notebooks again.

use std::fs;

use anyhow::Result;

use super::contents::{self, Files};
use super::workshop::Workshop;
use crate::process::read;
use crate::python::Python;

/// Python's own zip program dates entries in local time, as the format asks.
pub fn zip(python: &Python, files: &Files) -> Result<Vec<u8>> {
    let workshop = Workshop::new()?;
    for (place, file) in files {
        contents::copy(file, &workshop.path().join("parlor").join(place))?;
    }
    read(
        python.module("zipfile").args(["--create", "zip", "parlor"]).current_dir(workshop.path()),
    )?;
    Ok(fs::read(workshop.path().join("zip"))?)
}
