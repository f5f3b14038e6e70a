//! Compiles parlor and its dependencies with a kernel's settings, so that the first cell finds them
//! up to date.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::progress::Progress;
use crate::cache;
use crate::kernel::{build_folder::BuildFolder, environment::set_environment};
use crate::kernel::{slots, workspace};
use crate::process::read;
use crate::project::Project;
use crate::toolchain::Toolchain;

/// cargo keeps a separate build of parlor for each copy of the project, and a grader has many
/// copies. Above this number, those builds are cleared to save disk space.
const MOST_CHECKOUTS: usize = 5;

pub fn compile(project: &Project, toolchain: &Toolchain, progress: &Progress) -> Result<()> {
    let build = BuildFolder::of(project, toolchain);
    let is_idle = slots::clear(project)?;
    if is_idle {
        build.remove_others()?;
    }
    let slot = slots::claim(project)?;
    let cell = workspace::lay_out(&slot, project, &build)?;
    workspace::depend_on_parlor(&cell, project)?;
    let rustc = toolchain.tool("rustc")?;
    let cargo = |task| {
        let mut cargo = Command::new("cargo");
        set_environment(&mut cargo, project, toolchain);
        // Set RUSTC as evcxr does, because some build scripts run again when it changes.
        cargo.current_dir(&cell).env("RUSTC", &rustc).envs([build.setting()]).arg(task);
        cargo
    };
    // Download the crates for every platform and feature. evcxr runs `cargo metadata`, which needs
    // them all, and which must work offline.
    progress.follow(&mut cargo("fetch"))?;
    if count_checkout(&build.note("checkouts"), &project.checkout)? > MOST_CHECKOUTS && is_idle {
        read(cargo("clean").args(["--package", "parlor", "--target", &toolchain.host]))?;
        cache::remove_entries(&build.shared_libraries(), |_| true)?;
        cache::remove(&build.note("checkouts"))?;
    }
    progress.follow(cargo("build").args(["--target", &toolchain.host]))
}

/// Records this copy of the project in the file `list`, and returns how many copies it lists.
fn count_checkout(list: &Path, checkout: &Path) -> Result<usize> {
    let (held, checkout) =
        (fs::read_to_string(list).unwrap_or_default(), checkout.to_string_lossy());
    let mut all: Vec<_> = held.lines().filter(|&line| line != checkout).collect();
    all.push(&checkout);
    cache::write(list, all.join("\n"))?;
    Ok(all.len())
}
