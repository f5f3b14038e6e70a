//! Free text in a board file: titles, notes and strings, which must not hide a jump.

use std::fmt;

use super::words::Kind;
use crate::text::quoted;
use crate::trapdoors::game::setup::board::MAX_GOAL;

/// What people write between a from and a to.
const JOINS: &[&str] =
    &["", ",", ";", ":", "=", "]=", "|", "/", "-", "–", "--", ">", "->", "-->", "=>", "→"];

/// A piece of a file, which is shown as the subject of a message.
#[derive(Clone)]
pub struct Line {
    pub number: usize,
    pub text: String,
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Line {}, {},", self.number, quoted(&self.text))
    }
}

pub fn has_digits(text: &str) -> bool {
    text.contains(char::is_numeric)
}

/// Whether a line starts with a sign that is a comment in a few languages, and text elsewhere.
pub fn starts_like_a_comment(text: &str) -> bool {
    [";", "!", "' ", "~~", "REM ", "rem "].iter().any(|sign| text.starts_with(sign))
}

/// Whether text lists jumps, as "Snakes: 30-8" and "30 to 8, 52 to 11" do and "Grades 3-5" does not.
pub fn seems_to_list_jumps(text: &str) -> bool {
    let is_about_jumps = Kind::named_in(text).is_some() || text.to_lowercase().contains("jump");
    match joined_numbers(text) {
        0 => false,
        1 => {
            is_about_jumps
                || text.starts_with(char::is_numeric)
                || text.contains(['{', '[', '>', '→'])
        }
        _ => true,
    }
}

/// How often the numbers of two spaces are joined like a from and a to. Dates and times are not.
pub fn joined_numbers(text: &str) -> usize {
    let mut count = 0;
    // The text since the last space's number, unless that is in a pair already.
    let mut between: Option<String> = None;
    for word in without_dates(text).split_inclusive(|c: char| !c.is_alphanumeric()) {
        let digits = word.trim_end_matches(|c: char| !c.is_alphanumeric());
        if !digits.parse().is_ok_and(|space: u32| space <= MAX_GOAL) {
            between = between.map(|between| between + word);
        } else if between.take().is_some_and(|between| joins(&between)) {
            count += 1;
        } else {
            between = Some(word[digits.len()..].into());
        }
    }
    count
}

/// How many runs of digits a text has.
pub fn count_numbers(text: &str) -> usize {
    text.split(|c: char| !c.is_numeric()).filter(|it| !it.is_empty()).count()
}

/// The text less its dates, and the times beside them.
pub fn without_dates(text: &str) -> String {
    let has_a_date = text.split_whitespace().any(is_date);
    let is_when = |word: &&str| is_date(word) || (has_a_date && is_time(word));
    text.split_whitespace().filter(|word| !is_when(word)).collect::<Vec<_>>().join(" ")
}

fn joins(between: &str) -> bool {
    JOINS.contains(&between.replace([' ', '"', '\''], "").as_str()) || between.ends_with(" to ")
}

fn is_date(word: &str) -> bool {
    let word = word.trim_matches(|c: char| !c.is_numeric());
    ['-', '/', '.'].into_iter().any(|sign| {
        let mut parts = word.split(sign);
        parts.clone().count() == 3 && parts.all(|part| part.starts_with(char::is_numeric))
    })
}

fn is_time(word: &str) -> bool {
    word.starts_with(char::is_numeric) && word.contains(':')
}
