//! From items to named lists of pairs, and to settings. A number that is in neither is refused.

use std::collections::HashMap;

use super::calls::Call;
use super::item::{Bracket, Item, Value};
use super::names::plain_name;
use super::records::{Zipped, as_jumps, is_from_first, starts_with_ends};
use crate::error::{Result, refuse};
use crate::text::quoted;
use crate::trapdoors::board_file::contents::Contents;
use crate::trapdoors::board_file::lists::{List, Naming, Pair};
use crate::trapdoors::board_file::lookalikes::WHOLE_PROGRAM;
use crate::trapdoors::board_file::prose::{Line, seems_to_list_jumps};
use crate::trapdoors::board_file::words::{
    Kind, Role, names_jumps_only, names_offsets, names_one_jump, speaks_of_jumps,
};

pub fn gather(items: &[Item], kind: Option<Kind>, contents: &mut Contents) -> Result<()> {
    let whole = Level { has_settings: true, ..Level::new("", kind, contents) };
    let pairs = whole.read(items)?;
    contents.keep_pairs("", pairs)
}

/// The whole text, or one bracket in it, while it is read.
struct Level<'a> {
    /// The nearest name around it, or an empty one.
    name: &'a str,
    kind: Option<Kind>,
    /// Whether a `start` here is the board's, unlike that of `enumerate(players, start=1)`.
    has_settings: bool,
    /// Whether it holds the arguments of a function such as `zip`, which makes other pairs of them.
    is_computed: bool,
    /// Whether its names only tell jumps apart, as in `snakes = {a: (30, 8), b: (52, 11)}`.
    has_labels: bool,
    pairs: Vec<Pair>,
    /// The pairs of each list in it that has no name.
    inner_lists: Vec<Vec<Pair>>,
    /// The line on which each name was given pairs.
    assigned: HashMap<&'a str, usize>,
    contents: &'a mut Contents,
}

impl<'a> Level<'a> {
    fn new(name: &'a str, kind: Option<Kind>, contents: &'a mut Contents) -> Self {
        let (pairs, inner_lists, assigned) = Default::default();
        Self {
            name,
            kind,
            has_settings: false,
            is_computed: false,
            has_labels: false,
            pairs,
            inner_lists,
            assigned,
            contents,
        }
    }

    /// Gives the level's own pairs. The named lists and the settings in it go to the contents.
    fn read(mut self, items: &'a [Item]) -> Result<Vec<Pair>> {
        self.has_settings |= items.iter().any(is_part_of_a_board);
        self.has_labels = names_jumps_only(self.name) && items.iter().all(is_a_named_list);
        let mut unused: Vec<_> = items.iter().map(Some).collect();
        for Zipped { starts, ends, pairs } in starts_with_ends(items, self.kind)? {
            (unused[starts], unused[ends]) = (None, None);
            // In `ladders = {start: […], end: […]}` the list is named `ladders`.
            if self.name.is_empty() || speaks_of_jumps(&items[starts].name) {
                self.assign(&items[starts], Naming::of(&items[starts].name), pairs)?;
            } else {
                self.inner_lists.push(pairs);
            }
        }
        for item in unused.into_iter().flatten() {
            if item.starts_a_block() {
                self.contents.start_block();
            }
            match &item.value {
                Value::Pair(from, to) => self.pair(item, from, to)?,
                Value::List(bracket) => match as_jumps(bracket, self.kind_of(&item.name))? {
                    jumps if jumps.is_empty() => self.list(item, bracket)?,
                    jumps => self.lone_jump(item, bracket, jumps)?,
                },
                // It may hold a list, which a setting would pass over.
                Value::Stray(code) if code.contains(['(', '[', '{']) => left_over(item)?,
                Value::Number(value) | Value::Stray(value) => self.setting(item, value)?,
                Value::Words(words) => self.words(item, words)?,
            }
        }
        self.check_none_is_in_words(items)?;

        // `dict([…])` is the list inside it, but `[[…], […]]` is two lists.
        if self.pairs.is_empty() && self.inner_lists.len() == 1 {
            return Ok(self.inner_lists.remove(0));
        }
        for pairs in self.inner_lists {
            self.contents.keep_pairs(self.name, pairs)?;
        }
        Ok(self.pairs)
    }

    fn kind_of(&self, name: &str) -> Option<Kind> {
        Kind::named_in(name).or(self.kind)
    }

    /// `30: 8`, or `snakes[30] = 8`.
    fn pair(&mut self, item: &Item, from: &str, to: &str) -> Result<()> {
        let pair = Pair::new(from, to, item.line, self.kind_of(&item.name))?;
        if item.name.is_empty() {
            self.pairs.push(pair);
            return Ok(());
        }
        self.contents.add_to(&item.name, vec![pair])
    }

    /// A bracket such as `(30, 8)`, which is as likely a size or a range unless it is in a list or
    /// named as a jump.
    fn lone_jump(&mut self, item: &'a Item, bracket: &Bracket, jumps: Vec<Pair>) -> Result<()> {
        let call = Call::of(bracket.call);
        let is_a_member = item.name.is_empty() || self.has_labels;
        match call {
            Call::Computes => left_over(item),
            Call::Holds if self.is_computed && item.name.is_empty() => left_over(item),
            Call::AddsTo(list) => self.contents.add_to(&plain_name(list), jumps),
            Call::MakesAJump if is_a_member && self.name.is_empty() => {
                self.contents.add_to(&plain_name(bracket.call), jumps)
            }
            _ if is_a_member => {
                self.pairs.extend(jumps);
                Ok(())
            }
            _ if call == Call::MakesAJump || names_one_jump(&item.name) => {
                self.assign(item, Naming::Jumps, jumps)
            }
            _ if names_jumps_only(&item.name) => self.assign(item, Naming::of(&item.name), jumps),
            _ => left_over(item),
        }
    }

    /// Any other bracket, which is read as a level of its own.
    fn list(&mut self, item: &'a Item, bracket: &Bracket) -> Result<()> {
        if is_from_first(bracket, self.kind) == Some(false) {
            refuse!("{} puts the to first. Write each pair as from, then to.", line_of(item));
        }
        let call = Call::of(bracket.call);
        if let Call::AddsTo(list) = call {
            let list = plain_name(list);
            let pairs =
                Level::new(&list, self.kind_of(&list), self.contents).read(&bracket.items)?;
            return self.contents.add_to(&list, pairs);
        }
        // In `offsets = {ladders: …}` the outer name still says what the numbers are.
        let keeps_the_name = item.name.is_empty() || names_offsets(self.name);
        let name = if keeps_the_name { self.name } else { &item.name };
        let (kind, is_computed) = (self.kind_of(&item.name), call == Call::Computes);
        let read = |contents: &mut Contents| {
            Level { is_computed, ..Level::new(name, kind, contents) }.read(&bracket.items)
        };
        // A call's arguments belong to the block around them.
        let is_a_block = bracket.call.is_empty();
        let pairs = if is_a_block { self.contents.in_block(read) } else { read(self.contents) }?;
        // An empty list matters if it is named for jumps, or wipes out another.
        let is_empty = bracket.items.is_empty()
            && (names_jumps_only(name) || self.assigned.contains_key(name));
        if !item.name.is_empty() && (is_empty || !pairs.is_empty()) {
            self.assign(item, Naming::of(name), pairs)?;
        } else if let [Item { value: Value::Pair(..), .. }] = bracket.items[..] {
            // `[{30: 8}, {52: 11}]` is one list.
            self.pairs.extend(pairs);
        } else if !pairs.is_empty() {
            self.inner_lists.push(pairs);
        }
        Ok(())
    }

    fn assign(&mut self, item: &'a Item, naming: Naming, pairs: Vec<Pair>) -> Result<()> {
        let (name, line) = (item.name.as_str(), item.line);
        if item.adds {
            return self.contents.add_to(name, pairs);
        } else if let Some(first) = self.assigned.get(name) {
            refuse!(
                "{} is assigned twice, on line {first} and on line {line}. Keep only one.",
                quoted(name)
            );
        } else if !pairs.is_empty() {
            self.assigned.insert(name, line);
        }
        self.contents.keep(List::new(name, naming, line), pairs)
    }

    /// `goal = 100`. No other number may stand alone.
    fn setting(&mut self, item: &Item, value: &str) -> Result<()> {
        let is_another_start = !self.has_settings && matches!(Role::of(&item.name), Role::From(_));
        if is_another_start || !self.contents.settings.take(&stated(item, value))? {
            return left_over(item);
        }
        Ok(())
    }

    /// `chains = "follow"`, or a title such as `name = "Board 2"`.
    fn words(&mut self, item: &Item, words: &str) -> Result<()> {
        let line = stated(item, words);
        if words.starts_with(char::is_numeric) || seems_to_list_jumps(&line.text) {
            return left_over(item);
        }
        if !item.name.is_empty() {
            self.contents.settings.take_title(&line)?;
        }
        Ok(())
    }

    /// Among pairs, `(a, b)` is a jump that would be lost. `["from", "to"]` is their header.
    fn check_none_is_in_words(&self, items: &[Item]) -> Result<()> {
        for item in items.iter().filter(|item| item.name.is_empty() && !self.pairs.is_empty()) {
            if let Value::List(bracket @ Bracket { call: "", items }) = &item.value
                && items.len() >= 2
                && items.iter().all(|item| matches!(item.value, Value::Words(_)))
                && is_from_first(bracket, self.kind).is_none()
            {
                refuse!(
                    "{} should be two numbers, or the header [\"from\", \"to\"].",
                    line_of(item)
                );
            }
        }
        Ok(())
    }
}

fn is_a_named_list(item: &Item) -> bool {
    !item.name.is_empty() && matches!(item.value, Value::List(_))
}

fn is_part_of_a_board(item: &Item) -> bool {
    Role::of(&item.name) == Role::Goal || speaks_of_jumps(&item.name)
}

fn line_of(item: &Item) -> Line {
    Line { number: item.line, text: item.text.into() }
}

/// An item without its type and its quotes: `const int GOAL = 100` is "GOAL = 100".
fn stated(item: &Item, value: &str) -> Line {
    let text = if item.name.is_empty() { value.into() } else { format!("{} = {value}", item.name) };
    Line { number: item.line, text }
}

fn left_over(item: &Item) -> Result<()> {
    refuse!(
        "{} has a number that is neither in a jump nor the goal or the start. {WHOLE_PROGRAM}",
        line_of(item)
    )
}
