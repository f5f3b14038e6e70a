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

// Linux's paths for a process's stdin and stdout. rustc uses neither, so stdin is opened on the
// project folder and stdout on the output folder. Both then have the same path for every user.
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
            // cargo derives `metadata` and `extra-filename` from the project's path, which differs
            // between users, so replace them with fixed values.
            Some(("metadata", _)) => rustc.arg("metadata=portable"),
            Some(("extra-filename", value)) => {
                suffix = value;
                rustc.arg("extra-filename=")
            }
            // Stop rustc from telling cargo that an output file is ready, since the file has yet to
            // be renamed to what cargo expects.
            Some(("--json", _)) => rustc.arg(argument.replace(",artifacts", "")),
            _ => rustc.arg(argument),
        };
    }
    // Make errors and panics name a file as `parlor/src/…`, and not as `/proc/self/fd/0/src/…`.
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
    // `parlor.d` lists the source files for cargo to watch, so replace the `/proc/self/fd/0` in it
    // with the project's real path.
    let sources = fs::read_to_string(folder.join("parlor.d"))?;
    let sources = sources.replace(PROJECT, &project.to_string_lossy().replace(' ', "\\ "));
    Ok(fs::write(folder.join(format!("parlor{suffix}.d")), sources)?)
}

/// Deletes all but the newest of parlor's incremental caches, whose folder sorts last. rustc reads
/// only the newest, but would leave the previous one to take 70 MB of a student's disk quota.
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
