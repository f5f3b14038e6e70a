//! Running other programs, with errors that name them.

use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

/// Returns the program and its arguments as one line, for error messages.
pub fn describe(command: &Command) -> String {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ")
}

/// Runs a command and returns its stdout. Its stderr is shown only if it fails.
pub fn read(command: &mut Command) -> Result<String> {
    let output = (command.stderr(Stdio::piped()).output())
        .with_context(|| format!("Could not start `{}`", describe(command)))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "`{}` failed:\n{complaint}", describe(command));
    Ok(String::from_utf8_lossy(&output.stdout).trim().into())
}

/// Replaces this process with the command (`exec`), which then gets its signals directly. Windows
/// has no `exec`, so there this runs the command and exits with the same status.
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
