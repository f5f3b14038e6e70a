//! The wrapper that evcxr and its rust-analyzer call in place of cargo.

mod analysis;
mod build;

use std::env;
use std::process::Command;

use anyhow::Result;

use crate::process::replace_with;
use crate::{is_run_by_a_cell, path_in, variables};

pub fn run() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let mut cargo = Command::new(path_in(variables::CARGO)?);
    // Set RUSTC to the value it had when the dependencies were first compiled, because some build
    // scripts run again if it changes.
    cargo.env("RUSTC", path_in(variables::RUSTC)?);
    let has = |word| !is_run_by_a_cell() && arguments.iter().any(|argument| argument == word);
    if has("build") || has("check") {
        return build::run(cargo, &arguments);
    }
    cargo.args(&arguments);
    // Only rust-analyzer passes `--filter-platform`. evcxr's own `cargo metadata` is left alone.
    if has("metadata") && has("--filter-platform") {
        return analysis::describe_less(cargo);
    }
    replace_with(&mut cargo)
}
