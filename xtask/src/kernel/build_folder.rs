//! A folder in which one kernel compiles its cells.
//!
//! The kernel's crate, `cell`, starts each session without dependencies, which would empty a lock
//! file of its own. So it is made a member of a workspace whose other member, `pins`, has
//! parlor's dependencies. The tested versions then stay locked, and `:dep parlor` needs no network.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use super::install::launcher;
use crate::toolchain::Toolchain;
use crate::{Project, cache};

const WORKSPACE: &str = include_str!("workspace.toml");

/// Folders with the same key can share what they compiled.
pub(super) fn key(toolchain: &Toolchain) -> String {
    cache::key((&toolchain.version, &toolchain.sysroot))
}

fn lock_file(project: &Project) -> Result<Vec<u8>> {
    let path = project.checkout.join("Cargo.lock");
    fs::read(&path).with_context(|| {
        format!(
            "Could not read {}. If the project has moved, run `cargo lab` again",
            path.display()
        )
    })
}

/// Makes set-up's cargo and the kernel's agree on the compiler and its flags.
pub(super) fn set_environment(command: &mut Command, project: &Project, toolchain: &Toolchain) {
    command
        // The kernel asks rustup for its compiler, even inside a conda environment.
        .env("RUSTUP_TOOLCHAIN", &toolchain.sysroot)
        // Outranks the kernel's RUSTFLAGS, which vary with the linkers that it finds.
        .env("CARGO_ENCODED_RUSTFLAGS", "-Cprefer-dynamic")
        .env("CARGO_TARGET_DIR", "target")
        .env("CARGO_BUILD_BUILD_DIR", "target")
        .env_remove("CARGO_INCREMENTAL");
    if cfg!(target_os = "linux") {
        command.env("RUSTC_WORKSPACE_WRAPPER", launcher(project));
    }
}

pub(super) struct BuildFolder {
    pub(super) path: PathBuf,
    host: String,
}

impl BuildFolder {
    pub(super) fn new(path: PathBuf, toolchain: &Toolchain) -> Result<Self> {
        Ok(Self { path, host: toolchain.host()?.into() })
    }

    pub(super) fn cell(&self) -> PathBuf {
        self.path.join("cell")
    }

    /// Where the compiled crates are.
    pub(super) fn deps(&self) -> PathBuf {
        self.cell().join("target").join(&self.host).join("debug/deps")
    }

    /// Says which build of parlor the folder was filled with. Written last, once it is whole.
    pub(super) fn generation_file(&self) -> PathBuf {
        self.path.join("generation")
    }

    /// Clears what an earlier kernel left, however it ended, and keeps the compiled crates.
    pub(super) fn reset(&self, project: &Project) -> Result<()> {
        cache::write(&self.path.join("Cargo.toml"), WORKSPACE)?;
        cache::write(&self.path.join("Cargo.lock"), lock_file(project)?)?;
        cache::write(&self.path.join("evcxr.toml"), "[evcxr]\nopt_level = \"0\"\n")?;
        self.write_crate("pins", "pins", &pins(project)?)?;
        self.write_crate("cell", "ctx", "")?;
        let is_cell = |name: &str| name.trim_start_matches("lib").starts_with("code_");
        let deps = self.deps();
        cache::remove_entries(&deps, is_cell)?;
        cache::remove_entries(deps.parent().unwrap_or(&deps), is_cell)
    }

    /// Makes the cell's crate what `:dep parlor` makes it.
    pub(super) fn depend_on_parlor(&self, project: &Project) -> Result<()> {
        // Spelled as `:dep` spells it. JSON's escapes are TOML's too.
        let path = serde_json::Value::from(project.checkout.canonicalize()?.to_string_lossy());
        let rest = format!(
            "[lib]\ncrate-type = [\"cdylib\"]\n[dependencies]\nparlor = {{ path = {path} }}"
        );
        self.write_crate("cell", "ctx", &rest)
    }

    fn write_crate(&self, folder: &str, name: &str, rest: &str) -> Result<()> {
        let folder = self.path.join(folder);
        let package =
            format!("[package]\nname = \"{name}\"\nversion = \"1.0.0\"\nedition = \"2024\"");
        cache::write(&folder.join("Cargo.toml"), format!("{package}\n{rest}\n"))?;
        cache::write(&folder.join("src/lib.rs"), "")
    }
}

/// parlor's features and dependencies, for a platform that does not exist: locked, but never built.
/// Depending on parlor itself would clash with a notebook that loads another copy of it.
fn pins(project: &Project) -> Result<String> {
    let manifest = fs::read_to_string(project.checkout.join("Cargo.toml"))?;
    let section = |heading| {
        let lines = manifest.lines().skip_while(|line| line.trim() != heading).skip(1);
        lines.take_while(|line| !line.starts_with('[')).collect::<Vec<_>>().join("\n")
    };
    let (features, dependencies) = (section("[features]"), section("[dependencies]"));
    Ok(format!("[features]\n{features}\n[target.'cfg(any())'.dependencies]\n{dependencies}"))
}
