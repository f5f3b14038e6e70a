//! Makes outlines: copies of a crate's source without function bodies and most documentation.
//!
//! After every start, evcxr's rust-analyzer parses the standard library and polars to infer the
//! types of variables. Signatures are enough for that, and are much quicker to parse. The first
//! paragraph of each doc comment is kept for Shift+Tab.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use walkdir::WalkDir;

/// Common attributes that are left out, because they affect neither names nor types.
const IDLE_ATTRIBUTES: [&str; 6] =
    ["inline", "must_use", "rustc_const_stable", "rustc_const_unstable", "stable", "track_caller"];

/// Returns the path of a copy of the crate in `folder` without function bodies, creating it in
/// `home` on first use. It is never updated, so the crate must not change, like a downloaded one.
pub fn of_folder(folder: &Path, home: &Path) -> Result<PathBuf> {
    let outline = home.join(folder.file_name().context("A crate's folder has no name.")?);
    if outline.exists() {
        return Ok(outline);
    }
    // Write to a temporary folder first, since another kernel may be making the same outline.
    let draft = outline.with_added_extension(std::process::id().to_string());
    for file in WalkDir::new(folder).into_iter().flatten() {
        let copy = draft.join(file.path().strip_prefix(folder)?);
        if file.path().is_dir() {
            fs::create_dir_all(copy)?;
        } else if copy.extension().is_some_and(|extension| extension == "rs") {
            let code = fs::read_to_string(file.path())?;
            fs::write(copy, code.parse().map_or(code, |tokens| of_code(tokens).to_string()))?;
        }
    }
    if let Err(error) = fs::rename(&draft, &outline) {
        fs::remove_dir_all(draft)?;
        // The failure is harmless only if another kernel has put the same outline there first.
        ensure!(outline.exists(), "Could not make {}: {error}", outline.display());
    }
    Ok(outline)
}

fn of_code(code: TokenStream) -> TokenStream {
    let tokens = Vec::from_iter(code);
    let (mut kept, mut rest) = (Vec::new(), tokens.as_slice());
    // `item` is the index in `kept` at which the current item, such as a function, begins.
    let (mut item, mut is_past_summary) = (0, false);
    while let [token, after @ ..] = rest {
        rest = after;
        match (token, after) {
            (_, [TokenTree::Group(attribute), _, ..]) if is(token, "#") => {
                let words = Vec::from_iter(attribute.stream());
                let is_idle = match words.as_slice() {
                    [name, _, text, ..] if is(name, "doc") => {
                        is_past_summary |= text.to_string() == "\"\"";
                        is_past_summary
                    }
                    [name, ..] => IDLE_ATTRIBUTES.iter().any(|idle| is(name, idle)),
                    [] => false,
                };
                if !is_idle {
                    kept.extend([token.clone(), after[0].clone()]);
                }
                rest = &after[1..];
                continue;
            }
            (TokenTree::Group(group), _) => kept.push(of_group(group, &kept[item..], after).into()),
            _ => kept.push(token.clone()),
        }
        is_past_summary = false;
        if is(token, ";") || matches!(token, TokenTree::Group(group) if is_braces(group)) {
            item = kept.len();
        }
    }
    kept.into_iter().collect()
}

/// Returns a bracketed group of tokens with function bodies emptied. `before` holds the tokens of
/// the enclosing item that precede the group, such as a function's signature.
fn of_group(group: &Group, before: &[TokenTree], after: &[TokenTree]) -> Group {
    let function = (before.windows(2))
        .position(|pair| is(&pair[0], "fn") && !matches!(pair[1], TokenTree::Group(_)));
    // A `const fn` keeps its body, because it may compute an array's length, which is in a type.
    let is_body = is_braces(group)
        && function.is_some_and(|at| !before[..at].iter().any(|word| is(word, "const")));
    // Keep a macro call's arguments and a macro definition's patterns unchanged, since stripping
    // either could stop the call from matching.
    let is_matched = before.last().is_some_and(|last| is(last, "!"))
        || after.first().is_some_and(|next| is(next, "="));
    let inside = match (is_body, is_matched) {
        (true, _) => TokenStream::new(),
        (_, true) => group.stream(),
        _ => of_code(group.stream()),
    };
    Group::new(group.delimiter(), inside)
}

fn is_braces(group: &Group) -> bool {
    group.delimiter() == Delimiter::Brace
}

fn is(token: &TokenTree, text: &str) -> bool {
    match token {
        TokenTree::Ident(name) => name == text,
        TokenTree::Punct(mark) => text.starts_with(mark.as_char()),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_outline(code: &str, expected: &str) {
        let read = |code: &str| code.parse::<TokenStream>().unwrap();
        assert_eq!(of_code(read(code)).to_string(), read(expected).to_string());
    }

    #[test]
    fn signatures_and_summaries_stay() {
        assert_outline(
            "impl A { /// Adds.\n///\n#[doc = more!()] #[inline] #[doc(hidden)] fn a<const N: u8>() { b() }
             /// Stops.\nfn b() -> ! { a() } fn c(); } struct B { call: fn() -> u8 }",
            "impl A { /// Adds.\n#[doc(hidden)] fn a<const N: u8>() {}
             /// Stops.\nfn b() -> ! {} fn c(); } struct B { call: fn() -> u8 }",
        );
    }

    #[test]
    fn what_a_type_or_a_match_may_depend_on_stays_whole() {
        let code = "const fn size() -> usize { 4 } forward! { #[stable()] impl Add }
                    macro_rules! a { (#[inline] fn $f:ident() { $b:expr }) => { $(#[stable($b)])* } }";
        assert_outline(code, code);
    }

    #[test]
    fn what_a_macro_writes_is_outlined() {
        assert_outline(
            "macro_rules! a { ($($f:ident)*) => { $(#[inline] fn $f() { 1 })* } }",
            "macro_rules! a { ($($f:ident)*) => { $(fn $f() {})* } }",
        );
    }
}
