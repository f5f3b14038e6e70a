//! Building the kernel, and telling our Jupyter about it.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use anyhow::Result;
use serde_json::json;

use crate::process::{run, search_path, step};
use crate::{Project, cache};

const VERSION: &str = "0.22.0";

fn root(project: &Project) -> PathBuf {
    project.cache.join(format!("evcxr-{VERSION}"))
}

/// The stock kernel.
pub fn program(project: &Project) -> PathBuf {
    root(project).join("bin/evcxr_jupyter").with_extension(env::consts::EXE_EXTENSION)
}

/// A copy of this program, which outlives `cargo clean`.
pub(super) fn launcher(project: &Project) -> PathBuf {
    project.cache.join("launcher").with_extension(env::consts::EXE_EXTENSION)
}

pub fn install(project: &Project) -> Result<()> {
    if !program(project).exists() {
        step("Building the Rust kernel for Jupyter (once; about 8 minutes on two cores)");
        // A kept target folder lets an interrupted build carry on.
        run(Command::new("cargo")
            .args(["install", "--locked", &format!("evcxr_jupyter@{VERSION}"), "--root"])
            .arg(root(project))
            .arg("--target-dir")
            .arg(project.cache.join("evcxr-build"))
            // cargo would otherwise advise adding the folder to PATH.
            .env("PATH", search_path("PATH", [root(project).join("bin")])?))?;
    }
    let current = format!("evcxr-{VERSION}");
    cache::remove_entries(&project.cache.root, |name| {
        name.starts_with("evcxr-") && name != current
    })?;
    copy_launcher(project)?;
    let spec = json!({
        "argv": [launcher(project).to_string_lossy(), "kernel", "{connection_file}"],
        "display_name": "Rust",
        "language": "rust",
        "interrupt_mode": "message",
    });
    cache::write(&project.cache.join("jupyter/kernels/rust/kernel.json"), format!("{spec:#}"))
}

fn copy_launcher(project: &Project) -> Result<()> {
    let (this, launcher) = (env::current_exe()?, launcher(project));
    if cache::holds(&launcher, fs::read(&this)?) {
        return Ok(());
    }
    let draft = launcher.with_extension("part");
    fs::copy(this, &draft)?;
    match fs::rename(draft, &launcher) {
        // Windows cannot replace a program that is running, and the old one serves until it ends.
        Err(_) if cfg!(windows) && launcher.exists() => Ok(()),
        renamed => Ok(renamed?),
    }
}
