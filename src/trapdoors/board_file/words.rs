//! The words and numbers that people write in a board file's cells.

use crate::error::{Result, refuse};
use crate::text::quoted;

const FROM_WORDS: [&str; 8] =
    ["from", "start", "source", "src", "origin", "begin", "entry", "starts"];
const TO_WORDS: [&str; 9] =
    ["to", "end", "destination", "dest", "dst", "target", "exit", "finish", "ends"];
const SPACE_WORDS: [&str; 7] = ["space", "square", "position", "pos", "cell", "tile", "field"];
/// Words that leave a header's meaning alone, as in "leads to" and "End no.".
const FILLER: [&str; 9] = ["number", "no", "jump", "jumps", "leads", "goes", "go", "at", "on"];
/// Words that may stand between a jump's two numbers.
pub(super) const ARROWS: [&str; 6] = ["to", "-", "->", "-->", "=>", "→"];
/// Words for the ends of a jump that do not say which way it goes.
pub(super) const END_WORDS: [&str; 5] = ["top", "bottom", "head", "tail", "foot"];

/// What a header says of its column.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    From,
    To,
    /// "space" alone, which is the "from" if no other column is.
    Space,
}

pub(super) fn side_of(cell: &str) -> Option<Side> {
    let mut letters = cell.to_lowercase();
    letters.retain(char::is_alphanumeric);
    // Joined up, "From space", "from_space" and "FromSpace" are all one.
    let is_made_of = |words: &[&str]| {
        words.iter().any(|word| {
            letters
                .split_once(word)
                .is_some_and(|(before, after)| is_padding(before) && is_padding(after))
        })
    };
    let sides = [(Side::From, &FROM_WORDS[..]), (Side::To, &TO_WORDS), (Side::Space, &SPACE_WORDS)];
    sides.into_iter().find(|(_, words)| is_made_of(words)).map(|(side, _)| side)
}

/// Whether any one word of the cell names that side, as in "Chute start".
pub(super) fn hints_at(cell: &str, side: Side) -> bool {
    cell.split(|c: char| !c.is_alphanumeric()).any(|word| side_of(word) == Some(side))
}

/// What a spreadsheet shows for a broken formula: "#REF!", "#N/A" and their translations.
pub(super) fn is_error_value(cell: &str) -> bool {
    let is_capitals = !cell.contains(|c: char| c.is_lowercase() || c.is_whitespace());
    is_capitals && (cell.ends_with(['!', '?']) || cell.starts_with("#N/") || cell == "#NV")
}

pub(super) fn is_goal_word(cell: &str) -> bool {
    cell.trim_end_matches([':', '=', ' ']).eq_ignore_ascii_case("goal")
}

pub(super) fn is_padding(word: &str) -> bool {
    word.is_empty() || SPACE_WORDS.contains(&word) || FILLER.contains(&word)
}

/// Whether the cell is meant as a number, legal or not.
pub(super) fn looks_numeric(cell: &str) -> bool {
    let digits = cell.trim_start_matches(['+', '-', '−']);
    digits.starts_with(|c: char| c.is_ascii_digit())
        && digits.replace(',', ".").parse::<f64>().is_ok()
}

/// Reads "16", "16.0", "16,0" and "1.6e1" alike.
pub(super) fn space_number(cell: &str, line: usize) -> Result<u32> {
    let (text, shown) = (cell.replace(',', ".").replace('−', "-"), quoted(cell));
    let number = match text.parse::<f64>() {
        Ok(number) if looks_numeric(cell) => number,
        _ => refuse!("On line {line}, {shown} is not the number of a space."),
    };
    // No board reaches 3,000, so only these could be thousands.
    if (1.0..3.0).contains(&number) && text.split_once('.').is_some_and(|(_, rest)| rest.len() == 3)
    {
        refuse!(
            "On line {line}, {shown} could be decimals or thousands. Write it with digits only."
        );
    }
    if number.fract() != 0.0 {
        refuse!("On line {line}, {shown} is not a whole number.");
    }
    if !(0.0..=f64::from(u32::MAX)).contains(&number) {
        refuse!("On line {line}, {shown} is off the board.");
    }
    Ok(number as u32)
}
