//! Changes to the copy of a student's `game/` folder. None moves a line, so errors keep theirs.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use regex_lite::{Captures, Regex};
use walkdir::WalkDir;

use crate::cache;
use crate::starter::tokens::{self, Item};

pub fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    for file in files_in(from) {
        cache::write(&to.join(file.strip_prefix(from)?), fs::read(&file)?)?;
    }
    Ok(())
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder).into_iter().flatten();
    entries.map(|entry| entry.into_path()).filter(|path| path.is_file()).collect()
}

/// Makes work that was begun in the first release's starter compile with today's library.
pub fn migrate(folder: &Path) -> Result<()> {
    for file in files_in(folder) {
        if let Ok(code) = fs::read_to_string(&file) {
            cache::write(&file, code.replace("console::tell::", "console::output::"))?;
        }
    }
    Ok(())
}

/// Puts the marker's function `name`, from the folder `own`, in place of the student's in `copy`.
pub fn use_own(name: &str, own: &Path, copy: &Path) -> Result<()> {
    let defines_it = |file: &PathBuf| {
        tokens::find(&fs::read_to_string(file).unwrap_or_default(), "fn", name).is_some()
    };
    let own_files = cache::entries(own, |file| file.ends_with(".rs"));
    let own_file = own_files.iter().find(|file| defines_it(file)).context("it was not found")?;
    let place = own_file.strip_prefix(own)?;
    let mut code = fs::read_to_string(copy.join(place))?;
    let theirs = tokens::find(&code, "fn", name)
        .with_context(|| format!("{} has no function {name}", place.display()))?;
    code.insert_str(theirs.whole.start, "#[cfg(false)] ");
    // In a module, the marker's helpers and imports cannot clash with the student's.
    let own_code =
        with_helpers(name, &fs::read_to_string(own_file)?).replace("super::", "super::super::");
    code +=
        &format!("\nmod own_{name} {{ use super::*; {own_code} }}\npub use own_{name}::{name};");
    cache::write(&copy.join(place), code)?;

    // An older starter may lack a file that the function imports from.
    for file in &own_files {
        let module = file.file_stem().unwrap_or_default().to_string_lossy();
        let place = copy.join(file.strip_prefix(own)?);
        if !place.exists() && own_code.contains(&format!("super::{module}::")) {
            fs::copy(file, place)?;
            let modules = fs::read_to_string(copy.join("mod.rs"))?;
            cache::write(&copy.join("mod.rs"), format!("{modules}\nmod {module};"))?;
        }
    }
    Ok(())
}

/// A function, with the functions, constants and imports of its file that it needs. The student's
/// mistake may lie in a helper, or they may have deleted one.
fn with_helpers(name: &str, file: &str) -> String {
    let (mut code, mut words) = (String::new(), BTreeSet::from([name]));
    let mut items = tokens::items(file);
    items.retain(|item| item.is_compiled);
    let is_helper = |item: &Item| ["fn", "const", "static"].contains(&item.keyword);
    while let Some(at) = items.iter().position(|it| is_helper(it) && words.contains(it.name)) {
        let text = &file[items.remove(at).whole];
        words.extend(tokens::tokens(text).iter().map(|token| token.text));
        code += &format!("{text}\n");
    }
    let imported_name = Regex::new(r"(\w+)([,};])").expect("it is a valid pattern");
    for import in items.iter().filter(|item| item.keyword == "use") {
        let text = &file[import.whole.clone()];
        // An older starter may lack the names that are not needed. `{}` imports nothing.
        let if_needed = |found: &Captures| match words.contains(&found[1]) {
            false if import.name == "super" => format!("{{}}{}", &found[2]),
            _ => found[0].to_string(),
        };
        code += &imported_name.replace_all(text, if_needed);
    }
    code
}
