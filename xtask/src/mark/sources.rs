//! Finds and replaces functions in the copy of a student's `game/` folder. No change moves a line,
//! so errors keep their line numbers.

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
    /// `None` for an import.
    pub function: Option<String>,
    pub lines: RangeInclusive<usize>,
    bytes: Range<usize>,
}

/// The function or import that holds this line. If the file's brackets did not pair up when it was
/// compiled, the line means little, and the function whose brackets do not pair up is at fault.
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
    // Without brackets to go by, a function runs up to the next item that is not indented.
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

/// Removes an import, or gives a function this body. The function gets its signature from the
/// marker's version of the file if it is there, since the error may lie in the signature.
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

/// The graded functions and those that the student added, by name. Where a file's brackets do not
/// pair up, its functions cannot be told apart, so the whole file is given.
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

/// Puts the marker's function `name` in place of the student's.
pub fn use_own(name: &str, own: &Sources, code: &mut Sources) {
    for (path, own_file) in own.iter().filter(|(_, it)| tokens::find(it, "fn", name).is_some()) {
        let Some(file) = code.get_mut(path) else { continue };
        let Some(theirs) = tokens::find(file, "fn", name) else { continue };
        file.insert_str(theirs.whole.start, "#[cfg(false)] ");
        // In a module, the marker's helpers and imports cannot clash with the student's.
        let function = with_helpers(name, own_file).replace("super::", "super::super::");
        *file += &format!("\nmod own_{name} {{ use super::*; {function} }}");
        *file += &format!("\npub use own_{name}::{name};");
    }
}

/// The marker's function `name`, with the functions, constants and imports of its file that it
/// needs. The student's versions of those cannot be used: they may be wrong, or deleted.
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
        // The student may have removed a name that is not needed, so it becomes `{}`, which
        // imports nothing.
        let if_needed = |found: &Captures| match words.contains(&found[1]) {
            false if import.name == "super" => format!("{{}}{}", &found[2]),
            _ => found[0].to_string(),
        };
        code += &imported_name.replace_all(text, if_needed);
    }
    code
}
