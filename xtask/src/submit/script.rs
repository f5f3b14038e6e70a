//! Runs one of the Python scripts in `xtask/jupyter/` on a notebook.

use std::fs::File;
use std::io::{Read, Seek, Write};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::notebook::Notebook;
use crate::python::Python;

pub fn command(checkout: &Path, python: &Python, name: &str) -> Command {
    let mut command = python.command();
    command.arg(checkout.join("xtask").join("jupyter").join(name));
    command
}

/// Runs the script in the notebook's folder with the notebook on stdin, and returns the JSON that
/// it writes.
pub fn run(script: &mut Command, notebook: &Notebook) -> Result<Value> {
    // Files and not pipes, which a program that a cell has started could keep open for ever.
    let (mut stdin, stdout, stderr) =
        (tempfile::tempfile()?, tempfile::tempfile()?, tempfile::tempfile()?);
    stdin.write_all(&notebook.to_bytes()?)?;
    stdin.rewind()?;
    script.current_dir(notebook.folder());
    script.stdin(stdin).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    let status = script.status().context("Could not start Python")?;
    ensure!(status.success(), "Python failed:\n{}", String::from_utf8_lossy(&written(stderr)?));
    Ok(serde_json::from_slice(&written(stdout)?)?)
}

fn written(mut file: File) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(bytes)
}
