//! The stock evcxr kernel, started in a build folder where polars is compiled already.
//! `docs/code.md` explains how the parts fit.

mod analysis;
mod build_folder;
mod install;
mod shared_library;
mod slots;
mod template;

use std::ffi::OsStr;
use std::process::{Command, Stdio};

use anyhow::Result;

pub use analysis::{is_cargo_call, wrap_cargo};
pub use install::{install, program};
pub use shared_library::{is_rustc_call, wrap_rustc};
pub use slots::remove_build_folders;
pub use template::compile_dependencies;

use crate::Project;
use crate::process::{replace_with, search_path};
use crate::toolchain::Toolchain;

/// What Jupyter runs to start a kernel.
pub fn start(project: &Project, connection_file: &OsStr) -> Result<()> {
    let toolchain = Toolchain::find()?;
    let (folder, lock) = slots::claim(project, &toolchain)?;
    folder.reset(project)?;
    let mut kernel = Command::new(program(project));
    build_folder::set_environment(&mut kernel, project, &toolchain);
    kernel
        .arg("--control_file")
        .arg(connection_file)
        .env("EVCXR_TMPDIR", folder.cell())
        // In place of the user's own start-up files.
        .env("EVCXR_CONFIG_DIR", &folder.path)
        // The kernel would overwrite a kernel.json that it found there with its own.
        .env("JUPYTER_PATH", folder.path.join("none"))
        // It only greets there, which would spoil a notebook that nbconvert prints.
        .stdout(Stdio::null())
        // As stdin, the lock stays held for as long as the kernel or a cargo of its own lives.
        .stdin(lock);
    // The kernel moves each cell after linking it, which breaks the cell's relative paths to the
    // libraries that it needs. On Windows it sets PATH itself.
    let variable =
        if cfg!(target_os = "macos") { "DYLD_FALLBACK_LIBRARY_PATH" } else { "LD_LIBRARY_PATH" };
    // The loader never looks again at a folder that was missing when the process started.
    std::fs::create_dir_all(folder.deps())?;
    kernel.env(variable, search_path(variable, [toolchain.libraries()?, folder.deps()])?);
    if cfg!(target_os = "linux") && toolchain.sources().is_dir() {
        analysis::narrow(&mut kernel, &folder.path.join("view"), project, &toolchain)?;
    }
    replace_with(&mut kernel)
}
