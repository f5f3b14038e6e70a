//! The last step of set-up: a cell that simulates and draws, in the real kernel. The speed-ups lean
//! on more than cargo and evcxr promise, so a kernel gets them only once they have passed here.

use std::fs;

use anyhow::{Context, Result, bail};
use wrappers::key;

use crate::cache;
use crate::kernel::build_folder::BuildFolder;
use crate::kernel::{spec, speed_ups};
use crate::process::step;
use crate::project::Project;
use crate::python::Python;
use crate::toolchain::Toolchain;

const FALLBACK: &str = "The speed-ups do not work here, so notebooks get the plain kernel: cells \
                        take about four times as long, and memory grows with each re-run.";

/// Whether a trial that has passed is repeated.
#[derive(Clone, Copy, PartialEq)]
pub enum Trial {
    Always,
    IfAnythingChanged,
}

pub fn run(project: &Project, toolchain: &Toolchain, python: &Python, when: Trial) -> Result<()> {
    let build = BuildFolder::of(project, toolchain);
    let (approval, is_wanted) = (speed_ups::approval(&build), speed_ups::are_wanted());
    let passed = build.note(if is_wanted { "tried" } else { "tried-plain" });
    let parts = [spec::launcher(project), project.checkout.join("Cargo.lock")].into_iter();
    let parts = parts.chain(speed_ups::WRAPPERS.map(|name| speed_ups::wrapper(project, name)));
    let what_is_tried = key(parts.map(|part| fs::read(part).ok()).collect::<Vec<_>>());
    let why_not = build.note("why-no-speed-ups.txt");
    if when == Trial::Always || !cache::holds(&passed, &what_is_tried) {
        step("Trying a cell in the kernel (a few seconds)");
        cache::remove(&passed)?;
        let mut is_plain = !is_wanted;
        if is_wanted {
            cache::remove(&build.outlines())?;
            cache::write(&approval, "")?;
            if let Err(cause) = run_cell(project, python) {
                cache::remove(&approval)?;
                cache::write(&why_not, format!("{cause:#}\n"))?;
                is_plain = true;
            }
        }
        if is_plain {
            run_cell(project, python).context("The kernel cannot run a cell")?;
        }
        cache::write(&passed, what_is_tried)?;
    }
    if is_wanted && !approval.exists() {
        println!("{FALLBACK} The cause is in {}.", why_not.display());
    }
    Ok(())
}

fn run_cell(project: &Project, python: &Python) -> Result<()> {
    let mut script = python.command();
    script.arg(project.checkout.join("xtask/jupyter/trial.py")).current_dir(&project.checkout);
    let output = script.output().context("Could not start Python")?;
    if !output.status.success() {
        bail!("{}", String::from_utf8_lossy(&output.stderr).trim());
    }
    Ok(())
}
