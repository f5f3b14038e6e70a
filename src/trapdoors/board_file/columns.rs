//! What the names in a table's header, or the keys of a record, stand for.

use super::words::{Kind, is_in, key_words, mentions_jumps, words};

const FROM: &str = "from start starting source src origin begin entry space square position";
const TO: &str = "to end ending destination dest dst target exit finish";
const LABEL: &str = "type kind category board level difficulty variant version edition layout map";
const MAX_COLUMNS: usize = 100;

pub enum End {
    From,
    To,
}

/// Which end a top or a bottom is depends on the kind: the name's own, or else the one `around` it.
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

/// Returns the from and to columns of each kind, or nothing if they do not pair up.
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

/// Rows that differ in such a column are in different lists.
pub fn is_label(name: &str) -> bool {
    words(name).iter().any(|word| is_in(word, LABEL))
}

/// Whether the numbers in a column that is no end can be left out, as those of "id" can.
pub fn is_unrelated(name: &str) -> bool {
    let is_related = |word: &String| word == "goal" || is_in(word, TO) || mentions_jumps(word);
    !name.is_empty() && !words(name).iter().any(is_related)
}
