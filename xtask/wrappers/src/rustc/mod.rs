//! What cargo calls in place of rustc, for cells and for the crates that they use.

mod shared_library;

use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};
use serde_json::json;
use wrappers::process::{read, replace_with};
use wrappers::{CELL_CRATE, cell_manifest, last_compile_file, look_up, place, told};

fn main() -> Result<()> {
    let mut words: Vec<String> = env::args().skip(1).collect();
    let mut rustc = Command::new(words.first().context("cargo names rustc first.")?);
    let has = |start| words.iter().any(|word| word.starts_with(start));
    // Not set for cargo's questions to rustc, or a build script's.
    match env::var("CARGO_CRATE_NAME").as_deref() {
        Ok(CELL_CRATE) if place(told::CELL).is_ok() => {
            shared_library::put_in(&mut words)?;
            words.extend(chosen_opt_level()?);
            note_for_repeating(&words)?;
        }
        Ok(_) if has("--target") && !has("opt-level=") => keep_generics_private(&mut rustc),
        _ => {}
    }
    replace_with(rustc.args(&words[1..]))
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

fn note_for_repeating(words: &[String]) -> Result<()> {
    let variables: Vec<_> = env::vars_os()
        .filter_map(|(name, value)| name.into_string().ok().zip(value.into_string().ok()))
        .filter(|(name, _)| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_"))
        .collect();
    let command = json!({"words": words, "variables": variables, "folder": env::current_dir()?});
    Ok(fs::write(last_compile_file()?, command.to_string())?)
}
