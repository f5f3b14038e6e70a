//! Less for the kernel's rust-analyzer to read, on Linux.
//!
//! The kernel asks rust-analyzer for the type of each variable, and after every start that reads
//! every crate under polars and all of the standard library: half of the time of Run All. Hardly
//! any of them has a type that a cell can name, so it is shown the rest. The compiler sees it all.

use std::collections::{HashMap, HashSet};
use std::env;
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;

use super::install::launcher;
use crate::notebook::list;
use crate::process::{read, replace_with};
use crate::toolchain::Toolchain;
use crate::{Project, cache};

const REAL_CARGO: &str = "PARLOR_REAL_CARGO";
const REAL_RUSTC: &str = "PARLOR_REAL_RUSTC";

/// The crates whose types reach a cell through parlor.
const SHOWN: [&str; 11] = [
    "parlor",
    "plotters",
    "plotters-backend",
    "polars",
    "polars-arrow",
    "polars-core",
    "polars-error",
    "polars-lazy",
    "polars-ops",
    "polars-plan",
    "polars-utils",
];

/// Makes `view` a toolchain whose cargo is this program, and points the kernel at it.
pub(super) fn narrow(
    kernel: &mut Command,
    view: &Path,
    project: &Project,
    toolchain: &Toolchain,
) -> Result<()> {
    let (cargo, rustc) = (toolchain.tool("cargo")?, toolchain.tool("rustc")?);
    let mut links =
        vec![("bin/cargo".to_owned(), launcher(project)), ("bin/rustc".into(), rustc.clone())];
    links.extend(
        ["core", "alloc", "std"]
            .map(|name| (format!("lib/{name}"), toolchain.sources().join(name))),
    );
    cache::remove(view)?;
    for (name, target) in links {
        link(&target, &view.join(name))?;
    }
    kernel
        // rust-analyzer runs rustup's cargo if there is one, and otherwise the one in CARGO.
        .env("RUSTUP_TOOLCHAIN", view)
        .env("CARGO", view.join("bin/cargo"))
        .env("RUST_SRC_PATH", view.join("lib"))
        .env(REAL_CARGO, cargo)
        .env(REAL_RUSTC, rustc);
    Ok(())
}

fn link(target: &Path, at: &Path) -> Result<()> {
    cache::make_folder_for(at)?;
    #[cfg(unix)]
    return Ok(std::os::unix::fs::symlink(target, at)?);
    #[cfg(not(unix))]
    anyhow::bail!("Could not link to {}.", target.display())
}

pub fn is_cargo_call() -> bool {
    env::args_os().next().is_some_and(|program| Path::new(&program).ends_with("cargo"))
}

pub fn wrap_cargo(arguments: &[OsString]) -> Result<()> {
    let real = |variable| env::var_os(variable).with_context(|| format!("{variable} is not set."));
    let mut cargo = Command::new(real(REAL_CARGO)?);
    cargo.args(arguments).env("RUSTC", real(REAL_RUSTC)?);
    let has = |word| arguments.iter().any(|argument| argument == word);
    // The kernel's own `cargo metadata` names no platform.
    if !(has("metadata") && has("--filter-platform")) {
        return replace_with(&mut cargo);
    }
    let mut metadata = serde_json::from_str(&read(&mut cargo)?)?;
    prune(&mut metadata);
    Ok(writeln!(io::stdout(), "{metadata}")?)
}

/// Drops what only the `SHOWN` crates depend on. A crate that a cell adds stays, with all of its own.
fn prune(metadata: &mut Value) {
    let Some(nodes) = metadata["resolve"]["nodes"].as_array() else {
        return;
    };
    let is_shown = |package: &&Value| SHOWN.iter().any(|name| package["name"] == *name);
    let shown: HashSet<_> =
        list(&metadata["packages"]).iter().filter(is_shown).map(|package| &package["id"]).collect();
    let needs: HashMap<_, _> =
        nodes.iter().map(|node| (&node["id"], list(&node["dependencies"]))).collect();
    let mut kept = HashSet::new();
    let mut unvisited: Vec<_> = list(&metadata["workspace_members"]).iter().collect();
    while let Some(id) = unvisited.pop() {
        if kept.insert(id.clone()) {
            let needed = needs.get(id).copied().unwrap_or_default().iter();
            unvisited.extend(needed.filter(|needed| !shown.contains(id) || shown.contains(needed)));
        }
    }
    let retain = |items: &mut Value, key: &str| {
        if let Some(items) = items.as_array_mut() {
            items.retain(|item| kept.contains(item.get(key).unwrap_or(item)));
        }
    };
    retain(&mut metadata["packages"], "id");
    retain(&mut metadata["resolve"]["nodes"], "id");
    for node in metadata["resolve"]["nodes"].as_array_mut().into_iter().flatten() {
        retain(&mut node["deps"], "pkg");
        retain(&mut node["dependencies"], "");
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_cells_own_crates_stay_and_what_only_polars_needs_goes() {
        let graph = [
            ("ctx", vec!["parlor", "regex"]),
            ("parlor", vec!["polars"]),
            ("polars", vec!["tokio", "memchr"]),
            ("regex", vec!["memchr"]),
            ("tokio", vec![]),
            ("memchr", vec![]),
        ];
        let mut metadata = json!({
            "workspace_members": ["ctx"],
            "packages": graph.each_ref().map(|(name, _)| json!({"id": name, "name": name})),
            "resolve": {"nodes": graph.each_ref().map(|(id, needs)| json!({"id": id, "dependencies": needs}))},
        });
        prune(&mut metadata);
        let names: Vec<_> =
            list(&metadata["packages"]).iter().map(|package| &package["name"]).collect();
        assert_eq!(names, ["ctx", "parlor", "polars", "regex", "memchr"]);
        assert_eq!(metadata["resolve"]["nodes"][2]["dependencies"], json!(["memchr"]));
    }
}
