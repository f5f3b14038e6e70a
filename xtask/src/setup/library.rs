//! Compiling parlor and all that it needs, as a cell will ask for it.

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

/// Each folder that the project is in gets a parlor of its own, and a grader has many.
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
        // Some build scripts run again if RUSTC changes, and the kernel sets it.
        cargo.current_dir(&cell).env("RUSTC", &rustc).envs([build.setting()]).arg(task);
        cargo
    };
    // Every platform's crates and `lazy`'s too: the kernel's `cargo metadata` asks for them.
    progress.follow(&mut cargo("fetch"))?;
    if count_checkout(&build.note("checkouts"), &project.checkout)? > MOST_CHECKOUTS && is_idle {
        read(cargo("clean").args(["--package", "parlor", "--target", &toolchain.host]))?;
        cache::remove_entries(&build.shared_libraries(), |_| true)?;
        cache::remove(&build.note("checkouts"))?;
    }
    progress.follow(cargo("build").args(["--target", &toolchain.host]))
}

/// Adds the checkout to a list, and returns the list's length.
fn count_checkout(list: &Path, checkout: &Path) -> Result<usize> {
    let (held, checkout) =
        (fs::read_to_string(list).unwrap_or_default(), checkout.to_string_lossy());
    let mut all: Vec<_> = held.lines().filter(|&line| line != checkout).collect();
    all.push(&checkout);
    cache::write(list, all.join("\n"))?;
    Ok(all.len())
}
