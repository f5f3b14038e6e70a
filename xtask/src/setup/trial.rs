//! The trial, which is set-up's last step: it runs a few cells in the real kernel. The speed-ups
//! rely on undocumented behaviour of cargo and evcxr, so kernels get only those that pass the
//! trial.

use std::fs;

use anyhow::{Context, Result, anyhow, ensure};
use wrappers::key;

use super::kernel;
use crate::cache;
use crate::kernel::build_folder::BuildFolder;
use crate::kernel::speed_ups::{self, SpeedUps};
use crate::kernel::{program, spec};
use crate::process::step;
use crate::project::Project;
use crate::python::Python;
use crate::toolchain::Toolchain;

/// When to repeat set-up's test of the kernel after it has once passed.
#[derive(Clone, Copy, PartialEq)]
pub enum Trial {
    Always,
    IfAnythingChanged,
}

pub fn run(project: &Project, toolchain: &Toolchain, python: &Python, when: Trial) -> Result<()> {
    let build = BuildFolder::of(project, toolchain);
    let are_wanted = speed_ups::are_wanted();
    let passed = build.note(if are_wanted { "tried" } else { "tried-plain" });
    let what_is_tried = digest_of_parts(project);
    if when == Trial::Always || !cache::holds(&passed, &what_is_tried) {
        step("Trying a few cells in the kernel");
        cache::remove(&passed)?;
        let tried = match are_wanted {
            true => approve_the_best(project, python, &build),
            false => run_cells(project, python, SpeedUps::NONE),
        };
        if let Err(cause) = tried {
            return Err(cause.context(kernel::reject(project)?));
        }
        cache::write(&passed, what_is_tried)?;
    }
    if let Some(loss) = loss(SpeedUps::allowed(&build)).filter(|_| are_wanted) {
        println!("{loss} The cause is in {}.", build.note(CAUSES).display());
    }
    Ok(())
}

const CAUSES: &str = "why-not-all-speed-ups.txt";

fn approve_the_best(project: &Project, python: &Python, build: &BuildFolder) -> Result<()> {
    cache::remove(&speed_ups::approval(build))?;
    cache::remove(&build.outlines())?;
    let (mut causes, mut last_cause) = (String::new(), anyhow!("Nothing was tried."));
    for speed_ups in SpeedUps::BEST_FIRST {
        match run_cells(project, python, speed_ups) {
            Ok(()) => return cache::write(&speed_ups::approval(build), speed_ups.name),
            Err(cause) => last_cause = cause,
        }
        causes += &format!("Speed-ups: {}\n{last_cause:#}\n\n", speed_ups.name);
        cache::write(&build.note(CAUSES), &causes)?;
    }
    Err(last_cause)
}

fn loss(approved: SpeedUps) -> Option<&'static str> {
    match (approved.cargo_wrapper, approved.shared_library) {
        (true, true) => None,
        (false, true) => Some("The cargo wrapper does not work here, so kernels start slowly."),
        (true, false) => Some(
            "The shared library does not work here, so cells are slower, and memory grows with \
             each re-run.",
        ),
        (false, false) => Some(
            "The speed-ups do not work here, so notebooks get the plain kernel: cells take about \
             four times as long, and memory grows with each re-run.",
        ),
    }
}

/// Hashes the kernel's launcher, evcxr and `Cargo.lock`. When the hash changes, set-up tests the
/// kernel again. The cargo and rustc wrappers are left out, since they are copies of the launcher.
fn digest_of_parts(project: &Project) -> String {
    let parts = [spec::launcher(project), project.checkout.join("Cargo.lock")];
    let contents = parts.map(|part| fs::read(part).ok());
    // The evcxr program is too large to hash at every start, so use its modification time instead.
    let kernel_date = fs::metadata(program(project)).and_then(|file| file.modified()).ok();
    key((contents, kernel_date))
}

fn run_cells(project: &Project, python: &Python, speed_ups: SpeedUps) -> Result<()> {
    let mut trial = python.script("setup/trial.py");
    trial
        .args(speed_ups.shared_library.then_some("--one-polars"))
        .env(speed_ups::ON_TRIAL, speed_ups.name)
        .current_dir(&project.checkout);
    let output = trial.output().context("Could not start Python")?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());
    Ok(())
}
