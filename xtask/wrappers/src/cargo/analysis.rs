//! Shortens the list of crates that `cargo metadata` gives to evcxr's rust-analyzer.
//!
//! evcxr asks rust-analyzer for the type of each variable, and at every kernel start rust-analyzer
//! would read all of polars' dependencies. Cells use types from only a few crates, so it is given
//! only those, as [outlines](crate::outline) without function bodies. The compiler is not affected.

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;
use serde_json::{Value, json};

use crate::process::read;
use crate::{items, outline, path_in, variables};

/// The crates whose types a cell can get from parlor, and which rust-analyzer must therefore read.
const SHOWN: [&str; 14] = [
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
    "polars-schema",
    "polars-utils",
    "rand",
    "rand_core",
];

/// Runs `cargo metadata`, and prints its output without the crates that rust-analyzer need not
/// read.
pub fn describe_less(mut cargo: Command) -> Result<()> {
    let mut metadata = serde_json::from_str(&read(&mut cargo)?)?;
    prune(&mut metadata);
    for package in metadata["packages"].as_array_mut().into_iter().flatten() {
        let is_published = package["source"].as_str().is_some_and(|it| it.starts_with("registry+"));
        if is_published && is_shown(package) {
            point_to_outline(package)?;
        }
    }
    Ok(writeln!(io::stdout(), "{metadata}")?)
}

fn is_shown(package: &Value) -> bool {
    SHOWN.iter().any(|name| package["name"] == *name)
}

fn point_to_outline(package: &mut Value) -> Result<()> {
    let path = |value: &Value| PathBuf::from(value.as_str().unwrap_or_default());
    let folder = path(&package["manifest_path"]).with_file_name("");
    let outline = outline::of_folder(&folder, &path_in(variables::OUTLINES)?)?;
    package["manifest_path"] = json!(outline.join("Cargo.toml"));
    for target in package["targets"].as_array_mut().into_iter().flatten() {
        target["src_path"] = json!(outline.join(path(&target["src_path"]).strip_prefix(&folder)?));
    }
    Ok(())
}

/// Removes the crates that are there only as dependencies of the `SHOWN` ones. A crate that a cell
/// adds with `:dep` stays, and so do all of its dependencies.
fn prune(metadata: &mut Value) {
    let Some(nodes) = metadata["resolve"]["nodes"].as_array() else {
        return;
    };
    let shown: HashSet<_> = items(&metadata["packages"])
        .iter()
        .filter(|package| is_shown(package))
        .map(|package| &package["id"])
        .collect();
    let needs: HashMap<_, _> =
        nodes.iter().map(|node| (&node["id"], items(&node["dependencies"]))).collect();
    let mut kept = HashSet::new();
    let mut unvisited: Vec<_> = items(&metadata["workspace_members"]).iter().collect();
    while let Some(id) = unvisited.pop() {
        if kept.insert(id.clone()) {
            let needed = needs.get(id).copied().unwrap_or_default().iter();
            unvisited.extend(needed.filter(|needed| !shown.contains(id) || shown.contains(needed)));
        }
    }
    let retain = |list: &mut Value, key: &str| {
        if let Some(list) = list.as_array_mut() {
            list.retain(|item| kept.contains(item.get(key).unwrap_or(item)));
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
            items(&metadata["packages"]).iter().map(|package| &package["name"]).collect();
        assert_eq!(names, ["ctx", "parlor", "polars", "regex", "memchr"]);
        assert_eq!(metadata["resolve"]["nodes"][2]["dependencies"], json!(["memchr"]));
    }
}
