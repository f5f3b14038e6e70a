//! What the words and numbers of a board file mean.

use std::fmt;

use crate::trapdoors::game::setup::board::Jump;

const FROM: &[&str] = &["from", "start", "starting", "source", "src", "origin", "begin", "entry"];
const TO: &[&str] =
    &["to", "end", "ending", "destination", "dest", "dst", "target", "exit", "finish"];
const SPACE: &[&str] = &["space", "square", "position", "pos", "cell", "tile", "field"];
/// These leave a name's meaning alone, as in "leads to" and "End no.".
const FILLER: &[&str] = &["number", "no", "jump", "leads", "goes", "go", "at", "on"];
const TRAPDOOR: &[&str] = &["trapdoor", "snake", "chute", "slide"];
const CATAPULT: &[&str] = &["catapult", "ladder"];
/// What a list may hold in place of destinations.
const LENGTHS: &[&str] = &["length", "distance"];
/// These do so only beside a word for jumps: `drops` may be the trapdoors themselves.
const AMOUNTS: &[&str] =
    &["step", "boost", "bonus", "penalt", "gain", "loss", "rise", "drop", "height", "size"];
const CONTAINERS: &[&str] = &["list", "dict", "map", "table", "array", "pair", "data", "board"];

/// No name that is made of known words is longer.
const LONGEST_NAME: usize = 60;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Trapdoor,
    Catapult,
}

impl Kind {
    pub fn of(jump: Jump) -> Self {
        if jump.is_catapult() { Self::Catapult } else { Self::Trapdoor }
    }

    pub fn way(self) -> &'static str {
        match self {
            Self::Trapdoor => "down",
            Self::Catapult => "up",
        }
    }

    /// The one kind that a name mentions. "Snakes and ladders" mentions no one kind.
    pub fn named_in(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
        match (has(TRAPDOOR), has(CATAPULT)) {
            (true, false) => Some(Self::Trapdoor),
            (false, true) => Some(Self::Catapult),
            _ => None,
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Trapdoor => "trapdoor",
            Self::Catapult => "catapult",
        })
    }
}

/// Whether a name has a word for jumps in it, as `long_snakes` has and `players` has not.
pub fn speaks_of_jumps(name: &str) -> bool {
    let name = name.to_lowercase();
    all_jump_words().any(|word| name.contains(word))
}

/// Whether a name is that of a single jump, as `addSnake` and `ladder2` are and `snakes` is not.
pub fn names_one_jump(name: &str) -> bool {
    let name = name.trim_end_matches(|c: char| !c.is_alphabetic()).to_lowercase();
    all_jump_words().any(|word| name.ends_with(word))
}

/// Whether a name says "jumps" and no more, as `snakes` does and `snake_size` does not.
pub fn names_jumps_only(name: &str) -> bool {
    Role::of(name).as_kind().is_some() || name.eq_ignore_ascii_case("jumps")
}

fn all_jump_words() -> impl Iterator<Item = &'static str> {
    TRAPDOOR.iter().chain(CATAPULT).copied().chain(["jump"])
}

pub fn speaks_of_offsets(text: &str) -> bool {
    let text = text.to_lowercase();
    text.contains("offset") || text.contains("delta")
}

/// Whether a list's name says how far its jumps go, as `ladder_steps` does, and not where to.
pub fn names_offsets(name: &str) -> bool {
    let name = name.to_lowercase();
    let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
    speaks_of_offsets(&name) || has(LENGTHS) || (has(AMOUNTS) && speaks_of_jumps(&name))
}

/// Whether a name goes on after its word for jumps in a way that could change what the numbers
/// mean. `ladder_climb` does, while `long_ladders`, `ladder_tops` and `ladder_map` do not.
pub fn ends_in_an_unknown_word(name: &str) -> bool {
    let letters = letters_of(name);
    let ends = all_jump_words().filter_map(|word| Some(letters.rfind(word)? + word.len()));
    let Some(rest) = ends.max().map(|end| &letters[end..]) else { return false };
    let is_a_container = CONTAINERS.iter().any(|word| rest.contains(word));
    !is_a_container && (rest.len() > LONGEST_NAME || parts(rest).is_none())
}

/// "Level no. 2" as "levelno".
pub fn letters_of(name: &str) -> String {
    name.to_lowercase().replace(|c: char| !c.is_alphabetic(), "")
}

/// A name is cut to its last letters, since it is searched or copied for all that it names.
pub fn shortened(name: &str) -> String {
    const LONGEST: usize = 100;
    name[name.ceil_char_boundary(name.len().saturating_sub(LONGEST))..].into()
}

/// Whether a word is among those that `list` has between its spaces.
pub fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// Whether a word adds nothing to a setting, like "square" in "Goal square: 100".
pub fn is_padding(word: &str) -> bool {
    SPACE.contains(&word) || FILLER.contains(&word)
}

/// The number that a text is meant as, legal or not: "16", "16.0", "16,0" and "1.6e1" alike.
pub fn number(text: &str) -> Option<f64> {
    if !text.trim_start_matches(['+', '-', '−']).starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    text.replace(',', ".").replace('−', "-").parse().ok()
}

/// What a cell of a table, or a name in a program, stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Number,
    /// It starts like a number but is none: "1O", "2 players".
    Mistyped,
    /// "Snakes", "ladder".
    Kind(Kind),
    /// "from", "Start square", or with a kind, "snake_heads".
    From(Option<Kind>),
    /// "to", "leads to", or with a kind, "Ladder top".
    To(Option<Kind>),
    /// "Square", which is the from where nothing else is.
    Space,
    Goal,
    Other,
}

impl Role {
    pub fn of(text: &str) -> Self {
        Self::within(text, None)
    }

    /// The kind that a label such as "snake" is, unlike the note "by the long snake".
    pub fn as_kind(self) -> Option<Kind> {
        if let Self::Kind(kind) = self { Some(kind) } else { None }
    }

    /// Where the kind is known from around a name, "head" and "top" have a meaning too.
    pub fn within(text: &str, around: Option<Kind>) -> Self {
        if number(text).is_some() {
            return Self::Number;
        } else if text.starts_with(char::is_numeric) {
            return Self::Mistyped;
        } else if text.trim_end_matches([':', '=', ' ']).eq_ignore_ascii_case("goal") {
            return Self::Goal;
        }
        // Joined up, "Snake from", "snake_from" and "snakeFrom" are all one.
        let letters = text.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        if letters.is_empty() || letters.len() > LONGEST_NAME {
            return Self::Other;
        }
        parts(&letters).map_or(Self::Other, |parts| Self::of_parts(&parts, around))
    }

    fn of_parts(parts: &[Part], around: Option<Kind>) -> Self {
        let (mut kind, mut ends) = (None, Vec::new());
        for &part in parts {
            match part {
                Part::Kind(other) if kind.is_some_and(|kind| kind != other) => return Self::Other,
                Part::Kind(own) => kind = Some(own),
                Part::Space | Part::Filler | Part::Plural => {}
                end => ends.push(end),
            }
        }
        let (has_space, is_plural) = (parts.contains(&Part::Space), parts.contains(&Part::Plural));
        match (&ends[..], kind.or(around)) {
            ([Part::From], _)
            | ([Part::Head | Part::Top], Some(Kind::Trapdoor))
            | ([Part::Foot | Part::Bottom], Some(Kind::Catapult)) => Self::From(kind),
            ([Part::To], _)
            | ([Part::Tail | Part::Bottom], Some(Kind::Trapdoor))
            | ([Part::Top], Some(Kind::Catapult)) => Self::To(kind),
            ([], _) => match kind {
                Some(kind) if !has_space && !parts.contains(&Part::Filler) => Self::Kind(kind),
                None if has_space && !is_plural => Self::Space,
                _ => Self::Other,
            },
            _ => Self::Other,
        }
    }
}

/// A known word inside a name.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Kind(Kind),
    From,
    To,
    Head,
    Tail,
    Foot,
    Top,
    Bottom,
    Space,
    Filler,
    Plural,
}

const VOCABULARY: [(Part, &[&str]); 12] = [
    (Part::Kind(Kind::Trapdoor), TRAPDOOR),
    (Part::Kind(Kind::Catapult), CATAPULT),
    (Part::From, FROM),
    (Part::To, TO),
    (Part::Head, &["head"]),
    (Part::Tail, &["tail"]),
    (Part::Foot, &["foot", "feet"]),
    (Part::Top, &["top"]),
    (Part::Bottom, &["bottom"]),
    (Part::Space, SPACE),
    (Part::Filler, FILLER),
    (Part::Plural, &["s"]),
];

/// The known words that make up `letters`, last first, or `None` if anything else is in it.
fn parts(letters: &str) -> Option<Vec<Part>> {
    if letters.is_empty() {
        return Some(Vec::new());
    }
    // Every word is tried, since "topos" is "to" and "pos" but also starts with "top".
    for (part, words) in VOCABULARY {
        for rest in words.iter().filter_map(|word| letters.strip_prefix(word)) {
            if let Some(mut parts) = parts(rest) {
                parts.push(part);
                return Some(parts);
            }
        }
    }
    None
}
