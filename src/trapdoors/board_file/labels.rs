//! The words beside a pair that set it apart from others, as in "player,1,0" and "hard,52,11".

use super::words::{is_in, letters_of, shortened, speaks_of_jumps};

const TYPES: &[&str] = &["type", "kind", "category"];
const BOARDS: &str = "board level difficulty variant version edition layout map game mode";
const NOTES: &[&str] = &["name", "note", "comment", "remark", "description"];

/// What a column, or a key of a record, tells of its pair.
#[derive(Clone, Copy, PartialEq)]
pub enum Topic {
    Type,
    Board,
    /// Free text, which may differ from one jump to the next.
    Note,
    Unknown,
}

impl Topic {
    pub fn of(name: &str) -> Self {
        let letters = letters_of(name);
        let stem = ["id", "name", "no", "number"].iter().find_map(|end| letters.strip_suffix(end));
        if TYPES.iter().any(|word| letters.ends_with(word)) {
            Self::Type
        } else if is_in(BOARDS, stem.unwrap_or(&letters)) {
            Self::Board
        } else if NOTES.iter().any(|word| letters.contains(word)) {
            Self::Note
        } else {
            Self::Unknown
        }
    }
}

/// Each is empty if nothing is said.
#[derive(Clone, Default)]
pub struct Labels {
    /// What sets it apart from the rest of its list: "player", "lift".
    pub list: String,
    pub board: String,
}

impl Labels {
    pub fn of<'a>(cells: impl Iterator<Item = (Topic, &'a str)>) -> Self {
        let (mut list, mut board) = (Vec::new(), Vec::new());
        for (topic, cell) in cells {
            match topic {
                Topic::Type if !speaks_of_jumps(cell) => list.push(without_running_number(cell)),
                Topic::Board => board.push(cell),
                _ => {}
            }
        }
        Self { list: shortened(list.join(" ").trim()), board: shortened(board.join(" ").trim()) }
    }

    /// The same for one of several lists side by side, which its caption sets apart.
    pub fn under(&self, caption: &str) -> Self {
        Self { list: format!("{caption} {}", self.list).trim().into(), board: self.board.clone() }
    }
}

/// "S1" and "S2" are of one type, but "Board 1" and "Board 2" are not.
fn without_running_number(label: &str) -> &str {
    if Topic::of(label) == Topic::Board {
        return label;
    }
    label.trim_matches(|c: char| !c.is_alphabetic())
}
