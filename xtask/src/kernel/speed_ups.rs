//! Chooses a kernel's speed-ups, and sets the variables that make evcxr call the wrappers in
//! `xtask/wrappers/` in place of cargo and rustc.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::Result;
use wrappers::{outline, variables};

use super::build_folder::BuildFolder;
use crate::process::add_to_search_path;
use crate::project::Project;
use crate::toolchain::Toolchain;

/// Setting this environment variable to anything turns every speed-up off.
const SWITCH: &str = "PARLOR_PLAIN";

/// The environment variable that turns on the named speed-ups, so that set-up can test whether they
/// work on this computer.
pub const ON_TRIAL: &str = "PARLOR_ON_TRIAL";

/// Which of the kernel's two optional speed-ups are on. They are independent, so one can be used on
/// a computer where the other fails.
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

    /// Returns the speed-ups that a kernel may use: those that passed set-up's test on this
    /// computer, or, during that test, those being tested.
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

/// Returns the folder whose `bin/` holds Parlor's wrappers for cargo and rustc. It is laid out so
/// that rustup accepts it as a toolchain.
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
    // Without rustup, evcxr finds cargo through PATH, and its rust-analyzer through CARGO.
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
    // Create the folder now: the dynamic loader permanently skips a search folder that was missing
    // when the process started.
    fs::create_dir_all(build.shared_libraries())?;
    kernel.env(variables::LIBRARIES, build.shared_libraries());
    Ok(())
}
