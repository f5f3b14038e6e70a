//! The wrapper that cargo calls in place of rustc, for cells and for the crates that they use.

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
    // CARGO_CRATE_NAME is unset when cargo or a build script only asks rustc for information.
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
    // cargo passes `--cap-lints` for downloaded crates, so a crate without it is the user's own.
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
    // Make an ignored `Result` a compile error, or a cell would not show that a call had failed.
    // Skip this if the notebook uses tokio, since evcxr then generates code that ignores a
    // `Result`.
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

/// Adds `-Zshare-generics=off`, if this rustc accepts that unstable option.
///
/// By default, an unoptimized crate exports every instance of a generic function that it compiled.
/// For polars that list is so long that reading it takes half of each cell's compile time.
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

/// Returns rustc's option for the level chosen with `:opt`. evcxr writes that level in the cell's
/// manifest, but cargo ignores it there in favour of the workspace's profile.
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
