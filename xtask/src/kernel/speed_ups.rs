//! Whether a kernel gets the wrappers in `xtask/wrappers/`, and how they are put in its way.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use wrappers::{outline, told};

use super::build_folder::BuildFolder;
use crate::cache;
use crate::project::Project;
use crate::toolchain::Toolchain;

/// Set to anything, it turns every speed-up off.
pub const SWITCH: &str = "PARLOR_PLAIN";

pub const RUSTC_WRAPPER: &str = "rustc-for-cells";
pub const WRAPPERS: [&str; 2] = ["cargo-for-cells", RUSTC_WRAPPER];

pub fn are_wanted() -> bool {
    cfg!(target_os = "linux") && env::var_os(SWITCH).is_none_or(|value| value.is_empty())
}

/// Set for the trial's kernel alone, which gets the speed-ups before they are approved.
pub const ON_TRIAL: &str = "PARLOR_ON_TRIAL";

pub(super) fn are_allowed(build: &BuildFolder) -> bool {
    are_wanted() && (approval(build).exists() || env::var_os(ON_TRIAL).is_some())
}

/// A file that is there if set-up has seen the speed-ups work with this compiler.
pub fn approval(build: &BuildFolder) -> PathBuf {
    build.note("speed-ups-work")
}

pub fn wrapper(project: &Project, name: &str) -> PathBuf {
    project.cache.join(name)
}

/// Points the kernel at a toolchain whose cargo is our wrapper, and whose standard library has
/// only the parts that rust-analyzer needs to read.
pub(super) fn apply(
    kernel: &mut Command,
    cell: &Path,
    project: &Project,
    toolchain: &Toolchain,
    build: &BuildFolder,
) -> Result<()> {
    let [cargo_wrapper, rustc_wrapper] = WRAPPERS.map(|name| wrapper(project, name));
    let (view, rustc) = (cell.with_file_name("toolchain"), toolchain.tool("rustc")?);
    link(&cargo_wrapper, &view.join("bin/cargo"))?;
    link(&rustc, &view.join("bin/rustc"))?;
    for name in ["core", "alloc", "std"] {
        let outline = outline::of_folder(&toolchain.sources().join(name), &build.outlines())?;
        link(&outline, &view.join("lib").join(name))?;
    }
    // The loader never looks again at a folder that was missing when the process started.
    std::fs::create_dir_all(build.shared_libraries())?;
    let path = env::var_os("PATH").unwrap_or_default();
    kernel
        // Where there is no rustup, the kernel looks in PATH and rust-analyzer in CARGO.
        .env("RUSTUP_TOOLCHAIN", &view)
        .env(
            "PATH",
            env::join_paths([view.join("bin")].into_iter().chain(env::split_paths(&path)))?,
        )
        .env("CARGO", view.join("bin/cargo"))
        .env("RUST_SRC_PATH", view.join("lib"))
        .env("RUSTC_WRAPPER", rustc_wrapper)
        .env(told::CARGO, toolchain.tool("cargo")?)
        .env(told::RUSTC, rustc)
        .env(told::CELL, cell)
        .env(told::OUTLINES, build.outlines())
        .env(told::LIBRARIES, build.shared_libraries());
    Ok(())
}

fn link(target: &Path, at: &Path) -> Result<()> {
    cache::make_folder_for(at)?;
    #[cfg(unix)]
    return Ok(std::os::unix::fs::symlink(target, at)?);
    #[cfg(not(unix))]
    anyhow::bail!("Could not link to {}.", target.display())
}
