//! The goal, where a board file gives it in words.

use super::words::is_padding;

/// With a number, these may be telling the board's size.
const SIZE_WORDS: [&str; 5] = ["size", "spaces", "squares", "length", "max"];
/// With a number and little else, these may be naming the goal.
const LAST_WORDS: [&str; 7] = ["last", "final", "finish", "end", "target", "winning", "home"];
/// A goal of so many of these is no space.
const UNITS: [&str; 6] = ["points", "turns", "rolls", "moves", "games", "minutes"];

/// What a row that is no jump says of the goal.
pub(super) enum GoalMention {
    None,
    Number(String),
    Unclear,
}

/// Finds the goal in "goal 100", "Goal square: 100, as printed" or "My board (the goal is 100)".
pub(super) fn mention_of_goal(text: &str) -> GoalMention {
    let text = text.to_lowercase();
    let pieces = text.split(|c: char| c.is_whitespace() || ":=();|_".contains(c));
    let is_filler = |word| ["is", "of", "last"].contains(&word) || is_padding(word);
    let words: Vec<_> =
        pieces.map(|word| word.trim_matches(['.', ','])).filter(|word| !is_filler(word)).collect();
    let has_digit = |words: &[&str]| words.iter().any(|word| word.contains(char::is_numeric));
    let has_any = |wanted: &[&str]| {
        text.split(|c: char| !c.is_alphabetic()).any(|word| wanted.contains(&word))
    };
    match words[..] {
        ["goal", number, ref note @ ..]
            if has_digit(&[number]) && !has_digit(note) && !has_any(&UNITS) =>
        {
            GoalMention::Number(number.into())
        }
        [.., "goal", number] if has_digit(&[number]) && opens_a_clause(&text) => {
            GoalMention::Number(number.into())
        }
        ["goal", ..] if words.len() <= 2 => GoalMention::Unclear,
        _ if !has_digit(&words) => GoalMention::None,
        _ if text.contains("goal") || has_any(&SIZE_WORDS) => GoalMention::Unclear,
        [_] | [_, _] if has_any(&LAST_WORDS) => GoalMention::Unclear,
        _ => GoalMention::None,
    }
}

/// Tells "My board, goal 20" from "Learning goal 20".
fn opens_a_clause(text: &str) -> bool {
    let before = text.rsplit_once("goal").map_or("", |(before, _)| before.trim_end());
    let last_word = before.rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    ["", "the", "with", "a"].contains(&last_word)
}
