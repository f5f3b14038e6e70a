//! Chooses the files for a starter, the copy of the project that students fill in. Any file not
//! listed here is left out, since a test, a benchmark or a page could give away an answer.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::{DirEntry, WalkDir};

use super::tokens;
use crate::notebook::pattern;

/// The contents of files, by their path within the project.
pub type Files = BTreeMap<PathBuf, Vec<u8>>;

/// The settings and licences that every copy of the project needs, one path a line. The hand-in's
/// zip takes the same list, in `submit/contents.py`.
const PROJECT_FILES: &str = include_str!("../project_files.txt");

/// The pages and notebooks for students. One belongs here only if it gives no answer away.
const PAGES: [&str; 10] = [
    "docs/boards.md",
    "docs/handing-in.md",
    "docs/how-to.md",
    "docs/players.md",
    "docs/seeds.md",
    "docs/troubleshooting.md",
    "notebooks/explore.ipynb",
    "notebooks/rpsls.ipynb",
    "notebooks/tournament.ipynb",
    "notebooks/trapdoors.ipynb",
];

/// The root files of the library and the terminal program. Each is copied into the starter with all
/// the modules and data files that it uses, except tests.
const CRATE_ROOTS: [&str; 2] = ["src/lib.rs", "src/bin/parlor/main.rs"];

pub fn gather(checkout: &Path) -> Result<Files> {
    let mut files = Files::new();
    for place in PROJECT_FILES.lines().chain(PAGES).map(Path::new) {
        if checkout.join(place).exists() {
            files.insert(place.into(), read(checkout, place)?);
        }
    }
    for root in CRATE_ROOTS {
        add_module(&mut files, checkout, root.as_ref())?;
    }
    let is_litter = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        name.starts_with('.') || name == "target" || name == "__pycache__"
    };
    // All of xtask/ is copied, since it holds no game logic.
    let tooling = WalkDir::new(checkout.join("xtask")).into_iter();
    for entry in tooling.filter_entry(|it| !is_litter(it)) {
        let entry = entry?;
        if entry.file_type().is_file() {
            let place = entry.path().strip_prefix(checkout)?;
            files.insert(place.into(), read(checkout, place)?);
        }
    }
    change_text(&mut files, "Cargo.toml", |manifest| Ok(without_missing_targets(manifest)))?;
    Ok(files)
}

/// Adds a Rust file without its tests, then the modules that it declares and the data it includes.
fn add_module(files: &mut Files, checkout: &Path, place: &Path) -> Result<()> {
    let mut code = text_of(place, &read(checkout, place)?)?;
    while let Some(test) = tokens::items(&code).into_iter().find(|item| !item.is_compiled) {
        code = format!("{}{}", code[..test.whole.start].trim_end(), &code[test.whole.end..]);
    }
    let is_root = ["lib.rs", "main.rs", "mod.rs"].iter().any(|name| place.ends_with(name));
    let folder = if is_root { place.with_file_name("") } else { place.with_extension("") };
    for item in tokens::items(&code) {
        if item.keyword == "mod" && item.body.is_none() {
            let beside = folder.join(format!("{}.rs", item.name));
            let within = folder.join(item.name).join("mod.rs");
            let module = if checkout.join(&beside).exists() { beside } else { within };
            add_module(files, checkout, &module)?;
        }
    }
    for found in pattern(r#"include_(?:str|bytes)!\(\s*"([^"]+)""#).captures_iter(&code) {
        let data = beside(place, &found[1]);
        // A Rust file may be both included as text and declared as a module. If it was already
        // added as a module, with its tests removed, keep that version.
        files.entry(data.clone()).or_insert(read(checkout, &data)?);
    }
    files.insert(place.into(), code.into());
    Ok(())
}

/// Turns a path that is relative to `file` into a path within the project.
pub fn beside(file: &Path, relative: &str) -> PathBuf {
    let mut place = file.with_file_name("");
    for step in relative.split('/') {
        match step {
            "." => {}
            ".." => _ = place.pop(),
            name => place.push(name),
        }
    }
    place
}

/// Removes the benchmarks, tests and examples from `Cargo.toml`. A starter lacks their files, and
/// cargo refuses a manifest that names missing ones.
fn without_missing_targets(manifest: &str) -> String {
    let table = pattern(r"(?m)^\[\[(bench|test|example)\]\].*(\n+[^\[\n].*)*");
    table.replace_all(manifest, "").trim_end().to_owned() + "\n"
}

/// Replaces a file's text with what `change` makes of it.
pub fn change_text(
    files: &mut Files,
    place: impl AsRef<Path>,
    change: impl FnOnce(&str) -> Result<String>,
) -> Result<()> {
    let place = place.as_ref();
    let bytes = files.get_mut(place).with_context(|| format!("{} is missing", place.display()))?;
    *bytes = change(&text_of(place, bytes)?)?.into();
    Ok(())
}

/// Decodes a file and turns CRLF into LF, so that lines which we insert match the others.
fn text_of(place: &Path, bytes: &[u8]) -> Result<String> {
    let text = str::from_utf8(bytes).with_context(|| format!("{} is not text", place.display()))?;
    Ok(text.replace("\r\n", "\n"))
}

fn read(checkout: &Path, place: &Path) -> Result<Vec<u8>> {
    fs::read(checkout.join(place)).with_context(|| format!("Could not read {}", place.display()))
}
