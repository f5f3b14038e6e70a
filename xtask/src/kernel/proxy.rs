//! Installs and starts the Python proxy in `xtask/proxy/`, which sits between Jupyter and evcxr.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use crate::project::Project;
use crate::{cache, python};

/// If this environment variable is set, Jupyter talks to evcxr directly, without the proxy.
pub const SWITCH: &str = "PARLOR_BARE";

pub fn is_wanted() -> bool {
    env::var_os(SWITCH).is_none_or(|value| value.is_empty())
}

/// The folder with the installed copy of the proxy. Kernels run that copy, so that opening a
/// notebook runs no code from the project around it.
fn copy(project: &Project) -> PathBuf {
    project.installation.join("proxy")
}

/// The file that records which Python runs the proxy. A kernel cannot search for it, because an
/// editor that was started from the desktop has no conda environment active.
fn python_note(project: &Project) -> PathBuf {
    copy(project).join("python-is")
}

pub fn install(project: &Project) -> Result<()> {
    let source = project.checkout.join("xtask");
    for entry in WalkDir::new(source.join("proxy")) {
        let file = entry?.into_path();
        if file.extension().is_some_and(|extension| extension == "py") {
            cache::write(&copy(project).join(file.strip_prefix(&source)?), fs::read(&file)?)?;
        }
    }
    cache::write(&copy(project).join("start_proxy.py"), include_str!("start_proxy.py"))?;
    cache::write(&python_note(project), python::program(project).to_string_lossy().as_bytes())
}

/// The command that starts the proxy. The proxy then starts evcxr by running this program again,
/// because macOS may remove the `DYLD_` variables that evcxr needs from a Python's environment.
pub fn command(project: &Project, connection_file: &OsStr) -> Result<Command> {
    let python = (fs::read_to_string(python_note(project)).ok().map(PathBuf::from))
        .filter(|python| python.exists())
        .context("The kernel's Python is gone. Run `cargo lab --setup-only` in the project.")?;
    let mut proxy = Command::new(python);
    proxy
        // Ignore PYTHONPATH and the like, which were set for the front end's own Python.
        .arg("-E")
        .arg(copy(project).join("start_proxy.py"))
        .arg(connection_file)
        .arg(env::current_exe()?)
        .args(["kernel", "{connection_file}"])
        .args([&project.checkout, project.cache.parent()])
        .env(SWITCH, "1")
        // Tell the library that it may print progress lines, which the proxy will update in place.
        .env("PARLOR_PROXY", "1")
        .env("PARLOR_WARM_UP", project_to_warm_up(project).unwrap_or_default());
    Ok(proxy)
}

/// Returns the project that the kernel may compile in advance, before any cell is run. That is only
/// the one that the user set up, so that opening a student's notebook runs none of their code.
fn project_to_warm_up(project: &Project) -> Option<PathBuf> {
    // Canonicalize the path as evcxr does with a notebook's `:dep`, so that the two are identical.
    project.checkout.canonicalize().ok().filter(|_| project.is_set_up)
}
