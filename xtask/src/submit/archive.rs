//! The zip with which a grader can run the notebooks again.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::Result;
use walkdir::WalkDir;
use zip::write::SimpleFileOptions;

use crate::cache;
use crate::notebook::Notebook;

/// What `cargo lab` needs, and what the README refers to.
const PROJECT: [&str; 14] = [
    ".cargo",
    "Cargo.lock",
    "Cargo.toml",
    "FONT-LICENSE",
    "LICENSE",
    "README.md",
    "benches",
    "boards",
    "docs",
    "environment.yml",
    "rustfmt.toml",
    "src",
    "tests",
    "xtask",
];

/// `notebooks` holds each notebook with the bytes to hand in.
pub fn zip(checkout: &Path, notebooks: &[(Notebook, Vec<u8>)]) -> Result<Vec<u8>> {
    let mut files = BTreeMap::new();
    for top in PROJECT {
        for entry in WalkDir::new(checkout.join(top)) {
            let path = entry?.into_path();
            let parts: Vec<_> =
                path.strip_prefix(checkout)?.iter().map(|part| part.to_string_lossy()).collect();
            let is_litter = parts
                .iter()
                .skip(1)
                .any(|part| part.starts_with('.') || part == "__pycache__" || part == "target");
            if path.is_file() && !is_litter {
                files.insert(parts.join("/"), fs::read(&path)?);
            }
        }
    }
    for (notebook, bytes) in notebooks {
        files.insert(format!("notebooks/{}", notebook.name()), bytes.clone());
        // Board files that the notebook reads.
        let is_named = |name: &str| {
            notebook.code_cells().any(|cell| cell.code().contains(&format!("\"{name}\"")))
        };
        for path in cache::entries(notebook.folder(), is_named).iter().filter(|path| path.is_file())
        {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            files.entry(format!("notebooks/{name}")).or_insert(fs::read(path)?);
        }
    }
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(format!("parlor/{name}"), SimpleFileOptions::default())?;
        zip.write_all(&bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
