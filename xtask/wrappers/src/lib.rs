//! What a kernel calls in place of cargo and rustc. Each wrapper is a copy of the `xtask` program,
//! which learns from its own file name what it is to be.

mod cargo;
pub mod outline;
pub mod process;
mod rustc;
pub mod sources;

use std::env;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

/// The name that the kernel gives to the crate of every cell.
pub const CELL_CRATE: &str = "ctx";

/// The name of the wrapper that cargo is given as `RUSTC_WRAPPER`.
pub const RUSTC_WRAPPER: &str = "rustc-for-cells";

/// The file names of the wrappers. `cargo` and `rustc` together pass for a toolchain.
pub const NAMES: [&str; 3] = ["cargo", "rustc", RUSTC_WRAPPER];

/// The environment variables that set the wrappers up.
pub mod variables {
    /// The real cargo.
    pub const CARGO: &str = "PARLOR_REAL_CARGO";
    /// The real rustc.
    pub const RUSTC: &str = "PARLOR_REAL_RUSTC";
    /// The folder of the kernel's crate. It is set only if the kernel has the cargo wrapper.
    pub const CELL: &str = "PARLOR_CELL_FOLDER";
    /// The folder for shared libraries. It is set only if cells are to share one.
    pub const LIBRARIES: &str = "PARLOR_SHARED_LIBRARIES";
    /// The folder for [outlines](crate::outline).
    pub const OUTLINES: &str = "PARLOR_OUTLINES";
    /// Set if the rustc wrapper may use an unstable option.
    pub const UNSTABLE: &str = "PARLOR_UNSTABLE_OPTIONS";
    /// Set in a shared installation, where all users compile parlor with the same command.
    pub const PORTABLE: &str = "PARLOR_PORTABLE_BUILD";
}

/// Does a wrapper's work, or returns `None` if this program does not have a wrapper's name.
pub fn run_by_name() -> Option<Result<()>> {
    let program = env::current_exe().ok()?;
    match program.file_stem()?.to_str()? {
        "cargo" => Some(cargo::run()),
        "rustc" => Some(forward_to_rustc()),
        RUSTC_WRAPPER => Some(rustc::run()),
        _ => None,
    }
}

/// A link would do, but on Windows that needs a privilege, and a copy of rustc loses its DLLs.
fn forward_to_rustc() -> Result<()> {
    let mut rustc = Command::new(path_in(variables::RUSTC)?);
    process::replace_with(rustc.args(env::args_os().skip(1)))
}

/// Whether a cell's own code started this program, and not the kernel.
fn is_run_by_a_cell() -> bool {
    env::var_os("EVCXR_IS_RUNTIME").is_some()
}

/// The path in one of the [`variables`].
fn path_in(variable: &str) -> Result<PathBuf> {
    Ok(env::var_os(variable).with_context(|| format!("{variable} is not set."))?.into())
}

/// Where the rustc wrapper leaves its latest command for the cargo wrapper.
fn last_compile_file() -> Result<PathBuf> {
    Ok(path_in(variables::CELL)?.join("last-compile.json"))
}

/// The manifest that the kernel wrote for the cell.
fn cell_manifest() -> Result<toml::Table> {
    Ok(std::fs::read_to_string(path_in(variables::CELL)?.join("Cargo.toml"))?.parse()?)
}

/// The value under these nested keys.
fn look_up<'a>(table: &'a toml::Table, keys: &[&str]) -> Option<&'a toml::Value> {
    keys[1..].iter().try_fold(table.get(keys[0])?, |value, key| value.get(key))
}

/// The items of a JSON list. Anything else has none.
fn items(value: &serde_json::Value) -> &[serde_json::Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// A short name that changes when `parts` do. Another Rust may return another name.
pub fn key(parts: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    parts.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}
