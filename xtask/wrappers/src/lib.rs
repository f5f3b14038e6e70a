//! What the two wrappers share with each other, and with the program that starts the kernel.

pub mod outline;
pub mod process;
pub mod sources;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use anyhow::{Context, Result};

/// The name that the kernel gives to the crate of every cell.
pub const CELL_CRATE: &str = "ctx";

/// The variables in which the wrappers are told their places.
pub mod told {
    /// The real cargo.
    pub const CARGO: &str = "PARLOR_REAL_CARGO";
    /// The real rustc.
    pub const RUSTC: &str = "PARLOR_REAL_RUSTC";
    /// The folder of the kernel's crate.
    pub const CELL: &str = "PARLOR_CELL_FOLDER";
    /// The folder for shared libraries, in which the kernel's loader looks.
    pub const LIBRARIES: &str = "PARLOR_SHARED_LIBRARIES";
    /// The folder for [outlines](crate::outline).
    pub const OUTLINES: &str = "PARLOR_OUTLINES";
}

/// The path in one of the [`told`] variables.
pub fn place(variable: &str) -> Result<PathBuf> {
    Ok(std::env::var_os(variable).with_context(|| format!("{variable} is not set."))?.into())
}

/// Where the rustc wrapper leaves its latest command for the cargo wrapper.
pub fn last_compile_file() -> Result<PathBuf> {
    Ok(place(told::CELL)?.join("last-compile.json"))
}

/// The manifest that the kernel wrote for the cell.
pub fn cell_manifest() -> Result<toml::Table> {
    Ok(std::fs::read_to_string(place(told::CELL)?.join("Cargo.toml"))?.parse()?)
}

/// The value under these nested keys.
pub fn look_up<'a>(table: &'a toml::Table, keys: &[&str]) -> Option<&'a toml::Value> {
    keys[1..].iter().try_fold(table.get(keys[0])?, |value, key| value.get(key))
}

/// The items of a JSON list. Anything else has none.
pub fn items(value: &serde_json::Value) -> &[serde_json::Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// A short name that changes when `parts` do.
pub fn key(parts: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    parts.hash(&mut hasher);
    format!("{:016x}", hasher.finish())
}
