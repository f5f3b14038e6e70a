//! The wrappers that evcxr calls in place of cargo and rustc. Each is a copy of the `xtask`
//! program, which looks at its own file name to decide which wrapper to act as.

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

/// The name of the crate that evcxr generates from a cell.
pub const CELL_CRATE: &str = "ctx";

/// The name of the wrapper that cargo is given as `RUSTC_WRAPPER`.
pub const RUSTC_WRAPPER: &str = "rustc-for-cells";

/// The file names under which the `xtask` program is copied to act as a wrapper. With `cargo` and
/// `rustc` among them, rustup accepts the wrappers' folder as a toolchain.
pub const NAMES: [&str; 3] = ["cargo", "rustc", RUSTC_WRAPPER];

/// The environment variables that configure the wrappers.
pub mod variables {
    /// The path of the real cargo.
    pub const CARGO: &str = "PARLOR_REAL_CARGO";
    /// The path of the real rustc.
    pub const RUSTC: &str = "PARLOR_REAL_RUSTC";
    /// The folder of the cell's crate. It is set only if the kernel uses the cargo wrapper.
    pub const CELL: &str = "PARLOR_CELL_FOLDER";
    /// The folder for the dynamic libraries through which all cells share one copy of parlor. The
    /// variable is set only if the kernel uses that speed-up.
    pub const LIBRARIES: &str = "PARLOR_SHARED_LIBRARIES";
    /// The folder for [outlines](crate::outline): copies of crates without function bodies.
    pub const OUTLINES: &str = "PARLOR_OUTLINES";
    /// Set if the rustc wrapper may use the unstable option `-Zshare-generics=off`.
    pub const UNSTABLE: &str = "PARLOR_UNSTABLE_OPTIONS";
    /// Set if several users share one installation, as on a JupyterHub server. All then compile
    /// parlor with an identical rustc command, so that they can reuse one incremental cache.
    pub const PORTABLE: &str = "PARLOR_PORTABLE_BUILD";
}

/// Acts as the cargo or rustc wrapper if this program was run under one of their file names.
/// Returns `None` under any other name.
pub fn run_by_name() -> Option<Result<()>> {
    let program = env::current_exe().ok()?;
    match program.file_stem()?.to_str()? {
        "cargo" => Some(cargo::run()),
        "rustc" => Some(forward_to_rustc()),
        RUSTC_WRAPPER => Some(rustc::run()),
        _ => None,
    }
}

/// Runs the real rustc with this program's arguments. A wrapper is needed for this because, on
/// Windows, a symbolic link to rustc needs special rights and a copy would not find its DLLs.
fn forward_to_rustc() -> Result<()> {
    let mut rustc = Command::new(path_in(variables::RUSTC)?);
    process::replace_with(rustc.args(env::args_os().skip(1)))
}

/// Whether a user's cell ran this program, as with `Command::new("cargo")`, and not evcxr itself.
fn is_run_by_a_cell() -> bool {
    env::var_os("EVCXR_IS_RUNTIME").is_some()
}

/// Reads a path from one of the environment [`variables`].
fn path_in(variable: &str) -> Result<PathBuf> {
    Ok(env::var_os(variable).with_context(|| format!("{variable} is not set."))?.into())
}

/// The file in which the rustc wrapper saves its latest command, for the cargo wrapper to repeat.
fn last_compile_file() -> Result<PathBuf> {
    Ok(path_in(variables::CELL)?.join("last-compile.json"))
}

/// Reads the `Cargo.toml` that evcxr wrote for the cell.
fn cell_manifest() -> Result<toml::Table> {
    Ok(std::fs::read_to_string(path_in(variables::CELL)?.join("Cargo.toml"))?.parse()?)
}

/// Follows a path of keys through nested TOML tables.
fn look_up<'a>(table: &'a toml::Table, keys: &[&str]) -> Option<&'a toml::Value> {
    keys[1..].iter().try_fold(table.get(keys[0])?, |value, key| value.get(key))
}

/// Returns the items of a JSON array, or no items if the value is not an array.
fn items(value: &serde_json::Value) -> &[serde_json::Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Hashes `parts` to 16 hexadecimal digits. The result may differ between versions of Rust.
pub fn key(parts: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    parts.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}
