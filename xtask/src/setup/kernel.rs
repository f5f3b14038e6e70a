//! Gets `evcxr_jupyter`, by copying a ready-made one or by building it from crates.io.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use super::progress::Progress;
use crate::cache;
use crate::kernel::environment::ignore_profile_variables;
use crate::kernel::{PRIVATE_SOCKETS, VERSION, program, ready_made};
use crate::process::read;
use crate::project::Project;

/// The environment variable that names a ready-made `evcxr_jupyter`, which halves set-up's time.
const VARIABLE: &str = "PARLOR_KERNEL";

/// Looks for a prebuilt `evcxr_jupyter`, to save compiling one, and copies it into the
/// installation. It takes the one that `PARLOR_KERNEL` names, or else one of the right version from
/// `cargo install`.
pub fn adopt(project: &Project) -> Result<()> {
    if let Some(named) = env::var_os(VARIABLE).filter(|named| !named.is_empty()) {
        let found = which::which(&named).ok().with_context(|| {
            format!(
                "{VARIABLE} is {named:?}, which is no program that can be run. It should name the \
                 unpacked file evcxr_jupyter, of version {VERSION}."
            )
        })?;
        ensure!(
            has_the_sockets_needed(&found),
            "The kernel in {VARIABLE} was built without Unix sockets, which keep a student's output \
             from other users. Leave {VARIABLE} unset, to have one built that has them."
        );
        cache::copy_program(&found, &ready_made(project))?;
    }
    if !program(project).exists()
        && let Some(own) = installed().filter(|own| has_the_sockets_needed(own))
    {
        cache::copy_program(&own, &program(project))?;
    }
    Ok(())
}

/// Whether this evcxr program supports Unix sockets, if a shared installation requires them. A
/// build without that support is recognized by an error message in its binary.
fn has_the_sockets_needed(program: &Path) -> bool {
    let lacks_them =
        |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).contains("IPC transport is not available");
    env::var_os(PRIVATE_SOCKETS).is_none() || !fs::read(program).is_ok_and(lacks_them)
}

/// Handles a kernel that failed set-up's test cells: removes it if it was a prebuilt one, and
/// returns the first sentences of the error message.
pub fn reject(project: &Project) -> Result<String> {
    if !ready_made(project).exists() {
        return Ok("The kernel cannot run a cell".into());
    }
    cache::remove(&ready_made(project))?;
    Ok(format!(
        "The ready-made kernel cannot run a cell, so it was not kept. Name evcxr_jupyter {VERSION} \
         for this system in {VARIABLE}, or leave that unset to have one built.\nThe cause"
    ))
}

/// Finds an `evcxr_jupyter` of the right version in PATH. The program has no option that prints its
/// version, so this asks `cargo install --list`.
fn installed() -> Option<PathBuf> {
    which::which_all("evcxr_jupyter").ok()?.find(|program| {
        let root = fs::canonicalize(program).ok().and_then(|real| {
            Some(real.parent()?.parent()?.to_owned())
                .filter(|root| root.join(".crates.toml").exists())
        });
        let list =
            |root| read(Command::new("cargo").args(["install", "--list", "--root"]).arg(root));
        root.and_then(|root| list(root).ok()).is_some_and(|list| {
            list.lines().any(|line| line == format!("evcxr_jupyter v{VERSION}:"))
        })
    })
}

pub fn build(project: &Project, progress: &Progress) -> Result<()> {
    let current = format!("evcxr-{VERSION}");
    if !program(project).exists() {
        let mut cargo = Command::new("cargo");
        ignore_profile_variables(&mut cargo);
        cargo
            .args(["install", "--locked", &format!("evcxr_jupyter@{VERSION}"), "--config"])
            .arg(project.checkout.join("xtask/src/setup/kernel.toml"))
            .arg("--root")
            .arg(project.cache.join(&current))
            // Build in a folder that outlasts this command, so that an interrupted build can
            // resume.
            .arg("--target-dir")
            .arg(project.cache.join("evcxr-build"));
        // Always enable Unix sockets on Linux, since an administrator may reuse this build for a
        // shared installation, which needs them.
        cargo.args(cfg!(target_os = "linux").then_some("--features=zeromq/ipc-transport"));
        progress.follow(&mut cargo)?;
    }
    cache::remove_entries(&project.cache.root, |name| name.starts_with("evcxr-") && name != current)
}
