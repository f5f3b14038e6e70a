//! Compiling parlor and all that it needs, as a cell will ask for it.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use serde_json::Value;

use super::progress::Progress;
use crate::cache;
use crate::kernel::build_folder::{BuildFolder, set_environment};
use crate::kernel::{slots, speed_ups, workspace};
use crate::process::read;
use crate::project::Project;
use crate::toolchain::Toolchain;

/// Each folder that the project is in gets a parlor of its own, and a grader has many.
const MOST_CHECKOUTS: usize = 5;

pub fn compile(project: &Project, toolchain: &Toolchain, progress: &Progress) -> Result<()> {
    let build = BuildFolder::of(project, toolchain);
    if speed_ups::are_wanted() {
        install_wrappers(project, &build)?;
    }
    if slots::clear(project)? {
        build.remove_others()?;
    }
    // Where the first release kept what it compiled.
    cache::remove(&project.cache.join("templates"))?;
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
    if count_checkout(&build.note("checkouts"), &project.checkout)? > MOST_CHECKOUTS {
        read(cargo("clean").args(["--package", "parlor", "--target", &toolchain.host]))?;
        cache::remove_entries(&build.shared_libraries(), |_| true)?;
        cache::remove(&build.note("checkouts"))?;
    }
    let mut compile = cargo("build");
    if speed_ups::are_wanted() {
        compile.env("RUSTC_WRAPPER", speed_ups::wrapper(project, speed_ups::RUSTC_WRAPPER));
    }
    progress.follow(compile.args(["--target", &toolchain.host]))
}

/// Adds the checkout to a list, and gives the list's length.
fn count_checkout(list: &Path, checkout: &Path) -> Result<usize> {
    let (held, checkout) =
        (fs::read_to_string(list).unwrap_or_default(), checkout.to_string_lossy());
    let mut all: Vec<_> = held.lines().filter(|&line| line != checkout).collect();
    all.push(&checkout);
    cache::write(list, all.join("\n"))?;
    Ok(all.len())
}

/// Compiles the wrappers, and copies them to where they outlive `cargo clean`.
fn install_wrappers(project: &Project, build: &BuildFolder) -> Result<()> {
    let mut cargo = Command::new("cargo");
    // With xtask, so that they share the crates that are compiled already.
    cargo.args(["build", "--bins", "-p", "wrappers", "-p", "xtask"]);
    cargo.arg("--message-format=json-render-diagnostics").current_dir(&project.checkout);
    for line in read(&mut cargo)?.lines() {
        let report: Value = serde_json::from_str(line)?;
        let name = speed_ups::WRAPPERS.into_iter().find(|name| report["target"]["name"] == *name);
        if let Some((name, built)) = name.zip(report["executable"].as_str()) {
            let installed = speed_ups::wrapper(project, name);
            if !cache::holds(&installed, fs::read(built)?) {
                // It was the old wrapper that passed the trial.
                cache::remove(&speed_ups::approval(build))?;
                cache::copy_program(built.as_ref(), &installed)?;
            }
        }
    }
    Ok(())
}
