//! What the kernel and its rust-analyzer call in place of cargo.

mod analysis;
mod build;

use std::env;
use std::process::Command;

use anyhow::Result;
use wrappers::process::replace_with;
use wrappers::{place, told};

fn main() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let mut cargo = Command::new(place(told::CARGO)?);
    // Some build scripts run again if RUSTC changes, so it is the one that set-up named.
    cargo.env("RUSTC", place(told::RUSTC)?);
    let has = |word| arguments.iter().any(|argument| argument == word);
    // A cell's own code may run cargo too.
    let is_the_kernel = env::var_os("EVCXR_IS_RUNTIME").is_none();
    if is_the_kernel && (has("build") || has("check")) {
        return build::run(cargo, &arguments);
    }
    cargo.args(&arguments);
    // The kernel's own `cargo metadata` names no platform.
    if is_the_kernel && has("metadata") && has("--filter-platform") {
        return analysis::describe_less(cargo);
    }
    replace_with(&mut cargo)
}
