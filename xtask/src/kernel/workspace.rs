//! The cargo workspace in which one kernel writes its cells.
//!
//! evcxr's crate starts each session without dependencies, so cargo would drop every version from
//! its lock file. To prevent that, the workspace has a second member, `pins`, which lists parlor's
//! dependencies. The tested versions then stay locked, and `:dep parlor` needs no network.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use toml::{Table, toml};
use wrappers::{CELL_CRATE, sources};

use super::build_folder::BuildFolder;
use super::slots::Slot;
use crate::cache;
use crate::project::Project;

/// Writes a new cargo workspace into a kernel's working folder, and returns the folder of the crate
/// into which evcxr will write the cells.
pub fn lay_out(slot: &Slot, project: &Project, build: &BuildFolder) -> Result<PathBuf> {
    // Give each kernel's crate its own folder name, by which cargo tells them apart in the build
    // folder that all kernels share.
    let cell = format!("cell-{}", slot.number);
    let write = |name, text: &str| cache::write(&slot.path.join(name), text);
    cache::remove(&slot.path)?;
    let members = vec![cell.as_str(), "pins"];
    write("Cargo.toml", &toml! { workspace = { members = members, resolver = "3" } }.to_string())?;
    write("Cargo.lock", &read(project, "Cargo.lock")?)?;
    write(".cargo/config.toml", include_str!("profile.toml"))?;
    // cargo recompiles parlor whenever this hash of src/ changes. So it goes in one configuration
    // file for all kernels, which would otherwise force each other to recompile.
    let digest = format!("env.{} = \"{}\"", sources::VARIABLE, sources::digest(&project.checkout));
    cache::write(&slot.path.with_file_name(".cargo/config.toml"), digest)?;
    write("evcxr.toml", "[evcxr]\nopt_level = \"0\"\n")?;
    let (variable, folder) = build.setting();
    write("init.evcxr", &format!(":build_env {variable}={}\n", folder.display()))?;
    write_crate(&slot.path.join("pins"), "pins", pins(project)?)?;
    write_crate(&slot.path.join(&cell), CELL_CRATE, Table::new())?;
    // cargo caches rustc's version information in `target`, but only if that folder exists.
    fs::create_dir(slot.path.join(&cell).join("target"))?;
    Ok(slot.path.join(cell))
}

/// Adds parlor to the dependencies of evcxr's crate, as a notebook's `:dep parlor` line does.
pub fn depend_on_parlor(cell: &Path, project: &Project) -> Result<()> {
    let path = project.checkout.canonicalize()?.to_string_lossy().into_owned();
    write_crate(cell, CELL_CRATE, toml! { dependencies = { parlor = { path = path } } })
}

fn write_crate(folder: &Path, name: &str, mut manifest: Table) -> Result<()> {
    manifest.extend(toml! { package = { name = name, version = "1.0.0", edition = "2024" } });
    cache::write(&folder.join("Cargo.toml"), manifest.to_string())?;
    cache::write(&folder.join("src/lib.rs"), "")
}

/// Returns the `Cargo.toml` of `pins`, a dummy crate that keeps parlor's dependency versions in the
/// lock file. They are listed under `cfg(any())`, which is never true, so they are not built.
/// Depending on parlor itself would clash with a notebook that loads another copy of parlor.
fn pins(project: &Project) -> Result<Table> {
    let mut manifest: Table = read(project, "Cargo.toml")?.parse()?;
    let mut take = |key| match manifest.remove(key) {
        Some(toml::Value::Table(table)) => table,
        _ => Table::new(),
    };
    let (features, mut dependencies) = (take("features"), take("dependencies"));
    // Path and workspace dependencies are left out, since they have no registry version to lock.
    dependencies.retain(|_, source| source.get("path").or(source.get("workspace")).is_none());
    Ok(toml! {
        features = features
        target = { "cfg(any())" = { dependencies = dependencies } }
    })
}

fn read(project: &Project, name: &str) -> Result<String> {
    let path = project.tooling().join(name);
    fs::read_to_string(&path).with_context(|| {
        let path = path.display();
        format!("Could not read {path}. If the project has moved, run `cargo lab` there")
    })
}
