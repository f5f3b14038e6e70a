//! A copy of the user's folder, in which cells may write what they like.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use regex_lite::Captures;
use serde_json::Value;
use walkdir::WalkDir;

use crate::notebook::{Notebook, pattern};
use crate::submit::contents::{self, Home};
use crate::submit::workshop::Workshop;

/// A notebook may lie in a folder as large as Downloads. Files that cells name are copied anyway.
const MOST_ENTRIES: usize = 5000;
const MOST_BYTES: u64 = 100_000_000;

pub struct Sandbox {
    temporary: Workshop,
    home: Home,
}

impl Sandbox {
    /// Laid out like the zip, so that relative paths lead where they will for the grader.
    pub fn new(checkout: &Path, notebook: &Notebook) -> Result<Self> {
        let sandbox = Self { temporary: Workshop::new()?, home: Home::of(checkout, notebook)? };
        fs::create_dir_all(sandbox.folder())?;
        copy_folder(checkout, &sandbox.project())?;
        if !sandbox.home.is_in_checkout() {
            copy_folder(&sandbox.home.folder, &sandbox.folder())?;
        }
        for name in contents::named_in_cells(notebook) {
            let copy = contents::tidy(&sandbox.folder().join(&name));
            if copy.starts_with(sandbox.temporary.path()) && !copy.exists() {
                contents::copy(&notebook.folder().join(name), &copy)?;
            }
        }
        Ok(sandbox)
    }

    /// Deep enough that a path a little way out of the project stays in the copy.
    fn project(&self) -> PathBuf {
        self.temporary.path().join("copy/of/parlor")
    }

    /// Where the kernel runs.
    pub fn folder(&self) -> PathBuf {
        self.project().join(&self.home.place)
    }

    /// A cell's source as it runs here. Full paths into the user's folder lead into the copy, but
    /// `:dep` takes crates from their real place, where they are compiled already.
    pub fn redirect(&self, source: &str) -> String {
        let copy = if self.home.is_in_checkout() { self.project() } else { self.folder() };
        let [root, copy] = [self.home.root(), &copy].map(|path| format!("\"{}/", path.display()));
        let dependency = pattern(r#"^( *:dep .*path *= *)"([^"]+)""#);
        let real = |found: &Captures| {
            let folders = [self.home.folder.clone(), self.home.checkout.join(&self.home.place)];
            let mut crates = folders.iter().map(|folder| contents::tidy(&folder.join(&found[2])));
            match crates.find(|folder| folder.join("Cargo.toml").exists()) {
                Some(folder) => format!("{}{}", &found[1], Value::from(folder.to_string_lossy())),
                None => found[0].into(),
            }
        };
        let redirect = |line: &str| match dependency.is_match(line) {
            true => dependency.replace(line, real).into(),
            false => line.replace(&root, &copy),
        };
        source.split_inclusive('\n').map(redirect).collect()
    }
}

/// Leaves out what cannot be read, which cells cannot read either.
fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    let walk = WalkDir::new(from).min_depth(1).follow_links(true).into_iter();
    // With `xtask`, the kernel would take the copy for a checkout of its own.
    let walk = walk.filter_entry(|entry| {
        !contents::is_litter(entry.file_name()) && entry.file_name() != "xtask"
    });
    let mut room = MOST_BYTES;
    for entry in walk.flatten().take(MOST_ENTRIES) {
        let copy = to.join(entry.path().strip_prefix(from)?);
        let left = entry.metadata().ok().and_then(|file| room.checked_sub(file.len()));
        if entry.file_type().is_dir() {
            fs::create_dir_all(copy)?;
        } else if let Some(left) = left
            && entry.file_type().is_file()
            && fs::copy(entry.path(), copy).is_ok()
        {
            room = left;
        }
    }
    Ok(())
}
