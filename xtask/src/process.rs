//! Running other programs, with errors that name them.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use wrappers::process::describe;
pub use wrappers::process::{read, replace_with};

/// Prints a heading for the next step of a command.
pub fn step(what: &str) {
    println!("\n==> {what}");
}

/// Runs a command with its output going to the terminal, and fails if the command does.
pub fn run(command: &mut Command) -> Result<()> {
    let status =
        command.status().with_context(|| format!("Could not start `{}`", describe(command)))?;
    ensure!(status.success(), "`{}` failed ({status}).", describe(command));
    Ok(())
}

/// Whether the user is root, as is usual in a container. JupyterLab and Chromium then need an extra
/// option before they will start.
pub fn is_root() -> bool {
    cfg!(unix) && read(Command::new("id").arg("-u")).is_ok_and(|id| id == "0")
}

/// Puts folders at the front of a search path such as PATH, in this command's environment only.
pub fn add_to_search_path(command: &mut Command, variable: &str, first: &[PathBuf]) -> Result<()> {
    let own = command.get_envs().find(|(name, _)| *name == variable).and_then(|(_, value)| value);
    let held = own.map(OsString::from).or_else(|| env::var_os(variable)).unwrap_or_default();
    let held = env::split_paths(&held).filter(|folder| !folder.as_os_str().is_empty());
    command.env(variable, env::join_paths(first.iter().cloned().chain(held))?);
    Ok(())
}
