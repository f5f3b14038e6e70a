//! Running other programs, with errors that name them.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

/// Announces a step.
pub fn step(what: &str) {
    println!("\n==> {what}");
}

fn describe(command: &Command) -> String {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ")
}

/// Runs a command that shows its own output.
pub fn run(command: &mut Command) -> Result<()> {
    let status =
        command.status().with_context(|| format!("Could not start `{}`", describe(command)))?;
    ensure!(status.success(), "`{}` failed ({status}).", describe(command));
    Ok(())
}

/// Runs a command and returns its stdout. Its stderr is shown only if it fails.
pub fn read(command: &mut Command) -> Result<String> {
    let output = (command.stderr(Stdio::piped()).output())
        .with_context(|| format!("Could not start `{}`", describe(command)))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "`{}` failed:\n{complaint}", describe(command));
    Ok(String::from_utf8_lossy(&output.stdout).trim().into())
}

/// Hands this process over to the command, so that signals and the exit status are its own.
pub fn replace_with(command: &mut Command) -> Result<()> {
    #[cfg(unix)]
    let error = std::os::unix::process::CommandExt::exec(command);
    #[cfg(not(unix))]
    let error = match command.status() {
        Ok(status) => std::process::exit(status.code().unwrap_or(1)),
        Err(error) => error,
    };
    Err(error).with_context(|| format!("Could not start `{}`", describe(command)))
}

/// JupyterLab and Chromium start as root, as in a container, only when told to.
pub fn is_root() -> bool {
    cfg!(unix) && read(Command::new("id").arg("-u")).is_ok_and(|id| id == "0")
}

/// The list of folders in a variable such as PATH, with `more` at its end.
pub fn search_path(variable: &str, more: impl IntoIterator<Item = PathBuf>) -> Result<OsString> {
    let held = env::var_os(variable).unwrap_or_default();
    let held = env::split_paths(&held).filter(|folder| !folder.as_os_str().is_empty());
    Ok(env::join_paths(held.chain(more))?)
}
