//! Interprets the column names, or JSON keys, in a board file.

use super::words::{Kind, is_in, key_words, mentions_jumps, words};

const FROM: &str = "from start starting source src origin begin entry space square position";
const TO: &str = "to end ending destination dest dst target exit finish";
const LABEL: &str = "type kind category board level difficulty variant version edition layout map";
const MAX_COLUMNS: usize = 100;

pub enum End {
    From,
    To,
}

/// Returns whether the column `name` holds the start or the end of a jump. "Top" starts a snake but
/// ends a ladder, so the kind of jump is taken from the name, as in "Snake top", or else from
/// `around`, the kind of the enclosing list.
pub fn end_named(name: &str, around: Option<Kind>) -> Option<End> {
    let mut words = key_words(name);
    words.retain(|word| !mentions_jumps(word));
    match (&words[..], Kind::named_in(name).or(around)) {
        ([word], _) if is_in(word, FROM) => Some(End::From),
        ([word], _) if is_in(word, TO) => Some(End::To),
        ([word], Some(Kind::Trapdoor)) if is_in(word, "top head") => Some(End::From),
        ([word], Some(Kind::Trapdoor)) if is_in(word, "bottom tail") => Some(End::To),
        ([word], Some(Kind::Catapult)) if is_in(word, "bottom foot feet") => Some(End::From),
        ([word], Some(Kind::Catapult)) if is_in(word, "top") => Some(End::To),
        _ => None,
    }
}

/// Returns the indices of the "from" and "to" columns: one pair, or a pair for each kind of jump.
/// The result is empty if the columns do not pair up.
pub fn find_ends(names: &[&str], around: Option<Kind>) -> Vec<(usize, usize)> {
    let mut found = Vec::new();
    for kind in [None, Some(Kind::Trapdoor), Some(Kind::Catapult)] {
        let columns = names.iter().take(MAX_COLUMNS).enumerate();
        let of_kind = columns.filter(|(_, name)| Kind::named_in(name) == kind);
        let ends = of_kind.filter_map(|(at, name)| Some((end_named(name, around)?, at)));
        match Vec::from_iter(ends)[..] {
            [] => {}
            [(End::From, from), (End::To, to)] => found.push((from, to)),
            [(End::To, to), (End::From, from)] => found.push((from, to)),
            _ => return Vec::new(),
        }
    }
    found
}

/// Whether a board file's column, such as "type" or "level", says which list each row belongs to.
pub fn is_label(name: &str) -> bool {
    words(name).iter().any(|word| is_in(word, LABEL))
}

/// Whether a board file's column of numbers, such as "id", has nothing to do with the jumps and can
/// be ignored.
pub fn is_unrelated(name: &str) -> bool {
    let is_related = |word: &String| word == "goal" || is_in(word, TO) || mentions_jumps(word);
    !name.is_empty() && !words(name).iter().any(is_related)
}
