//! Removes the comments from a board file's text, without changing any line's number.

use std::sync::LazyLock;

use regex::{Match, Regex};

use super::words::{TWO_NUMBERS, regex};
use crate::error::{Result, refuse};

/// Matches a block comment in any language that a board file may be written in. It matches
/// whole-line comments too, so that a "/*" inside one opens no block.
const BLOCK: &str = r#"(?msx)
      (?<block> /\*.*?\*/ | <!--.*?--> | --\[\[.*?\]\] | ^%\{\n.*?%\}
              | ^\ *'''.*?''' | ^\ *"""(?:"?[^"])*""" )
    | (?<unclosed> /\* | <!-- | --\[\[ | ^%\{\n | ^\ *''' )
    | ^\ *(?:\#|//)[^\n]*"#;
/// Matches a comment marker: `#`, `//`, `%` or `--`. A spreadsheet may have put a quote before it.
const SIGN: &str = r#"(^"?|[ \t])(#+|//|%|--)"#;
/// Matches text that starts with a comment marker such as `#` but is really data, such as `#N/A`.
const DATA: &str = r#"(?x) ^["\ \t]?(
      (\#|%|-+)"?\ *[,;|\t]                     # the sign is a whole cell
    | \#[0-9] | \#[A-Z/0]+[!?] | \#N/?[AV]      # a row's number, or a spreadsheet's error
    | %\{ | %[A-Za-z_]+\ *=                     # a map in Elixir or Perl
    )"#;
/// Matches a board file's row that begins with two numbers, such as "30,8".
const PLAIN_ROW: &str = r#"(?m)^[ \t,;|"]*[0-9.]+[ \t,;|"]+[0-9]"#;
/// At most this many comment markers are examined in a line, so that a huge line full of them is
/// still read quickly.
const MAX_SIGNS: usize = 100;
static PATTERNS: LazyLock<[Regex; 4]> = LazyLock::new(|| [BLOCK, SIGN, DATA, PLAIN_ROW].map(regex));

/// Returns the text without its comments. For a comment that fills a whole line, `replace` is
/// passed the comment's text and returns what to put in its place.
pub fn remove(text: &str, replace: impl Fn(&str) -> String) -> Result<String> {
    let [block, sign, data, plain_row] = &*PATTERNS;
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

    // In "#1,30,8", the `#` may mean "row number 1". But if other rows start with a plain number,
    // the `#` comments this row out.
    let has_plain_rows = plain_row.is_match(&without_blocks);
    let mut lines = Vec::new();
    for line in without_blocks.lines() {
        let begins_comment = |found: &Match| {
            let (before, rest) = line.split_at(found.start());
            let is_in_quotes = before.matches('"').count() % 2 == 1 && rest.contains('"');
            let is_a_dropped_row = has_plain_rows
                && plain_row.is_match(&line[found.end()..])
                && before.trim().is_empty();
            !is_in_quotes && (is_a_dropped_row || !data.is_match(rest))
        };
        let found = sign.find_iter(line).take(MAX_SIGNS).find(begins_comment);
        let sign = found.map_or(line.len()..line.len(), |found| found.range());
        let (before, comment) = (&line[..sign.start], &line[sign.end..]);
        if found.is_some() && before.trim().is_empty() {
            lines.push(replace(comment.trim()));
        } else {
            // In "Snake # 1,30,8" the `#` means "number". Treating it as a comment would lose a
            // jump.
            let is_a_row = before.ends_with(char::is_alphabetic) && TWO_NUMBERS.is_match(comment);
            lines.push(if is_a_row { line } else { before }.to_string());
        }
    }
    Ok(lines.join("\n"))
}
