//! Compiles parlor with the same command for every user of a shared installation. It needs Linux.
//!
//! rustc reuses its incremental cache only if its working folder, its options and the paths of its
//! input and output are unchanged. With those made equal, a student's first compile starts from the
//! administrator's cache, and optimizes only the code that differs.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, ExitStatus};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use super::arguments::values;
use super::messages;
use crate::path_in;

// These are Linux's paths for a process's standard input and output. rustc uses neither stream, so
// each is opened on a folder, which then has the same path for every user.
const PROJECT: &str = "/proc/self/fd/0";
const OUTPUT: &str = "/proc/self/fd/1";

pub fn compile(program: &str, arguments: &[String]) -> Result<ExitStatus> {
    let project = path_in("CARGO_MANIFEST_DIR")?;
    let output = Path::new(values(arguments, "--out-dir").next().context("There is no --out-dir")?);
    let mut rustc = Command::new(program);
    let mut suffix = "";
    for argument in arguments {
        match argument.split_once('=') {
            _ if project.join("src/lib.rs") == **argument => {
                rustc.arg(format!("{PROJECT}/src/lib.rs"))
            }
            _ if output == argument => rustc.arg(OUTPUT),
            // cargo derives these two values from the project's path.
            Some(("metadata", _)) => rustc.arg("metadata=portable"),
            Some(("extra-filename", value)) => {
                suffix = value;
                rustc.arg("extra-filename=")
            }
            // rustc must not announce a file to cargo before the file has its final name.
            Some(("--json", _)) => rustc.arg(argument.replace(",artifacts", "")),
            _ => rustc.arg(argument),
        };
    }
    // Errors and panics then name a file as `parlor/src/…`.
    rustc.arg(format!("--remap-path-prefix={PROJECT}=parlor")).current_dir("/");
    let status = messages::compile(rustc.stdin(File::open(&project)?).stdout(File::open(output)?))?;
    if status.success() {
        rename_outputs(&project, output, suffix)?;
        let cache = values(arguments, "-C").find_map(|it| it.strip_prefix("incremental="));
        cache.into_iter().for_each(remove_earlier_sessions);
    }
    Ok(status)
}

/// Gives rustc's files the names that cargo expects.
fn rename_outputs(project: &Path, folder: &Path, suffix: &str) -> Result<()> {
    for extension in ["rlib", "rmeta"] {
        let name = |suffix| folder.join(format!("libparlor{suffix}.{extension}"));
        fs::rename(name(""), name(suffix))?;
    }
    // This file lists the sources, which cargo watches for changes, so it needs their real paths.
    let sources = fs::read_to_string(folder.join("parlor.d"))?;
    let sources = sources.replace(PROJECT, &project.to_string_lossy().replace(' ', "\\ "));
    Ok(fs::write(folder.join(format!("parlor{suffix}.d")), sources)?)
}

/// rustc keeps the previous compile's cache, which is 70 MB of a student's quota, until it next
/// runs. It reads only the newest, whose folder sorts last.
fn remove_earlier_sessions(cache: &str) {
    let entries = WalkDir::new(cache).min_depth(2).max_depth(2).sort_by_file_name().into_iter();
    let mut sessions: Vec<_> = entries.flatten().map(|entry| entry.into_path()).collect();
    let is_parlors =
        |folder: &Path| folder.to_string_lossy()[cache.len()..].starts_with("/parlor-");
    sessions.retain(|folder| folder.is_dir() && is_parlors(folder));
    sessions.pop();
    for folder in sessions {
        // Ignore a failure, since the folder only takes up space.
        let _ = fs::remove_dir_all(folder);
    }
}
