//! `cargo lab`: set-up, then JupyterLab.

use std::ffi::OsString;

use anyhow::{Context, Result, bail};

use crate::process::{is_root, replace_with, step};
use crate::python::Python;
use crate::toolchain::Toolchain;
use crate::{Project, cache, kernel, submit};

pub fn run(project: &Project, arguments: &[OsString]) -> Result<()> {
    match arguments {
        [only] if only == "--remove" => remove(project),
        [only] if only == "--setup-only" => {
            set_up(project).map(|_| println!("Set-up is complete."))
        }
        _ if arguments.iter().any(|option| option == "--remove" || option == "--setup-only") => {
            bail!("--remove and --setup-only take no other options.")
        }
        _ => open(project, arguments),
    }
}

/// Makes whatever is missing. Each step can be interrupted, and none is repeated.
pub fn set_up(project: &Project) -> Result<Python<'_>> {
    let toolchain = Toolchain::find()?;
    toolchain.check()?;
    let steps = || {
        let python = Python::with_jupyter(project)?;
        let _lock = project.cache.lock()?;
        toolchain.add_sources()?;
        kernel::install(project)?;
        kernel::compile_dependencies(project, &toolchain)?;
        anyhow::Ok(python)
    };
    steps().context("Set-up stopped. Run the same command again to carry on from here.\nThe cause")
}

fn open(project: &Project, arguments: &[OsString]) -> Result<()> {
    let python = set_up(project)?;
    step("Opening JupyterLab. To stop it, press Ctrl+C twice in this terminal.");
    let mut lab = python.module("jupyterlab");
    // A grader's zip holds only the notebooks that were handed in.
    let first = submit::ASSIGNMENTS.into_iter().find(|path| project.checkout.join(path).exists());
    lab.current_dir(&project.checkout).args([
        &format!("--LabApp.default_url=/lab/tree/{}", first.unwrap_or("notebooks")),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        // The file that it would open in place of the address lies in a hidden folder, which
        // sandboxed browsers may not read.
        "--ServerApp.use_redirect_file=False",
    ]);
    let settings = project.cache.join("jupyter/config/labconfig/default_setting_overrides.json");
    // Without this, JupyterLab greets a newcomer with a question about news.
    cache::write(
        &settings,
        r#"{"@jupyterlab/apputils-extension:notification": {"fetchNews": "false"}}"#,
    )?;
    replace_with(lab.args(is_root().then_some("--allow-root")).args(arguments))
}

fn remove(project: &Project) -> Result<()> {
    let lock = project.cache.lock()?;
    if !kernel::remove_build_folders(project, None)? {
        bail!("A notebook is still running. Stop JupyterLab first.");
    }
    drop(lock);
    project.cache.remove()?;
    println!("Removed {}.", project.cache.root.display());
    Ok(())
}
