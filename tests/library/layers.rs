//! The library's imports go one way, by the defining module's path: see `docs/code.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

const GAMES: [&str; 2] = ["rpsls", "trapdoors"];

/// The code of each module but `lib.rs` and the terminal program, without comments or unit tests.
fn modules() -> BTreeMap<String, String> {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let (mut modules, mut folders) = (BTreeMap::new(), vec![src.clone()]);
    while let Some(folder) = folders.pop() {
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.strip_prefix(&src).unwrap().with_extension("");
            let name = name.to_str().unwrap().replace(['/', '\\'], "::");
            if path.is_dir() && name != "bin" {
                folders.push(path);
            } else if path.extension().is_some_and(|ending| ending == "rs") && name != "lib" {
                let text = std::fs::read_to_string(path).unwrap();
                let lines = text.lines().take_while(|&line| line != "#[cfg(test)]");
                let code = lines.filter(|line| !line.trim().starts_with("//"));
                modules.insert(name.trim_end_matches("::mod").into(), code.collect());
            }
        }
    }
    modules
}

/// The paths at the start of `code`: `a::{b, c::d}` has `a::b` and `a::c::d`.
fn paths(code: &str) -> Vec<String> {
    let (mut paths, mut prefixes, mut path) = (Vec::new(), Vec::new(), String::new());
    for c in code.chars() {
        match c {
            _ if c.is_alphanumeric() || "_:".contains(c) => path.push(c),
            '{' if path.ends_with(':') => prefixes.push(std::mem::take(&mut path)),
            _ => {
                if !path.is_empty() {
                    paths.push(prefixes.concat() + &std::mem::take(&mut path));
                }
                if c == '}' {
                    prefixes.pop();
                }
                if prefixes.is_empty() {
                    break;
                }
            }
        }
    }
    paths
}

/// The modules that each one names. A name taken through `lib.rs` counts as the module "".
fn imports() -> BTreeMap<String, BTreeSet<String>> {
    let modules = modules();
    let defining = |path: String| {
        let holders =
            modules.keys().filter(|name| format!("{path}::").starts_with(&format!("{name}::")));
        holders.max().cloned().unwrap_or_default()
    };
    let named_by = |(name, code): (&String, &String)| {
        let parent =
            name.rsplit_once("::").map_or(String::new(), |(parent, _)| format!("{parent}::"));
        let code = code.replace("super::", &format!("crate::{parent}"));
        (name.clone(), code.split("crate::").skip(1).flat_map(paths).map(defining).collect())
    };
    modules.iter().map(named_by).collect()
}

/// A module's game, if any, and its folder. The single files in `src/` are the folder "base",
/// but for `frame.rs`, which reads seeds.
fn place(module: &str) -> (&str, &str) {
    match module.split("::").collect::<Vec<_>>()[..] {
        [game, folder, ..] if GAMES.contains(&game) => (game, folder),
        [folder, _, ..] => ("", folder),
        ["frame"] => ("", "stats"),
        _ => ("", "base"),
    }
}

fn may_import(folder: &str) -> &[&str] {
    match folder {
        "base" | "random" | "console" => &[],
        "stats" => &["random"],
        "simulation" | "show" => &["random", "console", "stats"],
        "checking" => &["random", "console"],
        "check" => &["game", "checking", "random", "console"],
        "game" => &["random", "console"],
        "board_file" => &["game", "random", "console", "stats", "simulation"],
        "simulate" => &["game", "check", "random", "console", "stats", "simulation"],
        "players" => &["game", "simulate", "random", "console", "stats", "simulation"],
        "report" => {
            &["game", "simulate", "players", "random", "console", "stats", "simulation", "show"]
        }
        _ => panic!("{folder}/ has no place in the layers"),
    }
}

#[test]
fn each_folder_imports_only_those_below_it_by_the_defining_module() {
    let imports = imports();
    assert!(imports["rpsls::game::play"].contains("console::ask"), "the imports were not read");
    for (module, imported) in imports.iter().flat_map(|(m, all)| all.iter().map(move |i| (m, i))) {
        assert!(!["", "rpsls", "trapdoors"].contains(&&**imported), "{module} uses a re-export");
        let ((game, folder), (other_game, other)) = (place(module), place(imported));
        let is_below = [folder, "base"].contains(&other) || may_import(folder).contains(&other);
        assert!(is_below && ["", game].contains(&other_game), "{module} imports {imported}");
    }
}

#[test]
fn no_files_import_each_other() {
    let mut left = imports();
    while let Some(leaf) = (left.iter())
        .find(|(module, all)| all.iter().all(|other| other == *module || !left.contains_key(other)))
        .map(|(module, _)| module.clone())
    {
        left.remove(&leaf);
    }
    assert!(left.is_empty(), "there is a circle among {:?}", left.keys());
}

#[test]
fn the_graded_code_needs_neither_polars_nor_plotters() {
    let (modules, imports) = (modules(), imports());
    let mut needed: Vec<_> = modules.keys().filter(|module| place(module).1 == "game").collect();
    let mut seen = BTreeSet::new();
    while let Some(module) = needed.pop() {
        for library in ["polars", "plotters"] {
            assert!(
                !modules[module].contains(library),
                "game/ needs {module}, which uses {library}"
            );
        }
        needed.extend(imports[module].iter().filter(|&other| seen.insert(other)));
    }
    assert!(seen.len() > 10);
}
