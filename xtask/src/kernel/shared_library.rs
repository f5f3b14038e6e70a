//! One copy of parlor and polars for all cells, on Linux.
//!
//! The kernel links each cell on its own and never unloads one, so every run of a cell would add a
//! copy of polars with its own threads. cargo calls this in place of rustc for a cell, and it hands
//! the cell a shared library that re-exports parlor.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::cache;
use crate::process::{read, replace_with};

const NAME: &str = "parlor_shared_";

pub fn is_rustc_call(arguments: &[OsString]) -> bool {
    arguments.first().is_some_and(|first| Path::new(first).file_stem() == Some("rustc".as_ref()))
}

pub fn wrap_rustc(arguments: &[OsString]) -> Result<()> {
    let mut rustc = Command::new(&arguments[0]);
    for argument in &arguments[1..] {
        let parlor = argument.to_str().and_then(|text| text.strip_prefix("parlor="));
        match parlor.filter(|path| path.ends_with(".rlib")) {
            Some(rlib) => {
                rustc.arg(format!("parlor={}", share(Path::new(rlib), arguments)?.display()))
            }
            None => rustc.arg(argument),
        };
    }
    replace_with(rustc.args(chosen_opt_level().map(|level| format!("-Copt-level={level}"))))
}

/// `:opt` writes its level in the cell's manifest, where the workspace's profile would outrank it.
fn chosen_opt_level() -> Option<String> {
    let manifest = fs::read_to_string(std::env::var_os("CARGO_MANIFEST_PATH")?).ok()?;
    manifest.lines().find_map(|line| line.strip_prefix("opt-level = ")).map(Into::into)
}

/// The shared library for this build of parlor. Each build gets a name of its own, since a running
/// kernel would take a new file with an old name for the one that it has loaded.
fn share(rlib: &Path, cell_arguments: &[OsString]) -> Result<PathBuf> {
    let folder = rlib.parent().context("The library is in no folder.")?;
    let name = format!("{NAME}{}", cache::key((rlib.file_name(), fs::metadata(rlib)?.modified()?)));
    let file_name = format!("lib{name}.so");
    let library = folder.join(&file_name);
    if library.exists() {
        return Ok(library);
    }
    cache::remove_entries(folder, |old| old.contains(NAME))?;
    // Built aside, so that a killed kernel leaves no half of it.
    let workshop = folder.join(format!("{NAME}workshop"));
    cache::write(&workshop.join("lib.rs"), "pub use parlor::*;")?;
    let carries_over = |pair: &&[OsString]| {
        pair[0] == "-L" || pair[0] == "--target" || pair[1].to_string_lossy().starts_with("linker=")
    };
    read(
        Command::new(&cell_arguments[0])
            .arg(workshop.join("lib.rs"))
            .args(["--edition=2024", "--crate-type=dylib", "--crate-name", &name])
            .args(["-Cprefer-dynamic", "-Cstrip=symbols", "--extern"])
            .arg(format!("parlor={}", rlib.display()))
            .arg("--out-dir")
            .arg(&workshop)
            .args(cell_arguments.windows(2).filter(carries_over).flatten()),
    )?;
    fs::rename(workshop.join(file_name), &library)?;
    cache::remove(&workshop)?;
    Ok(library)
}
