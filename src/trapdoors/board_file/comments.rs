//! Removes the comments from a text. Every line keeps its number.

use std::sync::LazyLock;

use regex::Regex;

use super::words::{TWO_NUMBERS, regex};
use crate::error::{Result, refuse};

/// Whole-line comments match too, so that no block opens inside one.
const BLOCK: &str = r#"(?msx)
      (?<block> /\*.*?\*/ | <!--.*?--> | --\[\[.*?\]\] | ^%\{\n.*?%\}
              | ^\ *'''.*?''' | ^\ *"""(?:"?[^"])*""" )
    | (?<unclosed> /\* | <!-- | --\[\[ | ^%\{\n | ^\ *''' )
    | ^\ *(?:\#|//)[^\n]*"#;
/// A spreadsheet may put a comment in quotes.
const SIGN: &str = r#"(^"?|[ \t])(#+|//|%|--)"#;
/// Data that starts with a comment's sign.
const DATA: &str = r#"(?x) ^["\ \t]?(
      (\#|%|-+)"?\ *[,;|\t]                     # the sign is a whole cell
    | \#[0-9] | \#[A-Z/0]+[!?] | \#N/?[AV]      # a row's number, or a spreadsheet's error
    | %\{ | %[A-Za-z_]+\ *=                     # a map in Elixir or Perl
    )"#;
static PATTERNS: LazyLock<[Regex; 3]> = LazyLock::new(|| [BLOCK, SIGN, DATA].map(regex));

/// `replace` gets the text of each comment that is a whole line, and returns what is left there.
pub fn remove(text: &str, replace: impl Fn(&str) -> String) -> Result<String> {
    let [block, sign, data] = &*PATTERNS;
    let (mut without_blocks, mut done) = (String::new(), 0);
    for found in block.captures_iter(text) {
        if let Some(opening) = found.name("unclosed") {
            let line = 1 + text[..opening.start()].matches('\n').count();
            refuse!("The comment that opens on line {line} is never closed.");
        } else if let Some(comment) = found.name("block") {
            without_blocks += &format!("{} ", &text[done..comment.start()]);
            without_blocks.extend(comment.as_str().matches('\n'));
            done = comment.end();
        }
    }
    without_blocks += &text[done..];

    let mut lines = Vec::new();
    for line in without_blocks.lines() {
        let found = sign.find(line).filter(|found| !data.is_match(&line[found.start()..]));
        let sign = found.map_or(line.len()..line.len(), |found| found.range());
        let (before, comment) = (&line[..sign.start], &line[sign.end..]);
        if found.is_some() && before.trim().is_empty() {
            lines.push(replace(comment.trim()));
        } else {
            // Taking "Snake # 1,30,8" for a comment would lose a jump.
            let is_a_row = before.ends_with(char::is_alphabetic) && TWO_NUMBERS.is_match(comment);
            lines.push(if is_a_row { line } else { before }.to_string());
        }
    }
    Ok(lines.join("\n"))
}
