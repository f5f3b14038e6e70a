//! The teacher's copy of the library and its checks. To mark a student, their `game/` folder is
//! compiled together with this copy.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use toml::{Table, Value, toml};
use walkdir::WalkDir;

use super::GAMES;

/// Text files by their path in the project, with `/` between folders.
pub type Sources = BTreeMap<String, String>;

/// The file in which a starter project keeps the library's source as it was handed out. `cargo
/// submit` checks against it, since the teacher will not use a student's edits outside `game/`.
pub const COPY_IN_STARTER: &str = "xtask/marker.toml";

/// The library's files and folders that are needed to check a student's code (cargo feature
/// `checks`).
const COMPILED: [&str; 11] = [
    "src/lib.rs",
    "src/base/",
    "src/grading/",
    "src/rpsls/mod.rs",
    "src/rpsls/check/",
    "src/rpsls/game/",
    "src/trapdoors/mod.rs",
    "src/trapdoors/check/",
    "src/trapdoors/game/",
    "src/trapdoors/replay.rs",
    "src/trapdoors/story.rs",
];

pub struct Library(Sources);

impl Library {
    /// Keeps `Cargo.toml` and `src/`, but empties each Rust file that checking does not need. If a
    /// student calls a helper from such a file, the error then points to the call in `game/`.
    pub fn new(mut files: Sources) -> Self {
        files.retain(|path, _| path == "Cargo.toml" || path.starts_with("src/"));
        for (path, text) in &mut files {
            if path.ends_with(".rs") && !COMPILED.iter().any(|start| path.starts_with(start)) {
                text.clear();
            }
        }
        Self(files)
    }

    pub fn of_checkout(checkout: &Path) -> Result<Self> {
        let mut files = read_folder(checkout, "src")?;
        files.insert("Cargo.toml".into(), fs::read_to_string(checkout.join("Cargo.toml"))?);
        Ok(Self::new(files))
    }

    /// Reads the library's source as it was handed out, which a starter project keeps in
    /// `xtask/marker.toml`. A project without that file uses its current `src/`.
    pub fn as_handed_out(checkout: &Path) -> Result<Self> {
        let Ok(copy) = fs::read_to_string(checkout.join(COPY_IN_STARTER)) else {
            return Self::of_checkout(checkout);
        };
        toml::from_str(&copy).map(Self).with_context(|| format!("{COPY_IN_STARTER} is damaged"))
    }

    pub fn to_toml(&self) -> Result<String> {
        let purpose = "# The library as it was handed out. `cargo submit` checks your game/ folders \
                       against this\n# copy, as the grader will. Do not edit it.\n";
        Ok(format!("{purpose}{}", toml::to_string(&self.0)?))
    }

    /// Returns the files in the teacher's version of the `game/` folder of `game`.
    pub fn game(&self, game: &str) -> Sources {
        game_folder(&self.0, game)
    }

    /// Returns the files of a cargo package with one checking program for each game. The `game/`
    /// folders are left out, since they come from the student.
    pub fn package(&self) -> Result<Sources> {
        let mut files = self.0.clone();
        files.retain(|path, _| !path.contains("/game/"));
        files.insert("Cargo.toml".into(), self.manifest()?.to_string());
        let root = self.0.get("src/lib.rs").context("The project has no src/lib.rs")?;
        for game in GAMES {
            files.insert(format!("src/check_{game}.rs"), check_program(root, game));
        }
        Ok(files)
    }

    fn manifest(&self) -> Result<Table> {
        let library: Table = self.0.get("Cargo.toml").context("It has no Cargo.toml")?.parse()?;
        let dependencies = library.get("dependencies").and_then(Value::as_table);
        let mut dependencies = dependencies.cloned().unwrap_or_default();
        dependencies.retain(|_, dependency| dependency.get("optional").is_none());
        let program = |game| toml! { name = game path = (format!("src/check_{game}.rs")) };
        let programs = GAMES.map(program).to_vec();
        Ok(toml! {
            package = { name = "parlor", edition = "2024", autolib = false, autobins = false }
            bin = programs
            features = { default = ["checks"], checks = [] }
            dependencies = dependencies
            lints = { rust = { unsafe_code = "forbid", warnings = "allow" } }
            profile = { dev = { debug = false, strip = false, overflow-checks = true } }
            workspace = {}
        })
    }
}

/// Returns the source of the program that checks `game`: the library's `lib.rs` plus a `main`. The
/// other game is left out, so that its mistakes cost no marks here and there is less to compile.
fn check_program(library_root: &str, game: &str) -> String {
    let mut root = library_root.to_string();
    for other in GAMES.into_iter().filter(|other| *other != game) {
        for start in [format!("pub mod {other};"), format!("pub use crate::{other}::")] {
            root = root.replace(&start, &format!("#[cfg(false)] {start}"));
        }
    }
    format!("{root}\nuse {game}::ASSIGNMENT;\n{}", include_str!("check_main.rs"))
}

pub fn game_folder(files: &Sources, game: &str) -> Sources {
    let folder = format!("src/{game}/game/");
    files.clone().into_iter().filter(|(path, _)| path.starts_with(&folder)).collect()
}

/// Reads every file under `folder`, which is a path in `project`. A missing folder has no files.
pub fn read_folder(project: &Path, folder: &str) -> Result<Sources> {
    let mut files = Sources::new();
    for entry in WalkDir::new(project.join(folder)).into_iter().flatten() {
        if entry.path().is_file() {
            let path = entry.path().strip_prefix(project)?.to_string_lossy().replace('\\', "/");
            files.insert(path, String::from_utf8_lossy(&fs::read(entry.path())?).into());
        }
    }
    Ok(files)
}
