//! `cargo xtask bench`: sets up for a script in `benches/`, and runs it.

use std::ffi::{OsStr, OsString};

use anyhow::{Result, ensure};

use crate::project::Project;
use crate::python::{JUPYTER, PEERS, Python};
use crate::{kernel, process, setup};

pub fn run(project: &Project, which: &OsStr, arguments: &[OsString]) -> Result<()> {
    ensure!(which == "games" || which == "notebook", "The benchmarks are `games` and `notebook`.");
    setup::run(project)?;
    let mut script = Python::private(project, &[JUPYTER, PEERS])?
        .module(&format!("benches.{}", which.display()));
    script.args(arguments).env("PARLOR_STOCK_KERNEL", kernel::program(project));
    process::run(script.current_dir(&project.checkout))
}
