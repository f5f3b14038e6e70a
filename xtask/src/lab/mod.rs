//! `cargo lab`: sets up whatever is missing and opens JupyterLab, or does what an option asks.

use std::ffi::OsString;
use std::path::Path;

use anyhow::{Result, bail, ensure};

use crate::kernel::{slots, spec};
use crate::process::{is_root, replace_with, step};
use crate::project::{ASSIGNMENTS, Project};
use crate::setup::{self, Trial};
use crate::{cache, shared};

const OWN_OPTIONS: [&str; 3] = ["--setup-only", "--register", "--remove"];

pub fn run(project: &Project, arguments: &[OsString]) -> Result<()> {
    if let Some(folder) = shared_folder(arguments)? {
        return shared::install(&project.checkout, folder);
    }
    let [setup_only, register, remove] =
        OWN_OPTIONS.map(|option| arguments.iter().any(|given| given == option));
    let has_others = arguments.iter().any(|given| !OWN_OPTIONS.iter().any(|own| given == own));
    match (setup_only || register, remove) {
        (false, false) => open(project, arguments),
        (true, false) if !has_others => set_up(project, register),
        (false, true) if !has_others => take_down(project),
        _ => bail!("Give --remove alone. --setup-only and --register go only with each other."),
    }
}

/// The folder in `--shared DIR` or `--shared=DIR`, if that option was given.
fn shared_folder(arguments: &[OsString]) -> Result<Option<&Path>> {
    let words: Vec<_> = arguments.iter().map(|word| word.to_str().unwrap_or_default()).collect();
    if !words.iter().any(|word| word.starts_with("--shared")) {
        return Ok(None);
    }
    let folder = match words[..] {
        ["--shared", folder] => folder,
        [joined] => joined.strip_prefix("--shared=").unwrap_or_default(),
        _ => "",
    };
    ensure!(
        !folder.is_empty() && !folder.starts_with('-'),
        "--shared takes one folder and no other option, as in `cargo lab --shared /opt/parlor`."
    );
    Ok(Some(Path::new(folder)))
}

fn set_up(project: &Project, register: bool) -> Result<()> {
    let (python, cells) = setup::attempt(project, Trial::Always)?;
    cells?;
    println!("Set-up is complete.");
    if register {
        let folder = spec::register(project, &python.users_data_folder()?)?;
        let (name, folder) = (spec::REGISTERED_NAME, folder.display());
        println!("In your own JupyterLab or VS Code, choose the kernel \"{name}\" (in {folder}).");
    }
    Ok(())
}

fn open(project: &Project, arguments: &[OsString]) -> Result<()> {
    let (python, cells) = setup::attempt(project, Trial::IfAnythingChanged)?;
    if let Err(error) = cells {
        eprintln!(
            "\n{error:#}\n\nCells will fail until that is fixed. You can edit src/ in JupyterLab."
        );
    }
    // JupyterLab wants a second Ctrl+C as confirmation, except on Windows.
    let keys = if cfg!(windows) { "Ctrl+C" } else { "Ctrl+C twice" };
    step(&format!("Opening JupyterLab. To stop it, press {keys} in this terminal."));
    let mut lab = python.module("jupyterlab");
    // Open the first assignment that exists, since a student's zip may hold only one of them.
    let first = ASSIGNMENTS.into_iter().find(|path| project.checkout.join(path).exists());
    lab.current_dir(&project.checkout).args([
        &format!("--LabApp.default_url=/lab/tree/{}", first.unwrap_or("notebooks")),
        &format!("--config={}", project.checkout.join("xtask/src/lab/lab_config.py").display()),
    ]);
    let settings = project.cache.join("jupyter/config/labconfig/default_setting_overrides.json");
    cache::write(&settings, include_str!("settings.json"))?;
    let style = project.cache.join("jupyter/config/custom/custom.css");
    cache::write(&style, include_str!("custom.css"))?;
    replace_with(lab.args(is_root().then_some("--allow-root")).args(arguments))
}

fn take_down(project: &Project) -> Result<()> {
    let lock = project.cache.lock(cache::SETUP_LOCK)?;
    slots::remove_all(project)?;
    spec::unregister(project)?;
    drop(lock);
    project.cache.remove()?;
    println!("Removed {}.", project.cache.root.display());
    Ok(())
}
