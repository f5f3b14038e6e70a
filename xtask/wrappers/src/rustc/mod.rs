//! What cargo calls in place of rustc, for cells and for the crates that they use.

pub mod arguments;
pub mod data_frames;
mod messages;
mod portable;
mod shared_library;

use std::process::{Command, exit};
use std::{env, fs};

use anyhow::{Context, Result};
use serde_json::json;

use crate::process::{read, replace_with};
use crate::{
    CELL_CRATE, cell_manifest, is_run_by_a_cell, last_compile_file, look_up, path_in, variables,
};

pub fn run() -> Result<()> {
    let words: Vec<String> = env::args().skip(1).collect();
    let (program, given) = words.split_first().context("cargo names rustc first.")?;
    let mut rustc = Command::new(program);
    rustc.args(given);
    // It is not set for cargo's questions to rustc, or a build script's.
    let Some(name) = env::var("CARGO_CRATE_NAME").ok().filter(|_| !is_run_by_a_cell()) else {
        return replace_with(&mut rustc);
    };
    let arguments = arguments::expand(given)?;
    if name == CELL_CRATE {
        return compile_cell(program, arguments);
    }
    let has = |start| arguments.iter().any(|word| word.starts_with(start));
    if name == "parlor" {
        shared_library::note_dependencies(&arguments)?;
    }
    // cargo caps the lints of a crate that it downloaded, so this one is in a folder of the user's.
    if !has("--cap-lints") {
        let status = match name == "parlor" && env::var_os(variables::PORTABLE).is_some() {
            true => portable::compile(program, &arguments)?,
            false => messages::compile(&mut rustc)?,
        };
        exit(status.code().unwrap_or(1));
    }
    if env::var_os(variables::UNSTABLE).is_some() && has("--target") && !has("opt-level=") {
        keep_generics_private(&mut rustc);
    }
    replace_with(&mut rustc)
}

fn compile_cell(rustc: &str, mut arguments: Vec<String>) -> Result<()> {
    // A cell that ignores a `Result` would look the same whether the call worked or not. But for
    // `.await`, evcxr adds tokio and puts every cell in code that ignores one itself.
    if !arguments.iter().any(|word| word.starts_with("tokio=")) {
        arguments.push("--deny=unused_must_use".into());
    }
    if let Ok(folder) = path_in(variables::LIBRARIES) {
        shared_library::put_in(rustc, &mut arguments, &folder)?;
    }
    if path_in(variables::CELL).is_ok() {
        arguments.extend(chosen_opt_level()?);
        note_for_repeating(rustc, &arguments)?;
    }
    let folder = path_in("CARGO_MANIFEST_DIR")?;
    data_frames::make_safe(&folder, &arguments)?;
    replace_with(&mut arguments::command(rustc, &arguments, &folder)?)
}

/// An unoptimized crate offers every generic function that it compiled to later crates. rustc and
/// the linker read that list for each cell, which for polars takes half of their time. The option
/// against it is unstable, so it is given only to a rustc that takes it.
fn keep_generics_private(rustc: &mut Command) {
    let ask = |rustc: &mut Command| {
        rustc.env("RUSTC_BOOTSTRAP", "1").arg("-Zshare-generics=off");
    };
    let mut probe = Command::new(rustc.get_program());
    ask(&mut probe);
    if read(probe.arg("--print=sysroot")).is_ok() {
        ask(rustc);
    }
}

/// `:opt` writes its level in the cell's manifest, where the workspace's profile outranks it.
fn chosen_opt_level() -> Result<Option<String>> {
    let manifest = cell_manifest()?;
    let level = look_up(&manifest, &["profile", "dev", "opt-level"]);
    Ok(level.and_then(|level| level.as_integer()).map(|level| format!("-Copt-level={level}")))
}

fn note_for_repeating(rustc: &str, arguments: &[String]) -> Result<()> {
    let variables: Vec<_> = env::vars_os()
        .filter_map(|(name, value)| name.into_string().ok().zip(value.into_string().ok()))
        .filter(|(name, _)| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_"))
        .collect();
    let folder = env::current_dir()?;
    let command =
        json!({"rustc": rustc, "arguments": arguments, "variables": variables, "folder": folder});
    Ok(fs::write(last_compile_file()?, command.to_string())?)
}
