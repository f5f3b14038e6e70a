//! Starts a Jupyter kernel: an unmodified evcxr, behind Parlor's proxy, using the build folder in
//! which set-up has compiled polars.
//! `docs/code.md` explains how the parts fit.

pub mod build_folder;
pub mod environment;
pub mod proxy;
pub mod slots;
pub mod spec;
pub mod speed_ups;
mod student_build;
pub mod workspace;

use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Error, Result, ensure};

use crate::process::{add_to_search_path, replace_with};
use crate::project::Project;
use crate::python;
use crate::toolchain::Toolchain;
use build_folder::BuildFolder;
use speed_ups::SpeedUps;

pub const VERSION: &str = "0.22.0";

/// The environment variable that makes the kernel use Unix sockets in place of TCP ports, to which
/// other users of a JupyterHub server could listen.
pub const PRIVATE_SOCKETS: &str = "PARLOR_PRIVATE_SOCKETS";

/// Returns the path of the `evcxr_jupyter` program: a prebuilt one if the user supplied one to
/// set-up, and otherwise the one that set-up compiles.
pub fn program(project: &Project) -> PathBuf {
    let ready_made = ready_made(project);
    if ready_made.exists() { ready_made } else { program_in(project, "bin") }
}

pub fn ready_made(project: &Project) -> PathBuf {
    program_in(project, "ready-made")
}

fn program_in(project: &Project, folder: &str) -> PathBuf {
    let file = format!("evcxr-{VERSION}/{folder}/evcxr_jupyter{}", env::consts::EXE_SUFFIX);
    project.installation.join(file)
}

/// Starts a kernel. This function runs twice: Jupyter calls it to start the proxy, and the proxy
/// calls it again, with the proxy turned off, to start evcxr.
pub fn start(project: &Project, connection_file: &OsStr) -> Result<()> {
    let mut kernel = match proxy::is_wanted() {
        true => proxy::command(project, connection_file)?,
        false => evcxr(project, connection_file)
            .or_else(|error| explain_in_cells(project, connection_file, error))?,
    };
    #[cfg(windows)]
    let _job = take_children_along()?;
    replace_with(&mut kernel)
}

/// Reports that evcxr could not be started. On JupyterHub, students cannot see a kernel's stderr,
/// so this returns a stand-in kernel that shows the error under each cell. Elsewhere it fails.
fn explain_in_cells(project: &Project, connection_file: &OsStr, error: Error) -> Result<Command> {
    if !project.is_shared() {
        return Err(error);
    }
    let mut python = Command::new(python::program(project));
    python.args(["-I", "-c", include_str!("cannot_start.py")]).arg(connection_file);
    python.arg(format!("The kernel could not start. {error:#}\nRestart it once that is fixed."));
    Ok(python)
}

fn evcxr(project: &Project, connection_file: &OsStr) -> Result<Command> {
    // Refuse an `evcxr.toml` beside the notebook. evcxr would prefer it to Parlor's settings, and
    // run any code in it as soon as the notebook opens.
    ensure!(
        !Path::new("evcxr.toml").exists(),
        "The notebook's folder has a file evcxr.toml, which could run code unasked. Remove it."
    );
    let toolchain = Toolchain::find()?;
    let build = BuildFolder::of(project, &toolchain);
    if project.is_shared() {
        student_build::prepare(project, &build)?;
    }
    let slot = slots::claim(project)?;
    let cell = workspace::lay_out(&slot, project, &build)?;
    let mut kernel = Command::new(program(project));
    environment::set_environment(&mut kernel, project, &toolchain);
    // evcxr moves each compiled cell after linking it, which breaks the cell's relative paths to
    // its shared libraries. So their folders are added to the dynamic loader's search path.
    let loader = match env::consts::OS {
        "windows" => "PATH",
        "macos" => "DYLD_FALLBACK_LIBRARY_PATH",
        _ => "LD_LIBRARY_PATH",
    };
    let libraries = [toolchain.libraries.clone(), build.shared_libraries()];
    add_to_search_path(&mut kernel, loader, &libraries)?;
    kernel
        .arg("--control_file")
        .arg(connection_file)
        .env_remove(proxy::SWITCH)
        .env("EVCXR_TMPDIR", &cell)
        // Make evcxr read Parlor's start-up files, and not the user's own.
        .env("EVCXR_CONFIG_DIR", &slot.path)
        // evcxr overwrites any Rust kernel.json that it finds in JUPYTER_PATH, so point that
        // variable at a folder that does not exist.
        .env("JUPYTER_PATH", slot.path.join("none"))
        // evcxr prints only a greeting on stdout, which would corrupt `nbconvert --stdout`.
        .stdout(Stdio::null())
        // Pass the lock on the kernel's working folder as stdin, so that the folder stays locked
        // until evcxr and every cargo that evcxr started have ended.
        .stdin(slot.lock);
    let speed_ups = SpeedUps::allowed(&build);
    if speed_ups.cargo_wrapper {
        speed_ups::use_cargo_wrapper(&mut kernel, &cell, project, &toolchain, &build)?;
    }
    if speed_ups.shared_library {
        speed_ups::use_shared_library(&mut kernel, &build)?;
    }
    Ok(kernel)
}

/// Makes Windows end this process's children when it ends, by putting them all in a job object.
/// Jupyter stops a kernel by ending only the process that it started, which is this one.
#[cfg(windows)]
fn take_children_along() -> Result<win32job::Job> {
    let mut limits = win32job::ExtendedLimitInfo::new();
    let job = win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close())?;
    job.assign_current_process()?;
    Ok(job)
}
