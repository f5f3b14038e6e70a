//! `cargo verify`: the checks and tests, or with `--quick` those that need no kernel.

use std::ffi::OsString;
use std::process::Command;

use anyhow::Result;

use crate::process::{self, step};
use crate::project::Project;
use crate::python::{CHECKS, JUPYTER, PEERS, Python};
use crate::{refresh, setup, submit};

pub fn run(project: &Project, arguments: &[OsString]) -> Result<()> {
    // mypy reads the peers' types.
    let python = Python::private(project, &[JUPYTER, CHECKS, PEERS])?;
    let check = |what: &str, command: &mut Command| {
        step(what);
        process::run(command.current_dir(&project.checkout))
    };
    let cargo = |arguments: &str| {
        let mut cargo = Command::new("cargo");
        cargo.args(arguments.split(' ')).env("RUSTDOCFLAGS", "-D warnings");
        cargo
    };
    let is_quick = arguments == ["--quick"];
    if is_quick || arguments.is_empty() {
        check("rustfmt", &mut cargo("fmt --all --check"))?;
        check("ruff's lints", python.module("ruff").arg("check"))?;
        check("ruff's format", python.module("ruff").args(["format", "--check"]))?;
        check("mypy", &mut python.module("mypy"))?;
        check("clippy", &mut cargo("clippy --locked --workspace --all-targets -- -D warnings"))?;
        // Apart, so that the tooling's crates change no feature under polars, and compile it again.
        check("The tooling's tests", &mut cargo("test --locked -p xtask -p wrappers --tests"))?;
        check("The library's tests", &mut cargo("test --locked --tests"))?;
    }
    if is_quick {
        return Ok(());
    }
    setup::run(project)?;
    if arguments.is_empty() {
        check("The API reference", &mut cargo("doc --locked --workspace --lib --no-deps"))?;
        check("The examples in the API reference", &mut cargo("test --locked --doc"))?;
        refresh::check(project, &python)?;
    }
    let mut pytest = python.module("pytest");
    pytest.envs(submit::find_browser().map(|browser| (submit::BROWSER_VARIABLE, browser)));
    check("The tests in the real kernel and browser", pytest.args(arguments))
}
