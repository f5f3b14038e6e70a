//! Runs one of the Python scripts in this folder.

use std::io::{Read, Seek, Write};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail};
use serde_json::Value;

use crate::notebook::{excerpt, pattern};
use crate::python::Python;

pub fn command(python: &Python, name: &str, folder: &Path) -> Command {
    let mut command = python.script(&format!("submit/{name}"));
    command.current_dir(folder);
    command
}

/// Gives the script JSON on stdin, and returns the JSON that it writes.
pub fn run(script: &mut Command, input: &Value) -> Result<Value> {
    // Stderr goes to a file, since a program that a cell has started could keep a pipe open for ever.
    let (mut stdin, mut stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
    stdin.write_all(input.to_string().as_bytes())?;
    stdin.rewind()?;
    script.stdin(stdin).stderr(stderr.try_clone()?);
    let output = script.output().context("Could not start Python")?;
    if !output.status.success() {
        let mut log = Vec::new();
        stderr.rewind()?;
        stderr.read_to_end(&mut log)?;
        // The last line of a traceback names the error, and the rest is of no use to a student.
        let log = String::from_utf8_lossy(&log);
        let is_error = |line: &&str| pattern(r"^[\w.]+(Error|Exception)\b").is_match(line);
        let error = log.lines().rfind(is_error).or(log.lines().last());
        bail!("Python failed: {}", error.map_or(output.status.to_string(), excerpt));
    }
    Ok(serde_json::from_slice(&output.stdout)?)
}
