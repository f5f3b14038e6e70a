//! The lists of pairs that a text holds, whatever its shape, and which of them are jumps.

use std::{collections::HashMap, fmt};

use super::labels::Labels;
use super::words::{Kind, ends_in_an_unknown_word, names_offsets, number, speaks_of_jumps};
use crate::error::{Result, refuse};
use crate::text::quoted;
use crate::trapdoors::game::setup::board::Jump;

pub const OFFSETS: &str =
    "Give destinations, not offsets: a catapult from 3 that goes up by 19 is \"3,22\".";
const KEEP_ONE: &str = "Keep only one board's jumps, under names such as `snakes` and `ladders`.";

/// Two numbers that belong together, and may be a jump.
pub struct Pair {
    pub jump: Jump,
    pub line: usize,
    /// The kind that a name, a heading or a label gives it.
    pub kind: Option<Kind>,
    pub labels: Labels,
}

impl Pair {
    pub fn new(from: &str, to: &str, line: usize, kind: Option<Kind>) -> Result<Self> {
        if to.starts_with('+') {
            refuse!("On line {line}, {} has a sign. {OFFSETS}", quoted(to));
        } else if number(to).is_some_and(|to| to < 0.0) {
            refuse!("On line {line}, {} is off the board. {OFFSETS}", quoted(to));
        }
        let jump = Jump { from: space(from, line)?, to: space(to, line)? };
        Ok(Self { jump, line, kind, labels: Labels::default() })
    }

    /// A sentence on it, if it goes against its kind.
    pub fn misfit(&self, place: &str) -> Option<String> {
        let kind = self.kind.filter(|&kind| kind != Kind::of(self.jump))?;
        let Jump { from, to } = self.jump;
        Some(format!(
            "On {place}, {from} to {to} is listed as a {kind}, which leads {}.",
            kind.way()
        ))
    }
}

/// The space that a number in a file means.
pub fn space(text: &str, line: usize) -> Result<u32> {
    let fault = match number(text) {
        None => "is not the number of a space",
        // No board reaches 3,000, so only these could be thousands.
        Some(1.0..3.0) if text.split_once(['.', ',']).is_some_and(|(_, rest)| rest.len() == 3) => {
            "could be decimals or thousands. Write it with digits only"
        }
        Some(number) if f64::from(number as u32) == number => return Ok(number as u32),
        Some(number) if number.fract() != 0.0 => "is not a whole number",
        Some(_) => "is off the board",
    };
    refuse!("On line {line}, {} {fault}.", quoted(text))
}

/// What a text says of a list.
#[derive(PartialEq)]
pub enum Naming {
    /// That these are jumps, however many such lists there are: a table's rows, or `snake2 = …`.
    Jumps,
    /// A name with a word for jumps in it, such as `snakes` or `all_jumps`.
    Known,
    /// Any other name, such as `up` or `players`.
    Unknown,
    /// A name such as `ladder_offsets`.
    Offsets,
    Missing,
}

impl Naming {
    pub fn of(name: &str) -> Self {
        match name {
            "" => Self::Missing,
            _ if names_offsets(name) => Self::Offsets,
            _ if speaks_of_jumps(name) => Self::Known,
            _ => Self::Unknown,
        }
    }
}

pub struct List {
    pub name: String,
    pub naming: Naming,
    pub line: usize,
    pub pairs: Vec<Pair>,
}

impl List {
    pub fn new(name: &str, naming: Naming, line: usize) -> Self {
        Self { name: name.into(), naming, line, pairs: Vec::new() }
    }

    /// If its pairs differ in their labels, each label names a list of its own.
    pub fn split_by_label(self) -> Vec<Self> {
        if self.pairs.windows(2).all(|two| two[0].labels.list == two[1].labels.list) {
            return vec![self];
        }
        let mut lists = vec![Self::new(&self.name, self.naming, self.line)];
        let mut places = HashMap::from([(String::new(), 0)]);
        for pair in self.pairs {
            let place = *places.entry(pair.labels.list.clone()).or_insert_with_key(|label| {
                lists.push(Self::new(label, Naming::of(label), pair.line));
                lists.len() - 1
            });
            lists[place].pairs.push(pair);
        }
        // Where no name says what the rest is, their own kinds may.
        if let Self { naming: naming @ (Naming::Missing | Naming::Unknown), pairs, .. } =
            &mut lists[0]
            && pairs.iter().all(|pair| pair.kind.is_some())
        {
            *naming = Naming::Known;
        }
        lists.retain(|list| !list.pairs.is_empty());
        lists
    }

    fn has(&self, kind: Kind) -> bool {
        self.pairs.iter().any(|pair| Kind::of(pair.jump) == kind)
    }

    /// An empty `snakes` still says that no other list is the snakes.
    fn has_or_is_for(&self, kind: Kind) -> bool {
        self.has(kind) || Kind::named_in(&self.name) == Some(kind)
    }

    /// Whether both are named for jumps, and list some of one kind. A jump that goes against its
    /// kind has a message of its own.
    fn is_the_twin_of(&self, other: &Self) -> bool {
        let lists = |list: &Self, kind| {
            list.pairs.iter().any(|pair| pair.kind.unwrap_or(Kind::of(pair.jump)) == kind)
        };
        let share = |kind| lists(other, kind) && lists(self, kind);
        self.naming == other.naming && (share(Kind::Trapdoor) || share(Kind::Catapult))
    }
}

impl fmt::Display for List {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name.as_str() {
            "" => write!(f, "the list on line {}", self.line),
            name => write!(f, "the list {} on line {}", quoted(name), self.line),
        }
    }
}

/// Refuses pairs that are labelled with different boards, whichever way they go.
pub fn check_one_board(lists: &[List]) -> Result<()> {
    let pairs = lists.iter().flat_map(|list| &list.pairs);
    let mut labelled = pairs.filter(|pair| !pair.labels.board.is_empty());
    if let Some(first) = labelled.next()
        && let Some(other) = labelled.find(|pair| pair.labels.board != first.labels.board)
    {
        let board = |pair: &Pair| format!("{} on line {}", quoted(&pair.labels.board), pair.line);
        refuse!("It could be two boards, {} and {}. Keep only one.", board(first), board(other));
    }
    Ok(())
}

/// Refuses the lists unless every one of them is jumps. Gives a remark on each that is taken for
/// jumps only by the way that it goes, or whose name leaves room for offsets.
pub fn check_all_are_jumps(lists: &[List]) -> Result<Vec<String>> {
    let mut remarks = Vec::new();
    for (at, list) in lists.iter().enumerate() {
        let Some(first) = list.pairs.first() else { continue };
        let mut others = lists[..at].iter().chain(&lists[at + 1..]);
        if ends_in_an_unknown_word(&list.name) {
            remarks.push(format!("Each pair in {list} is read as from and to, not as an offset."));
        }
        match list.naming {
            Naming::Offsets => refuse!("By its name, {list} holds offsets. {OFFSETS}"),
            Naming::Jumps => {}
            // It is the text's only content.
            _ if lists.len() == 1 => {}
            // `snakes` is jumps, but `easy_snakes` and `hard_snakes` are two boards.
            Naming::Known => {
                if let Some(twin) = others.find(|other| list.is_the_twin_of(other)) {
                    refuse!("It could be two boards, with {list} or with {twin}. {KEEP_ONE}");
                }
            }
            Naming::Missing if others.clone().any(|other| other.naming != Naming::Missing) => {
                return unclear(list, "it has no name, and other lists have");
            }
            // `up` is jumps if it all goes one way, and no other list goes that way.
            Naming::Unknown | Naming::Missing => {
                let kind = Kind::of(first.jump);
                let way = kind.way();
                let rival = others.find(|other| other.has_or_is_for(kind));
                if list.has(Kind::Trapdoor) && list.has(Kind::Catapult) {
                    let beside = rival.map(|it| format!(", beside {it}")).unwrap_or_default();
                    let why = format!("no name says so, and it goes both up and down{beside}");
                    return unclear(list, &why);
                } else if let Some(rival) = rival {
                    return unclear(list, &format!("no name says so, and {rival} also goes {way}"));
                }
                remarks.push(format!("Each pair in {list} leads {way}, and is read as a {kind}."));
            }
        }
    }
    Ok(remarks)
}

fn unclear<T>(list: &List, why: &str) -> Result<T> {
    refuse!("It is unclear whether {list} is jumps: {why}. {KEEP_ONE}")
}
