//! `cargo verify`: the checks and tests, or with `--quick` those that need no kernel.

use std::ffi::OsString;
use std::process::Command;
use std::time::Instant;

use anyhow::Result;

use crate::process::{self, step};
use crate::project::Project;
use crate::python::{CHECKS, JUPYTER, PEERS, Python};
use crate::{refresh, setup, submit};

pub fn run(project: &Project, arguments: &[OsString]) -> Result<()> {
    // Also install the Python packages that the benchmarks compare Parlor with, because mypy reads
    // their type annotations.
    let python = Python::private(project, &[JUPYTER, PEERS, CHECKS])?;
    let is_quick = arguments == ["--quick"];
    if is_quick || arguments.is_empty() {
        quick_checks(project, &python)?;
    }
    if is_quick {
        return Ok(());
    }
    timed("Set-up", || setup::run(project).map(drop))?;
    let mut pytest = python.module("pytest");
    pytest.envs(submit::find_browser().map(|browser| (submit::BROWSER_VARIABLE, browser)));
    if arguments.is_empty() {
        documents(project, &python)?;
        // The tests in one file share kernels and edited copies of the project, so pytest must run
        // each whole file on one worker.
        pytest.args(["--numprocesses=2", "--dist=loadfile", "--no-loadscope-reorder"]);
    }
    check(project, "The tests in the real kernel and browser", pytest.args(arguments))
}

fn quick_checks(project: &Project, python: &Python) -> Result<()> {
    let check = |what, command: &mut Command| check(project, what, command);
    check("rustfmt", &mut cargo("fmt --all --check"))?;
    check("ruff's lints", python.module("ruff").arg("check"))?;
    check("ruff's format", python.module("ruff").args(["format", "--check"]))?;
    check("mypy", &mut python.module("mypy"))?;
    check("clippy", &mut cargo("clippy --locked --workspace --all-targets -- -D warnings"))?;
    let small = "clippy --locked --no-default-features";
    check("The games alone", &mut cargo(&format!("{small} -- -D warnings")))?;
    check(
        "The games and checks",
        &mut cargo(&format!("{small} --features=checks -- -D warnings")),
    )?;
    // The tooling is tested apart from the library. Together, its dependencies would turn on other
    // features of polars' dependencies, and cargo would compile polars a second time.
    check("The tooling's tests", &mut cargo("test --locked -p xtask -p wrappers --tests"))?;
    check("The library's tests", &mut cargo("test --locked --tests"))
}

fn documents(project: &Project, python: &Python) -> Result<()> {
    check(project, "The API reference", &mut cargo("doc --locked --workspace --lib --no-deps"))?;
    check(project, "The examples in the API reference", &mut cargo("test --locked --doc"))?;
    timed("The notebooks' outputs", || refresh::check(project, python))
}

fn cargo(arguments: &str) -> Command {
    let mut cargo = Command::new("cargo");
    cargo.args(arguments.split(' ')).env("RUSTDOCFLAGS", "-D warnings");
    cargo
}

fn check(project: &Project, what: &str, command: &mut Command) -> Result<()> {
    step(what);
    timed(what, || process::run(command.current_dir(&project.checkout)))
}

fn timed(what: &str, work: impl FnOnce() -> Result<()>) -> Result<()> {
    let started = Instant::now();
    work()?;
    println!("{what} took {} s.", started.elapsed().as_secs());
    Ok(())
}
