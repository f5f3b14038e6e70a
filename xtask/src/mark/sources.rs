//! Finds and replaces functions in an in-memory copy of a student's `game/` folder. Replacements
//! never shift other lines, so compile errors keep the student's line numbers.

use std::collections::BTreeSet;
use std::ops::{Range, RangeInclusive};

use regex_lite::{Captures, Regex};

use super::library::Sources;
use super::report::Part;
use crate::notebook::pattern;
use crate::starter::tokens::{self, Item};

const MAX_LISTINGS: usize = 30;

/// A function or an import at the top level of a file, which has a compile error.
pub struct FaultyItem {
    /// The function's name, or `None` if the item is an import.
    pub function: Option<String>,
    pub lines: RangeInclusive<usize>,
    bytes: Range<usize>,
}

/// Returns the function or import to blame for a compile error on `line`. If the file's brackets
/// were unbalanced, rustc's line number is unreliable, so this returns the unbalanced function.
pub fn item_at_fault(file: &str, line: usize, was_balanced: bool) -> Option<FaultyItem> {
    let faulty = |bytes: Range<usize>, function: Option<&str>| {
        let line_of = |offset: usize| 1 + file[..offset].matches('\n').count();
        let lines = line_of(bytes.start)..=line_of(bytes.end);
        FaultyItem { function: function.map(String::from), lines, bytes }
    };
    if was_balanced {
        let items = tokens::items(file).into_iter().filter(|it| matches!(it.keyword, "fn" | "use"));
        return items
            .map(|it| faulty(it.code_start..it.whole.end, (it.keyword == "fn").then_some(it.name)))
            .find(|item| item.lines.contains(&line));
    }
    // The file's brackets are unbalanced, so a function's closing brace cannot be found. Take each
    // function to end where the next unindented item begins.
    let next_item = pattern(r"\s*\n(///|#\[|(pub|fn|impl|const|struct|enum|use)\b)|\s*$");
    for head in pattern(r"(?m)^(?:pub\S* )?fn (\w+)").captures_iter(file) {
        let start = head.get(0)?.start();
        let end = next_item.find_at(file, start)?.start();
        if !is_balanced(&file[start..end]) {
            return Some(faulty(start..end, Some(&head[1])));
        }
    }
    None
}

/// Whether each bracket is closed by one of its own kind.
pub fn is_balanced(code: &str) -> bool {
    let mut awaited = Vec::new();
    for token in tokens::tokens(code) {
        match token.text {
            "(" => awaited.push(")"),
            "[" => awaited.push("]"),
            "{" => awaited.push("}"),
            ")" | "]" | "}" if awaited.pop() != Some(token.text) => return false,
            _ => {}
        }
    }
    awaited.is_empty()
}

/// Deletes a faulty import, or replaces a faulty function's body with `body`. The signature is
/// taken from the teacher's file, `own`, if possible, since the student's may be the error.
pub fn replace_by_stub(file: &mut String, item: &FaultyItem, own: Option<&String>, body: &str) {
    let old = &file[item.bytes.clone()];
    let mut stub = String::new();
    if let Some(name) = &item.function {
        let own = own.and_then(|own| Some(&own[tokens::find(own, "fn", name)?.code_start..]));
        let signature = own.unwrap_or(old).split('{').next().unwrap_or_default();
        stub = format!("{} {{ {body} }}", signature.replace('\n', " "));
    }
    stub += &"\n".repeat(old.matches('\n').count());
    file.replace_range(item.bytes.clone(), &stub);
}

/// Returns the name and code of each graded function, and of each function that the student added.
/// A file with unbalanced brackets cannot be split into functions, so it is returned whole.
pub fn listings(code: &Sources, own: &Sources, parts: &[Part]) -> Vec<(String, String)> {
    let mut listings = Vec::new();
    for (path, file) in code {
        if !is_balanced(file) {
            listings.push((path.clone(), file.clone()));
            continue;
        }
        let supplied = tokens::items(own.get(path).map_or("", String::as_str));
        for item in tokens::items(file).into_iter().filter(|item| item.keyword == "fn") {
            let is_graded = parts.iter().any(|part| part.name == item.name);
            if is_graded || supplied.iter().all(|it| it.name != item.name) {
                listings.push((item.name.into(), file[item.code_start..item.whole.end].into()));
            }
        }
    }
    let place = |name: &str| parts.iter().position(|it| it.name == name).unwrap_or(parts.len());
    listings.sort_by_key(|(name, _)| place(name));
    listings.truncate(MAX_LISTINGS);
    listings
}

/// Puts the teacher's version of the function `name` in place of the student's.
pub fn use_own(name: &str, own: &Sources, code: &mut Sources) {
    for (path, own_file) in own.iter().filter(|(_, it)| tokens::find(it, "fn", name).is_some()) {
        let Some(file) = code.get_mut(path) else { continue };
        let Some(theirs) = tokens::find(file, "fn", name) else { continue };
        file.insert_str(theirs.whole.start, "#[cfg(false)] ");
        // Put the teacher's function in a module of its own, so that its helpers and imports cannot
        // clash with the student's.
        let function = with_helpers(name, own_file).replace("super::", "super::super::");
        *file += &format!("\nmod own_{name} {{ use super::*; {function} }}");
        *file += &format!("\npub use own_{name}::{name};");
    }
}

/// Returns the code of the teacher's function `name`, with the helpers, constants and imports that
/// it needs from `file`. The student's versions of those may be wrong or deleted.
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
        // In a `use super::…` line, replace each name that the teacher's function does not use with
        // `{}`, which imports nothing. The student may have deleted the item of that name.
        let if_needed = |found: &Captures| match words.contains(&found[1]) {
            false if import.name == "super" => format!("{{}}{}", &found[2]),
            _ => found[0].to_string(),
        };
        code += &imported_name.replace_all(text, if_needed);
    }
    code
}
