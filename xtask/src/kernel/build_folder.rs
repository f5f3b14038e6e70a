//! The folder in which set-up compiles polars and parlor, and where every kernel finds them. What
//! is in it is cargo's own business, and cargo keeps two kernels from building at once.

use std::env;
use std::path::PathBuf;

use anyhow::Result;
use wrappers::key;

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

pub(super) fn variables_like(
    start: &str,
) -> impl Iterator<Item = (std::ffi::OsString, std::ffi::OsString)> {
    env::vars_os().filter(move |(name, _)| name.to_string_lossy().starts_with(start))
}
