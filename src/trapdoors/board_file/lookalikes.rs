//! Better words for a text that has been refused, where it seems to be in a form that is not read.

use super::lists::OFFSETS;
use super::prose::has_digits;
use super::words::{is_in, speaks_of_offsets};
use crate::error::Error;

pub const WHOLE_PROGRAM: &str = "If this is a whole program, keep only the board's part.";
const WHAT_WORKS: &str = "Write each list in brackets, as in `snakes = {30: 8, 52: 11}`.";
const KEYWORDS: &str = "def class import #include function fn void public return while for if";

pub fn explain(refusal: Error, text: &str) -> Error {
    let (why, lines) = (refusal.to_string(), text.lines().map(str::trim));
    Error::new(if lines.clone().any(is_a_statement) {
        if why.contains(WHOLE_PROGRAM) { why } else { format!("{why} {WHOLE_PROGRAM}") }
    } else if let Some(line) = yaml_block(text) {
        format!("From line {line} it seems to be block YAML, which is not read. {WHAT_WORKS}")
    } else if let Some(line) = toml_section(text) {
        format!("Line {line} seems to start a TOML section, which is not read. {WHAT_WORKS}")
    } else if speaks_of_offsets(&why) && !why.contains(OFFSETS) {
        format!("{why} {OFFSETS}")
    } else {
        why
    })
}

fn is_a_statement(line: &str) -> bool {
    let first_word = line.split([' ', '(']).next().unwrap_or_default();
    is_in(KEYWORDS, first_word)
}

/// The line of a `name:` with `30: 8` or `- …` under it.
fn yaml_block(text: &str) -> Option<usize> {
    let mut name = None;
    for (number, line) in (1..).zip(text.lines().map(str::trim)) {
        let is_entry =
            line.starts_with("- ") || (line.contains(": ") && !line.contains(['{', '[']));
        if line.ends_with(':') {
            name = name.or(Some(number));
        } else if name.is_some() && is_entry && has_digits(line) {
            return name;
        } else if !line.is_empty() && !line.starts_with(['#', '-']) {
            name = None;
        }
    }
    None
}

/// The line of a `[name]` with `key = value` under it.
fn toml_section(text: &str) -> Option<usize> {
    let is_section = |line: &str| {
        let name = line.trim_matches(['[', ']']);
        line.starts_with('[')
            && line.ends_with(']')
            && name.starts_with(char::is_alphabetic)
            && !name.contains([',', ' '])
    };
    let mut lines = (1..).zip(text.lines().map(str::trim));
    let (number, _) = lines.find(|(_, line)| is_section(line))?;
    lines.any(|(_, line)| line.contains('=')).then_some(number)
}
