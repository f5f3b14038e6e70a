//! Telling Jupyter how to start the kernel: our own Jupyter, and on request the user's.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::Result;
use serde_json::{Value, json};

use crate::cache;
use crate::project::Project;

/// The kernel's name among the user's own.
pub const REGISTERED_NAME: &str = "Rust (Parlor)";

/// A copy of this program, which outlives `cargo clean`.
pub fn launcher(project: &Project) -> PathBuf {
    project.cache.join("launcher").with_extension(env::consts::EXE_EXTENSION)
}

fn spec(project: &Project, name: &str) -> Value {
    let [launcher, checkout, cache] =
        [&launcher(project), &project.checkout, project.cache.parent()]
            .map(|path: &Path| path.to_string_lossy().into_owned());
    json!({
        "argv": [launcher, "kernel", "{connection_file}", checkout, cache],
        "display_name": name,
        "language": "rust",
        "interrupt_mode": "message",
    })
}

pub fn install(project: &Project) -> Result<()> {
    let file = project.cache.join("jupyter/kernels/rust/kernel.json");
    cache::write(&file, format!("{:#}", spec(project, "Rust")))
}

/// Adds the kernel to those in the user's Jupyter data folder, and returns its own folder.
pub fn register(project: &Project, data_folder: &Path) -> Result<PathBuf> {
    unregister(project)?;
    let mut spec = spec(project, REGISTERED_NAME);
    // An editor that was started from the desktop may not find this Rust, or any.
    for name in ["PATH", "CARGO_HOME", "RUSTUP_HOME", "RUSTUP_TOOLCHAIN"] {
        if let Ok(value) = env::var(name) {
            spec["env"][name] = value.into();
        }
    }
    let folder = data_folder.join("kernels/parlor");
    cache::write(&note(project), folder.to_string_lossy().as_bytes())?;
    cache::write(&folder.join("kernel.json"), format!("{spec:#}"))?;
    Ok(folder)
}

pub fn unregister(project: &Project) -> Result<()> {
    if let Ok(folder) = fs::read_to_string(note(project)).map(PathBuf::from) {
        cache::remove(&folder.join("kernel.json"))?;
        // Anything else in it is the user's.
        let _ = fs::remove_dir(folder);
    }
    cache::remove(&note(project))
}

fn note(project: &Project) -> PathBuf {
    project.cache.join("registered-in")
}
