//! The library's imports go one way, by the defining module's path: see `docs/code.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

const GAMES: [&str; 2] = ["rpsls", "trapdoors"];
/// The modules of `base/` that `lib.rs` gives a short path.
const SHORT_PATHS: [&str; 4] = ["console", "error", "random", "text"];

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

/// The modules whose files `code` includes as text, by a relative path or one under `src/`.
fn included(name: &str, code: &str, modules: &BTreeMap<String, String>) -> Vec<String> {
    let module_at = |path: &str| {
        let mut steps: Vec<_> = name.split("::").collect();
        steps.truncate(if path.starts_with("..") { steps.len() - 1 } else { 0 });
        for step in path.strip_suffix(".rs")?.split('/') {
            if step == ".." { _ = steps.pop() } else { steps.push(step) }
        }
        Some(steps.join("::")).filter(|module| modules.contains_key(module))
    };
    code.split('"').filter_map(module_at).collect()
}

/// The modules that each one names or includes. A name taken through `lib.rs` counts as the module "".
fn imports() -> BTreeMap<String, BTreeSet<String>> {
    let modules = modules();
    let defining = |path: String| {
        let is_short = SHORT_PATHS.iter().any(|short| path.split("::").next() == Some(short));
        let path = if is_short { format!("base::{path}") } else { path };
        let holders =
            modules.keys().filter(|name| format!("{path}::").starts_with(&format!("{name}::")));
        holders.max().cloned().unwrap_or_default()
    };
    let named_by = |(name, code): (&String, &String)| {
        let parent =
            name.rsplit_once("::").map_or(String::new(), |(parent, _)| format!("{parent}::"));
        let code = code.replace("super::", &format!("crate::{parent}"));
        let named = code.split("crate::").skip(1).flat_map(paths).map(defining);
        (name.clone(), named.chain(included(name, &code, &modules)).collect())
    };
    modules.iter().map(named_by).collect()
}

/// A module's game, if any, and its folder or file within that game or within `src/`.
fn place(module: &str) -> (&str, &str) {
    match module.split("::").collect::<Vec<_>>()[..] {
        [game, folder, ..] if GAMES.contains(&game) => (game, folder),
        [folder, ..] => ("", folder),
        [] => unreachable!(),
    }
}

/// The folders that `folder` may import, read from the last column of its row in `docs/code.md`.
fn may_import(folder: &str) -> Vec<&'static str> {
    let names = |cell: &'static str| {
        let quoted = cell.split('`').skip(1).step_by(2);
        quoted.map(|name| name.trim_end_matches('/').trim_end_matches(".rs")).collect::<Vec<_>>()
    };
    let page = include_str!("../../docs/code.md");
    let library = page.split("\n## ").find(|section| section.starts_with("The library")).unwrap();
    for row in library.lines() {
        if let [_, first, _, last, _] = row.split('|').collect::<Vec<_>>()[..]
            && names(first).contains(&folder)
        {
            return names(last);
        }
    }
    panic!("{folder} has no row in the table of imports in docs/code.md");
}

#[test]
fn each_folder_imports_only_what_the_manual_allows_by_the_defining_module() {
    let imports = imports();
    assert!(imports["rpsls::game::play"].contains("base::console::ask"), "no import was read");
    assert!(imports["rpsls::report::listings"].contains("rpsls::game::play"), "no file was read");
    for (module, imported) in imports.iter().flat_map(|(m, all)| all.iter().map(move |i| (m, i))) {
        assert!(!["", "rpsls", "trapdoors"].contains(&&**imported), "{module} uses a re-export");
        let ((game, folder), (other_game, other)) = (place(module), place(imported));
        let is_below = [folder, "base"].contains(&other) || may_import(folder).contains(&other);
        assert!(is_below && ["", game].contains(&other_game), "{module} imports {imported}");
    }
}

/// The look-up tables would otherwise ignore an edit to the file that is missing.
#[test]
fn each_fingerprint_covers_every_file_that_plays_the_game() {
    let (modules, mut covered) = (modules(), 0);
    for (folder, list, prefix) in [
        ("rpsls::game", "rpsls::simulate::edits", "../game"),
        ("trapdoors::game", "trapdoors::simulate::edits", "../game"),
        ("base::random", "batch::fingerprint", "../base/random"),
    ] {
        for module in modules.keys().filter_map(|name| name.strip_prefix(folder)) {
            let path = format!("{prefix}{}", module.replace("::", "/"));
            let includes =
                |ending| modules[list].contains(&format!("include_str!(\"{path}{ending}\")"));
            assert!(includes(".rs") || includes("/mod.rs"), "{list} does not include {path}");
            covered += 1;
        }
    }
    assert!(covered > 20, "only {covered} files were found");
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
