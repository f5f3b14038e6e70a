//! The build folder, in which set-up compiles polars and parlor, and in which every kernel finds
//! them compiled. cargo manages its contents, and keeps two kernels from building at once.

use std::path::PathBuf;
use std::{env, fs};

use anyhow::Result;
use wrappers::key;

use crate::cache;
use crate::project::Project;
use crate::toolchain::Toolchain;

pub struct BuildFolder {
    /// The folder in which this user builds.
    pub(super) path: PathBuf,
    /// The folder in which set-up compiled the dependencies. It is the same as `path`, unless
    /// several users share an installation.
    pub(super) installed: PathBuf,
}

impl BuildFolder {
    /// Returns the build folder for this toolchain. Each compiler gets its own, and so does each
    /// choice of cargo's unstable options.
    pub fn of(project: &Project, toolchain: &Toolchain) -> Self {
        let mut unstable: Vec<_> = variables_like("CARGO_UNSTABLE_").collect();
        unstable.sort();
        let mut name = key((&toolchain.version, &toolchain.sysroot, unstable));
        let installed = project.installation.join("builds").join(&name);
        if project.is_shared() {
            name += &fs::read_to_string(edition_file(project)).unwrap_or_default();
        }
        Self { path: project.cache.join("builds").join(name), installed }
    }

    /// Removes the user's other build folders, such as those of earlier compilers.
    pub fn remove_others(&self) -> Result<()> {
        let all = self.path.parent().unwrap_or(&self.path);
        cache::remove_entries(all, |name| !self.path.ends_with(name))
    }

    /// The environment variable, with its value, that makes cargo build in this folder.
    pub fn setting(&self) -> (&'static str, PathBuf) {
        ("CARGO_BUILD_BUILD_DIR", self.path.join("cargo"))
    }

    /// The folder in which the rustc wrapper keeps the shared libraries that it links.
    pub fn shared_libraries(&self) -> PathBuf {
        self.path.join("shared")
    }

    /// The folder for outlines: copies of crates without function bodies, for rust-analyzer to
    /// read.
    pub fn outlines(&self) -> PathBuf {
        self.path.join("outlines")
    }

    /// The path of a small file in which xtask records something about this build folder.
    pub fn note(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }
}

/// A file whose text changes at each update of a shared installation. The text is part of the name
/// of every student's build folder, so that each student gets a new one after an update.
pub fn edition_file(project: &Project) -> PathBuf {
    project.installation.join("edition")
}

/// The environment variables whose names begin with `start`.
pub(super) fn variables_like(
    start: &str,
) -> impl Iterator<Item = (std::ffi::OsString, std::ffi::OsString)> {
    env::vars_os().filter(move |(name, _)| name.to_string_lossy().starts_with(start))
}
