//! Which files belong in the zip: those on the project's list, and those that a notebook names.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::Result;
use walkdir::WalkDir;

use crate::notebook::{Cell, Notebook, excerpt, pattern};

/// With these come the pages and pictures that they link to, which is how `docs/` gets in.
const FILES: [&str; 10] = [
    ".cargo/config.toml",
    "Cargo.lock",
    "Cargo.toml",
    "FONT-LICENSE",
    "LICENSE",
    "README.md",
    "boards/classic.csv",
    "environment.yml",
    "pyproject.toml",
    "rustfmt.toml",
];

/// Folders of code, and the endings of what belongs there. With these come the files they include.
const CODE: [(&str, &[&str]); 7] = [
    ("benches", &["rs", "py"]),
    ("src", &["rs"]),
    ("tests", &["rs", "py", "zip"]),
    ("tests/notebooks/released", &["ipynb"]),
    ("xtask", &["rs", "py", "toml"]),
    ("xtask/jupyter", &["json"]),
    ("xtask/requirements", &["txt"]),
];

/// Files by their place in the zip, each with where it is now.
pub type Files = BTreeMap<PathBuf, PathBuf>;

#[derive(Default)]
pub struct Contents {
    pub files: Files,
    pub warnings: Vec<String>,
}

/// Where a notebook is, and where it goes in the zip.
pub struct Home {
    folder: PathBuf,
    /// The folder from which its files may come: the project's, or else its own.
    root: PathBuf,
    /// Its folder in the zip: the same as in the checkout, or else `notebooks`.
    pub place: PathBuf,
}

impl Home {
    pub fn of(checkout: &Path, notebook: &Notebook) -> Result<Self> {
        let (checkout, folder) = (checkout.canonicalize()?, notebook.folder().canonicalize()?);
        Ok(match folder.strip_prefix(&checkout) {
            Ok(place) => Self { place: place.into(), root: checkout, folder },
            Err(_) => Self { place: "notebooks".into(), root: folder.clone(), folder },
        })
    }

    /// The place in the zip of a file that the notebook names, by a relative or a full path.
    fn place_of(&self, name: &Path) -> PathBuf {
        if name.has_root()
            && let Ok(file) = self.folder.join(name).canonicalize()
        {
            if let Ok(beside) = file.strip_prefix(&self.folder) {
                return self.place.join(beside);
            }
            if let Ok(place) = file.strip_prefix(&self.root) {
                return place.into();
            }
        }
        tidy(&self.place.join(name))
    }
}

impl Contents {
    pub fn of_project(checkout: &Path) -> Result<Self> {
        let checkout = checkout.canonicalize()?;
        let mut wanted = Vec::from(FILES.map(|file| checkout.join(file)));
        for (folder, endings) in CODE {
            let walk = WalkDir::new(checkout.join(folder)).into_iter();
            let walk =
                walk.filter_entry(|entry| !is_hidden_or_generated(entry.file_name())).flatten();
            wanted.extend(
                walk.map(|entry| entry.into_path()).filter(|path| has_ending(path, endings)),
            );
        }
        let (link, include) =
            (pattern(r#"(?:\]\(|src=")([^)#"]+)"#), pattern(r#"include_\w+!\(\s*"([^"]+)""#));
        let mut contents = Self::default();
        while let Some(file) = wanted.pop() {
            let Ok(place) = file.strip_prefix(&checkout) else { continue };
            let is_new = file.is_file() && !contents.files.contains_key(place);
            // Notebooks come in by being handed in.
            if is_new && !place.starts_with("notebooks") && contents.add(&checkout, place, &file) {
                let text = fs::read_to_string(&file).unwrap_or_default();
                let is_page = has_ending(&file, &["md"]);
                // A plain search first, since the pattern would take a while on all of the code.
                if !is_page && !text.contains("include_") {
                    continue;
                }
                let naming = if is_page { &link } else { &include };
                let names = naming.captures_iter(&text);
                wanted.extend(names.map(|name| tidy(&file.with_file_name(&name[1]))));
            }
        }
        Ok(contents)
    }

    /// The files that the notebook's cells name, and its `pictures`.
    pub fn of_notebook(home: &Home, notebook: &Notebook, pictures: &[PathBuf]) -> Self {
        let mut contents = Self::default();
        for name in named_in_cells(notebook).iter().chain(pictures) {
            contents.add(&home.root, &home.place_of(name), &home.folder.join(name));
        }
        contents
    }

    /// Takes a file unless it really lies outside `root`, or is hidden, as secrets are.
    fn add(&mut self, root: &Path, place: &Path, file: &Path) -> bool {
        let real = file.canonicalize().unwrap_or_default();
        let is_in_zip = place.components().all(|part| matches!(part, Component::Normal(_)));
        let why = match real.strip_prefix(root).ok().filter(|_| is_in_zip) {
            None => "it lies outside the project. Copy it in if the grader needs it",
            Some(path)
                if path.iter().any(is_hidden_or_generated)
                    && !FILES.map(Path::new).contains(&path) =>
            {
                "it is hidden, a backup or a build's output"
            }
            Some(_) => {
                self.files.insert(place.into(), real);
                return true;
            }
        };
        let name = excerpt(&place.to_string_lossy());
        self.warnings.push(format!("{name} is left out of the zip, since {why}."));
        false
    }
}

/// The files whose relative paths stand in quotes in a cell. In a file's name, `{…}` stands for
/// anything, as in `format!("data/{year}.csv")`.
fn named_in_cells(notebook: &Notebook) -> Vec<PathBuf> {
    let (gap, mut names) = (pattern(r"\{[^}]*\}"), Vec::new());
    for literal in notebook.code_cells().flat_map(Cell::literals) {
        let path = PathBuf::from(&literal);
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        // Without an ending of its own, it is more likely a sentence than a path.
        if gap.is_match(&name) && pattern(r"\.\w+$").is_match(&name) {
            let parts: Vec<_> = gap.split(&name).map(regex_lite::escape).collect();
            let fits = pattern(&format!("^{}$", parts.join(".*")));
            let beside = fs::read_dir(notebook.folder().join(path.with_file_name("")));
            let beside = beside.into_iter().flatten().flatten().map(|entry| entry.file_name());
            let fitting = beside.filter(|name| fits.is_match(&name.to_string_lossy()));
            names.extend(fitting.map(|name| path.with_file_name(name)));
        } else {
            names.push(path);
        }
    }
    names.retain(|name| name.is_relative() && notebook.folder().join(name).is_file());
    names
}

fn is_hidden_or_generated(name: &OsStr) -> bool {
    let name = name.to_string_lossy();
    name.starts_with('.') || name.ends_with('~') || name == "target" || name == "__pycache__"
}

fn has_ending(path: &Path, endings: &[&str]) -> bool {
    endings.iter().any(|ending| path.extension() == Some(ending.as_ref()))
}

/// The same path without `.` and `..`, but for those at its start.
fn tidy(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components().filter(|&part| part != Component::CurDir) {
        if part == Component::ParentDir && tidy.file_name().is_some() {
            tidy.pop();
        } else {
            tidy.push(part);
        }
    }
    tidy
}
