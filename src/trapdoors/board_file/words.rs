//! The words and numbers that people write in a board file's cells.

use crate::Result;
use crate::error::refuse;
use crate::text::quoted;

const FROM_WORDS: [&str; 8] =
    ["from", "start", "source", "src", "origin", "begin", "entry", "starts"];
const TO_WORDS: [&str; 9] =
    ["to", "end", "destination", "dest", "dst", "target", "exit", "finish", "ends"];
const SPACE_WORDS: [&str; 7] = ["space", "square", "position", "pos", "cell", "tile", "field"];
/// Words that leave a header's meaning alone, as in "leads to" and "End no.".
const FILLER: [&str; 8] = ["number", "no", "jump", "jumps", "leads", "goes", "at", "on"];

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

pub(super) fn is_goal_word(cell: &str) -> bool {
    cell.trim_end_matches([':', '=', ' ']).eq_ignore_ascii_case("goal")
}

/// What a row that is no jump says of the goal.
pub(super) enum GoalMention {
    None,
    Number(String),
    Unclear,
}

/// Finds the goal in "goal 100", "Goal square: 100, as printed" or "My board (the goal is 100)".
pub(super) fn mention_of_goal(text: &str) -> GoalMention {
    let text = text.to_lowercase();
    let words =
        text.split([' ', ':', '=', '(', ')', ';']).map(|word| word.trim_matches(['.', ',']));
    let is_filler = |word| ["", "is", "of", "last"].contains(&word) || is_padding(word);
    let words: Vec<_> = words.filter(|word| !is_filler(word)).collect();
    let has_digit = |words: &[&str]| words.iter().any(|word| word.contains(char::is_numeric));
    match words[..] {
        ["goal", number, ref note @ ..] if has_digit(&[number]) && !has_digit(note) => {
            GoalMention::Number(number.into())
        }
        [.., "goal", number] if has_digit(&[number]) => GoalMention::Number(number.into()),
        ["goal", ..] if words.len() <= 2 => GoalMention::Unclear,
        ["size" | "spaces" | "squares" | "length" | "max", number] if looks_numeric(number) => {
            GoalMention::Unclear
        }
        _ if has_digit(&words) && words.iter().any(|word| word.split(',').any(is_goal_word)) => {
            GoalMention::Unclear
        }
        _ => GoalMention::None,
    }
}

fn is_padding(word: &str) -> bool {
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
