//! `cargo xtask bench`: installs what a benchmark script in `benches/` needs, and runs it.

use std::ffi::{OsStr, OsString};

use anyhow::{Result, bail};

use crate::project::Project;
use crate::python::{BOTS, JUPYTER, PEERS, Python};
use crate::{kernel, process, setup};

pub fn run(project: &Project, which: &OsStr, arguments: &[OsString]) -> Result<()> {
    let python = match which.to_str() {
        Some("games" | "notebook") => {
            setup::run(project)?;
            Python::private(project, &[JUPYTER, PEERS])?
        }
        Some("roshambo") => Python::private(project, &[BOTS])?,
        _ => bail!("The benchmarks are `games`, `notebook` and `roshambo`."),
    };
    let mut script = python.module(&format!("benches.{}", which.display()));
    script.args(arguments).env("PARLOR_STOCK_KERNEL", kernel::program(project));
    process::run(script.current_dir(&project.checkout))
}
