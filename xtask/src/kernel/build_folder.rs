//! The folder in which set-up compiles polars and parlor, and where every kernel finds them. What
//! is in it is cargo's own business, and cargo keeps two kernels from building at once.

use std::env;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;
use wrappers::{RUSTC_WRAPPER, key, variables};

use super::speed_ups;
use crate::cache;
use crate::project::Project;
use crate::toolchain::Toolchain;

pub struct BuildFolder {
    path: PathBuf,
}

impl BuildFolder {
    /// There is one for each compiler and each way of running it.
    pub fn of(project: &Project, toolchain: &Toolchain) -> Self {
        let mut unstable: Vec<_> = variables_like("CARGO_UNSTABLE_").collect();
        unstable.sort();
        let name = key((&toolchain.version, &toolchain.sysroot, unstable));
        Self { path: project.cache.join("builds").join(name) }
    }

    /// Clears away the folders of earlier compilers.
    pub fn remove_others(&self) -> Result<()> {
        let all = self.path.parent().unwrap_or(&self.path);
        cache::remove_entries(all, |name| !self.path.ends_with(name))
    }

    /// The variable and value that send cargo here.
    pub fn setting(&self) -> (&'static str, PathBuf) {
        ("CARGO_BUILD_BUILD_DIR", self.path.join("cargo"))
    }

    /// Where the rustc wrapper keeps what it links.
    pub fn shared_libraries(&self) -> PathBuf {
        self.path.join("shared")
    }

    /// Where the outlines of crates are kept.
    pub fn outlines(&self) -> PathBuf {
        self.path.join("outlines")
    }

    /// A file of our own, about this folder.
    pub fn note(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }
}

fn variables_like(start: &str) -> impl Iterator<Item = (std::ffi::OsString, std::ffi::OsString)> {
    env::vars_os().filter(move |(name, _)| name.to_string_lossy().starts_with(start))
}

/// Leaves a cargo to our profile, whatever the user's variables say.
pub fn ignore_profile_variables(command: &mut Command) {
    for (name, _) in variables_like("CARGO_PROFILE_") {
        command.env_remove(name);
    }
    command.env_remove("CARGO_INCREMENTAL");
}

/// Makes set-up's cargo and the kernel's agree, so that a cell finds everything compiled.
pub fn set_environment(command: &mut Command, project: &Project, toolchain: &Toolchain) {
    ignore_profile_variables(command);
    let mut flags = vec!["-Cprefer-dynamic"];
    if toolchain.host.ends_with("msvc") {
        // A panic's backtrace keeps the cell's debug file open, and the next cell cannot replace it.
        flags.push("-Clink-arg=/DEBUG:NONE");
    }
    command
        // The kernel asks rustup for its compiler, even inside a conda environment.
        .env("RUSTUP_TOOLCHAIN", &toolchain.sysroot)
        // Outranks the user's flags, and the kernel's, which vary with the linkers that it finds.
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
        .env("CARGO_BUILD_INCREMENTAL", "true")
        .env("CARGO_TARGET_DIR", "target")
        .env("RUSTC_WRAPPER", speed_ups::wrapper(project, RUSTC_WRAPPER))
        // An empty one would keep cargo from remembering what it learns about rustc.
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .envs(speed_ups::are_wanted().then_some((variables::UNSTABLE, "1")));
}
