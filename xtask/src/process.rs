//! Running other programs, with errors that name them.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use wrappers::process::describe;
pub use wrappers::process::{read, replace_with};

/// Announces a step.
pub fn step(what: &str) {
    println!("\n==> {what}");
}

/// Runs a command that shows its own output.
pub fn run(command: &mut Command) -> Result<()> {
    let status =
        command.status().with_context(|| format!("Could not start `{}`", describe(command)))?;
    ensure!(status.success(), "`{}` failed ({status}).", describe(command));
    Ok(())
}

/// JupyterLab and Chromium start as root, as in a container, only when told to.
pub fn is_root() -> bool {
    cfg!(unix) && read(Command::new("id").arg("-u")).is_ok_and(|id| id == "0")
}

/// Puts folders first in a variable such as PATH, for this command.
pub fn add_to_search_path(command: &mut Command, variable: &str, first: &[PathBuf]) -> Result<()> {
    let own = command.get_envs().find(|(name, _)| *name == variable).and_then(|(_, value)| value);
    let held = own.map(OsString::from).or_else(|| env::var_os(variable)).unwrap_or_default();
    let held = env::split_paths(&held).filter(|folder| !folder.as_os_str().is_empty());
    command.env(variable, env::join_paths(first.iter().cloned().chain(held))?);
    Ok(())
}
