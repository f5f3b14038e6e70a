//! The last step of set-up: cells that draw a chart, in the real kernel. The speed-ups lean on more
//! than cargo and evcxr promise, so a kernel gets them only once they have passed here.

use std::fs;
use std::process::Command;

use anyhow::{Context, Result, bail};
use wrappers::key;

use super::kernel;
use crate::cache;
use crate::kernel::build_folder::BuildFolder;
use crate::kernel::{program, spec, speed_ups};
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
    let what_is_tried = digest_of_parts(project);
    let why_not = build.note("why-no-speed-ups.txt");
    if when == Trial::Always || !cache::holds(&passed, &what_is_tried) {
        step("Trying a cell in the kernel (a few seconds)");
        cache::remove(&passed)?;
        if is_wanted {
            cache::remove(&approval)?;
            cache::remove(&build.outlines())?;
            match run_cells(project, python.command().env(speed_ups::ON_TRIAL, "1")) {
                Ok(()) => cache::write(&approval, "")?,
                Err(cause) => cache::write(&why_not, format!("{cause:#}\n"))?,
            }
        }
        if (!is_wanted || !approval.exists())
            && let Err(cause) = run_cells(project, &mut python.command())
        {
            return Err(cause.context(kernel::reject(project)?));
        }
        cache::write(&passed, what_is_tried)?;
    }
    if is_wanted && !approval.exists() {
        println!("{FALLBACK} The cause is in {}.", why_not.display());
    }
    Ok(())
}

/// Changes when any program that a cell goes through does.
fn digest_of_parts(project: &Project) -> String {
    let parts = [spec::launcher(project), project.checkout.join("Cargo.lock")].into_iter();
    let parts = parts.chain(speed_ups::WRAPPERS.map(|name| speed_ups::wrapper(project, name)));
    let contents: Vec<_> = parts.map(|part| fs::read(part).ok()).collect();
    // The kernel is too large to read at every start.
    let kernel_date = fs::metadata(program(project)).and_then(|file| file.modified()).ok();
    key((contents, kernel_date))
}

fn run_cells(project: &Project, python: &mut Command) -> Result<()> {
    python.arg(project.checkout.join("xtask/jupyter/trial.py")).current_dir(&project.checkout);
    let output = python.output().context("Could not start Python")?;
    if !output.status.success() {
        bail!("{}", String::from_utf8_lossy(&output.stderr).trim());
    }
    Ok(())
}
