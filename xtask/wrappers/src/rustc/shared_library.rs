//! One copy of parlor and polars for all cells.
//!
//! The kernel links each cell on its own and never unloads one, so every run of a cell would add a
//! copy of polars with its own threads. This hands the cell a shared library that re-exports parlor.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use wrappers::process::read;
use wrappers::{key, place, told};

/// Puts the shared library in the place of parlor's files: its code, and perhaps its metadata.
pub fn put_in(words: &mut Vec<String>) -> Result<()> {
    let mut files = Vec::new();
    let names_parlor = |pair: &[String]| pair[0] == "--extern" && pair[1].starts_with("parlor=");
    while let Some(at) = words.windows(2).position(names_parlor) {
        files.push(PathBuf::from(&words.remove(at + 1)["parlor=".len()..]));
        words.remove(at);
    }
    // The shared library needs these files, and cargo need not say where a direct dependency is.
    for folder in files.iter().filter_map(|file| file.parent()) {
        words.extend(["-L".into(), format!("dependency={}", folder.display())]);
    }
    if !files.is_empty() {
        let library = shared_library(&files, words)?;
        words.extend(["--extern".into(), format!("parlor={}", library.display())]);
    }
    Ok(())
}

/// Each build of parlor gets a file name of its own, since a running kernel would take a new file
/// with an old name for the one that it has loaded. cargo's lock keeps other kernels out.
fn shared_library(files: &[PathBuf], cell_words: &[String]) -> Result<PathBuf> {
    let folder = place(told::LIBRARIES)?;
    let (origin, build) = (key(files), key(fs::metadata(&files[0])?.modified()?));
    let name = format!("libparlor-{origin}-{build}.so");
    if folder.join(&name).exists() {
        return Ok(folder.join(name));
    }
    for entry in fs::read_dir(&folder)?.flatten() {
        if entry.file_name().to_string_lossy().contains(&origin) {
            fs::remove_file(entry.path())?;
        }
    }
    // Built aside, so that a killed kernel leaves no half of it.
    let workshop = folder.join("workshop");
    fs::create_dir_all(&workshop)?;
    fs::write(workshop.join("lib.rs"), "pub use library::*;")?;
    let carries_over = |pair: &&[String]| {
        pair[0] == "-L" || pair[0] == "--target" || pair[1].starts_with("linker=")
    };
    let as_library = |file: &Path| ["--extern".into(), format!("library={}", file.display())];
    read(
        Command::new(&cell_words[0])
            .arg(workshop.join("lib.rs"))
            // Named as what it stands for, since the compiler's messages show the name.
            .args(["--edition=2024", "--crate-type=dylib", "--crate-name=parlor"])
            .args(["-Cprefer-dynamic", "-Cstrip=symbols", "-Cmetadata=shared"])
            .arg(format!("-Cextra-filename=-{origin}-{build}"))
            .args(files.iter().flat_map(|file| as_library(file)))
            .arg("--out-dir")
            .arg(&workshop)
            .args(cell_words.windows(2).filter(carries_over).flatten()),
    )?;
    fs::rename(workshop.join(&name), folder.join(&name))?;
    Ok(folder.join(name))
}
