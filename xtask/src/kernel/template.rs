//! The build folder that set-up compiles in the terminal, and that kernels get copies of.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use walkdir::WalkDir;

use super::build_folder::{self, BuildFolder};
use super::slots::remove_build_folders;
use crate::process::{run, step};
use crate::toolchain::Toolchain;
use crate::{Project, cache};

/// The template, and the lock that keeps it still.
pub(super) fn lock(project: &Project, toolchain: &Toolchain) -> Result<(BuildFolder, File)> {
    let path = project.cache.join("templates").join(build_folder::key(toolchain));
    let lock = cache::lock(&project.cache.join("template.lock"))?;
    Ok((BuildFolder::new(path, toolchain)?, lock))
}

pub fn compile_dependencies(project: &Project, toolchain: &Toolchain) -> Result<()> {
    let (template, _lock) = lock(project, toolchain)?;
    let key = build_folder::key(toolchain);
    cache::remove_entries(&project.cache.join("templates"), |name| name != key)?;
    remove_build_folders(project, Some(&key))?;

    // Some build scripts run again if RUSTC changes, and the kernel sets it.
    let rustc = toolchain.tool("rustc")?;
    let cargo = |task| {
        let mut cargo = Command::new("cargo");
        build_folder::set_environment(&mut cargo, project, toolchain);
        cargo.current_dir(template.cell()).env("RUSTC", &rustc).arg(task);
        cargo
    };
    let origin = template.path.join("checkout");
    let checkout = project.checkout.as_os_str().as_encoded_bytes();
    if !cache::holds(&origin, checkout) {
        // Another checkout's parlor would lie here for ever.
        cache::remove_entries(&template.deps(), |name| name.contains("parlor"))?;
    }
    template.reset(project)?;
    template.depend_on_parlor(project)?;
    if template.generation_file().exists() {
        step("Checking that the notebooks' library is up to date");
    } else {
        step("Compiling polars, plotters and parlor for the notebooks (once; about 2 minutes)");
        // Every platform's crates and `lazy`'s too: the kernel's `cargo metadata` asks for them.
        run(&mut cargo("fetch"))?;
    }
    cache::write(&origin, checkout)?;
    run(cargo("build").args(["--target", toolchain.host()?]))?;

    let built = cache::entries(&template.deps(), |name| name.starts_with("libparlor-"));
    let times = built.iter().map(|library| fs::metadata(library)?.modified());
    let newest = times.collect::<Result<Vec<_>, _>>()?.into_iter().max();
    cache::write(&template.generation_file(), cache::key(newest))
}

/// Makes `slot` a copy of the template, unless it is one of this generation already.
pub(super) fn copy_if_newer(template: &BuildFolder, slot: &BuildFolder) -> Result<()> {
    // With no template, as after a toolchain update, the kernel compiles in its first cell.
    let Ok(generation) = fs::read(template.generation_file()) else {
        return Ok(());
    };
    if cache::holds(&slot.generation_file(), &generation) {
        return Ok(());
    }
    cache::remove(&slot.generation_file())?;
    cache::remove(&slot.path)?;
    for entry in WalkDir::new(template.cell()) {
        let from = entry?.into_path();
        let to = slot.path.join(from.strip_prefix(&template.path)?);
        copy(&from, &to).with_context(|| format!("Could not copy {}", from.display()))?;
    }
    cache::write(&slot.generation_file(), generation)
}

fn copy(from: &Path, to: &Path) -> std::io::Result<()> {
    if from.is_dir() {
        return fs::create_dir_all(to);
    }
    // The compiler replaces these files and never edits them, so all folders can share one.
    let is_library =
        from.extension().is_some_and(|end| end == "rlib" || end == "rmeta" || end == "so");
    if is_library && fs::hard_link(from, to).is_ok() {
        return Ok(());
    }
    fs::copy(from, to)?;
    // cargo tells by the times what is up to date.
    File::options().write(true).open(to)?.set_modified(fs::metadata(from)?.modified()?)
}
