//! The words and numbers that a board file may use.

use std::sync::LazyLock;

use regex::Regex;

use crate::error::{Result, refuse};
use crate::text::quoted;

const TRAPDOOR: &str = "trapdoor snake chute slide";
const CATAPULT: &str = "catapult ladder";
const SPACE: &str = "space square position pos cell tile field";
/// Words that are ignored in a column's name, so that "leads to" reads as "to", and "End no." as
/// "end".
const FILLER: &str = "number num no of leads goes go at on board";
/// Only this many characters of a list's or column's name are read. The name is searched for
/// keywords once per row, so a huge one would make reading slow.
const LONGEST_NAME: usize = 100;

const DATE: &str = r"([0-9]{4}-[0-9-]{5}|[0-9]+[./][0-9]+[./][0-9]{4})([ T][0-9]+:[0-9:]+)?";
static DATES: LazyLock<Regex> = LazyLock::new(|| regex(DATE));
/// Matches text that could be a jump: two space numbers with only punctuation or "to" between them.
/// A point or a slash between them does not match, so "Lab 3.2, due 3/15" is not a jump.
const JUMP: &str = r"\b1?[0-9]{1,3}([^\w./]+|\D*\bto\b\D*)1?[0-9]{1,3}\b";
static JUMPS: LazyLock<Regex> = LazyLock::new(|| regex(JUMP));
/// Two numbers in neighbouring cells.
pub static TWO_NUMBERS: LazyLock<Regex> = LazyLock::new(|| regex(r#"[0-9][ \t,;|"]+[0-9]"#));

pub fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("our patterns are valid")
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Trapdoor,
    Catapult,
}

impl Kind {
    /// Returns the kind of jump that a name mentions, or `None` if it mentions neither or, like
    /// "Snakes and ladders", both.
    pub fn named_in(name: &str) -> Option<Self> {
        match (mentions(name, TRAPDOOR), mentions(name, CATAPULT)) {
            (true, false) => Some(Self::Trapdoor),
            (false, true) => Some(Self::Catapult),
            _ => None,
        }
    }
}

/// Whether a cell holds only the name of a kind of jump: "snake" does, but not "by the long snake".
pub fn is_a_kind(cell: &str) -> bool {
    let word = cell.trim_end_matches(|c: char| !c.is_alphabetic()).to_lowercase();
    is_in(&word, TRAPDOOR) || is_in(&word, CATAPULT)
}

/// Splits a name such as "Snake start", "snake_start" or "snakeStart" into lower-case words.
pub fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for c in name.chars().take(LONGEST_NAME) {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if c.is_alphabetic() { c } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

/// Returns the meaningful words of a column's or setting's name. "Start square no." gives "start",
/// but "Square" by itself gives "square".
pub fn key_words(name: &str) -> Vec<String> {
    let mut words = words(name);
    words.retain(|word| !is_in(word, FILLER));
    if words.len() > 1 {
        words.retain(|word| !is_in(word, SPACE));
    }
    words
}

/// Whether a word, or its singular, is in a list that is separated by spaces.
pub fn is_in(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| word == listed || word.strip_suffix('s') == Some(listed))
}

fn mentions(name: &str, list: &str) -> bool {
    let name = name.chars().take(LONGEST_NAME).collect::<String>().to_lowercase();
    list.split(' ').any(|word| name.contains(word))
}

pub fn mentions_jumps(name: &str) -> bool {
    mentions(name, TRAPDOOR) || mentions(name, CATAPULT) || mentions(name, "jump")
}

/// Whether a list's name, such as `ladder_steps`, suggests that it holds how far each jump goes
/// rather than its destination.
pub fn names_offsets(name: &str) -> bool {
    let amounts = "step boost bonus penalt gain loss rise drop height size";
    mentions(name, "offset delta length distance")
        || (mentions_jumps(name) && mentions(name, amounts))
}

/// Whether a text holds a number. A date does not count, nor part of a word, as in "5b" or "map_2".
pub fn has_number(text: &str) -> bool {
    let text = DATES.replace_all(text, " ");
    let mut words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.any(|word| word.contains(char::is_numeric) && !word.contains(char::is_alphabetic))
}

/// Whether a text is prose, such as "CS 101 board": it has letters, and no two numbers that could
/// be a jump.
pub fn is_prose(text: &str) -> bool {
    text.contains(char::is_alphabetic)
        && number(text).is_none()
        && !JUMPS.is_match(&DATES.replace_all(text, " "))
}

/// Reads "16", "16.0", "16,0" and "1.6e1" alike. A number has no sign.
pub fn number(text: &str) -> Option<f64> {
    let starts_with_digit = text.starts_with(|c: char| c.is_ascii_digit());
    text.replace(',', ".").parse().ok().filter(|_| starts_with_digit)
}

/// Parses `text` as the number of a space on the board. `line` is for the error message.
pub fn space(text: &str, line: usize) -> Result<u32> {
    let decimals = text.split_once(['.', ',']).map_or(0, |(_, rest)| rest.len());
    let fault = match number(text) {
        None => "is not the number of a space. Write digits only, as in \"30,8\"",
        // "1.000" and "2,000" may mean thousands. No board reaches 3,000, so "3.000" is 3.
        Some(1.0..3.0) if decimals == 3 => "could be decimals or thousands. Write digits only",
        Some(number) if number.fract() != 0.0 => "is not a whole number",
        Some(number) if number > f64::from(u32::MAX) => "is off the board",
        Some(number) => return Ok(number as u32),
    };
    refuse!("On line {line}, {} {fault}.", quoted(text))
}

/// Begins an error message by quoting part of a board file's line, as in `Line 3, "30,x",`.
pub fn cite(line: usize, text: &str) -> String {
    format!("Line {line}, {},", quoted(text))
}
