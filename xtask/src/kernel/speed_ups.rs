//! Which speed-ups a kernel gets, and how `xtask/wrappers/` is put in its way.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::Result;
use wrappers::{outline, variables};

use super::build_folder::BuildFolder;
use crate::process::add_to_search_path;
use crate::project::Project;
use crate::toolchain::Toolchain;

/// Set to anything, it turns every speed-up off.
const SWITCH: &str = "PARLOR_PLAIN";

/// Names the speed-ups for the trial's kernel, which gets them before they are approved.
pub const ON_TRIAL: &str = "PARLOR_ON_TRIAL";

/// Each works without the other, so that one failure does not cost both.
#[derive(Clone, Copy, PartialEq)]
pub struct SpeedUps {
    pub name: &'static str,
    pub cargo_wrapper: bool,
    pub shared_library: bool,
}

impl SpeedUps {
    pub const ALL: Self = Self { name: "all", cargo_wrapper: true, shared_library: true };
    pub const NONE: Self = Self { name: "none", cargo_wrapper: false, shared_library: false };
    pub const BEST_FIRST: [Self; 4] = [
        Self::ALL,
        Self { name: "shared library", cargo_wrapper: false, shared_library: true },
        Self { name: "cargo wrapper", cargo_wrapper: true, shared_library: false },
        Self::NONE,
    ];

    /// Those that are on trial, or else those that have passed it.
    pub fn allowed(build: &BuildFolder) -> Self {
        let name = env::var(ON_TRIAL).or_else(|_| fs::read_to_string(approval(build)));
        let name = name.ok().filter(|_| are_wanted());
        Self::BEST_FIRST
            .into_iter()
            .find(|it| name.as_deref() == Some(it.name))
            .unwrap_or(Self::NONE)
    }
}

pub fn are_wanted() -> bool {
    env::var_os(SWITCH).is_none_or(|value| value.is_empty())
}

/// The file that names the speed-ups that set-up has seen work with this compiler.
pub fn approval(build: &BuildFolder) -> PathBuf {
    build.note("approved-speed-ups")
}

/// A folder that rustup takes for a toolchain, with the wrappers in its `bin`.
fn wrappers_toolchain(project: &Project) -> PathBuf {
    project.installation.join("wrappers")
}

pub fn wrapper(project: &Project, name: &str) -> PathBuf {
    wrappers_toolchain(project).join("bin").join(name).with_extension(env::consts::EXE_EXTENSION)
}

/// Points the kernel at a toolchain whose cargo is our wrapper, and at a standard library that has
/// only the parts that rust-analyzer needs to read.
pub(super) fn use_cargo_wrapper(
    kernel: &mut Command,
    cell: &Path,
    project: &Project,
    toolchain: &Toolchain,
    build: &BuildFolder,
) -> Result<()> {
    let standard_library = build.outlines().join("library");
    for name in ["core", "alloc", "std"] {
        outline::of_folder(&toolchain.sources().join(name), &standard_library)?;
    }
    // Where there is no rustup, the kernel looks in PATH and rust-analyzer in CARGO.
    add_to_search_path(kernel, "PATH", &[wrappers_toolchain(project).join("bin")])?;
    kernel
        .env("RUSTUP_TOOLCHAIN", wrappers_toolchain(project))
        .env("CARGO", wrapper(project, "cargo"))
        .env("RUST_SRC_PATH", standard_library)
        .env(variables::CARGO, toolchain.tool("cargo")?)
        .env(variables::RUSTC, toolchain.tool("rustc")?)
        .env(variables::CELL, cell)
        .env(variables::OUTLINES, build.outlines());
    Ok(())
}

pub(super) fn use_shared_library(kernel: &mut Command, build: &BuildFolder) -> Result<()> {
    // The loader never looks again at a folder that was missing when the process started.
    fs::create_dir_all(build.shared_libraries())?;
    kernel.env(variables::LIBRARIES, build.shared_libraries());
    Ok(())
}
