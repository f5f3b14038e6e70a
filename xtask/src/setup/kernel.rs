//! Getting the stock kernel.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use super::progress::Progress;
use crate::cache;
use crate::kernel::build_folder::ignore_profile_variables;
use crate::kernel::{VERSION, program};
use crate::process::read;
use crate::project::Project;

/// Takes the user's own kernel, if it is of our version and there is none here yet.
pub fn adopt(project: &Project) -> Result<()> {
    if !program(project).exists()
        && let Some(own) = installed()
    {
        cache::copy_program(&own, &program(project))?;
    }
    Ok(())
}

/// The kernel does not tell its version, but the cargo that installed it does.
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
            // A kept target folder lets an interrupted build carry on.
            .arg("--target-dir")
            .arg(project.cache.join("evcxr-build"));
        progress.follow(&mut cargo)?;
    }
    cache::remove_entries(&project.cache.root, |name| name.starts_with("evcxr-") && name != current)
}
