//! Collects the lists of number pairs in a board file, and decides whether they are the board's
//! jumps.

use super::columns::{find_ends, is_label, is_unrelated};
use super::words::{Kind, cite, has_number, is_a_kind, mentions_jumps, names_offsets, space};
use crate::error::{Result, refuse};
use crate::text::{one_line, quoted};
use crate::trapdoors::game::setup::board::{Jump, MAX_GOAL};

/// The names of a row's columns, and its cells.
type Fields<'a> = (&'a [&'a str], &'a [&'a str]);

struct List {
    name: String,
    /// Each (from, to) pair in the list, with its line number in the board file.
    pairs: Vec<(Jump, usize)>,
}

impl List {
    fn describe(&self) -> String {
        let name = if self.name.is_empty() { "without a name".into() } else { quoted(&self.name) };
        format!("the list {name} on line {}", self.pairs[0].1)
    }
}

pub struct Lists {
    lists: Vec<List>,
    /// How many of `lists`, from the first, are complete, so that no more jumps are added to them.
    closed: usize,
    pub pair_count: usize,
    /// Whether the file has an empty list of jumps, such as `snakes = {}`. If so, another list,
    /// such as `players`, is not assumed to hold the jumps just because it is the only one with
    /// pairs.
    pub has_empty_list: bool,
    /// Trapdoor or catapult, if the file's name says which, as "snakes.txt" does. It applies where
    /// the file's contents do not say.
    pub file_kind: Option<Kind>,
}

impl Lists {
    pub fn new(file_kind: Option<Kind>) -> Self {
        Self { lists: Vec::new(), closed: 0, pair_count: 0, has_empty_list: false, file_kind }
    }

    /// Marks all the lists of jumps read so far as complete. A later jump under the same name, such
    /// as "snakes", starts a new list.
    pub fn close(&mut self) {
        self.closed = self.lists.len();
    }

    /// Adds a row's (from, to) pairs to the list named `list`. If the row has a label column, such
    /// as "level", that column's value names the list instead.
    pub fn add(&mut self, list: &str, kind: Option<Kind>, row: Fields, line: usize) -> Result<()> {
        let (names, cells) = row;
        let cell = |at| cells.get(at).copied().unwrap_or_default();
        let mut ends = find_ends(names, kind.or(self.file_kind));
        ends.retain(|&(from, to)| !cell(from).is_empty() || !cell(to).is_empty());
        let is_an_end = |at| ends.iter().any(|&(from, to)| at == from || at == to);
        let (mut kinds, mut labels) = (vec![kind, Kind::named_in(list)], Vec::new());
        for at in (0..cells.len()).filter(|&at| !is_an_end(at)) {
            let name = names.get(at).copied().unwrap_or_default();
            // A stray number is allowed in the first column, where pandas writes row numbers.
            if ends.is_empty() || (at > 0 && has_number(cell(at)) && !is_unrelated(name)) {
                let place = cite(line, &cells.join(", "));
                refuse!("{place} has a number outside the columns from and to. Remove it.");
            } else if is_label(name) && !cell(at).is_empty() && !is_a_kind(cell(at)) {
                labels.push(cell(at));
            }
            // Not every cell says whether the row is a trapdoor or a catapult: "skips a snake" in a
            // "Notes" column does not.
            if name.is_empty() || is_label(name) || is_a_kind(cell(at)) {
                kinds.push(Kind::named_in(cell(at)));
            }
        }
        let name = if labels.is_empty() { list } else { &labels.join(" ") };
        for (from, to) in ends {
            let jump = Jump { from: space(cell(from), line)?, to: space(cell(to), line)? };
            let all_kinds = kinds.iter().flatten().copied().chain(Kind::named_in(names[from]));
            self.add_jump(one_line(name, 100), jump, all_kinds.collect(), line)?;
        }
        Ok(())
    }

    fn add_jump(&mut self, name: String, jump: Jump, kinds: Vec<Kind>, line: usize) -> Result<()> {
        let Jump { from, to } = jump;
        let (wrong_kind, fault) = match jump.is_catapult() {
            true => (Kind::Trapdoor, "goes up, but is called a trapdoor"),
            false => (Kind::Catapult, "does not go up, but is called a catapult"),
        };
        let fix = format!("Write it as \"{to},{from}\", or correct the name.");
        if kinds.contains(&wrong_kind) {
            refuse!("On line {line}, {from} to {to} {fault}. {fix}");
        } else if kinds.is_empty() && self.file_kind == Some(wrong_kind) {
            refuse!("On line {line}, {from} to {to} {fault} by the file's name. {fix}");
        } else if self.pair_count == MAX_GOAL as usize {
            refuse!("It has over {MAX_GOAL} pairs, and no board has so many jumps.");
        }
        self.pair_count += 1;
        match self.lists[self.closed..].iter_mut().find(|list| list.name == name) {
            Some(list) => list.pairs.push((jump, line)),
            None => self.lists.push(List { name, pairs: vec![(jump, line)] }),
        }
        Ok(())
    }

    pub fn check_all_are_jumps(&self) -> Result<()> {
        let offsets = self.lists.iter().find(|list| names_offsets(&list.name));
        if let Some(it) = offsets.map(List::describe) {
            refuse!("By its name, {it} holds offsets. Write 3 up by 19 as \"3,22\".");
        }
        let unknown = self.lists.iter().filter(|list| !mentions_jumps(&list.name));
        // The error message cites a named list rather than an unnamed one, as the user can find it
        // more easily.
        if let Some(it) = unknown.min_by_key(|list| list.name.is_empty()).map(List::describe)
            && (self.lists.len() > 1 || self.has_empty_list)
        {
            refuse!("Nothing says that {it} is jumps. Remove it, or name it snakes or ladders.");
        }
        for (is_up, way) in [(false, "down"), (true, "up")] {
            let goes_that_way =
                |list: &&List| list.pairs.iter().any(|(jump, _)| jump.is_catapult() == is_up);
            let mut found = self.lists.iter().filter(goes_that_way).map(List::describe);
            if let (Some(one), Some(other)) = (found.next(), found.next()) {
                refuse!("It could be two boards: {one} and {other} both go {way}. Keep one list.");
            }
        }
        Ok(())
    }

    /// Returns each jump with its place for error messages, such as "line 5". `of_file` is added to
    /// that, and names the file if the board has several.
    pub fn jumps(&self, of_file: &str) -> Vec<(Jump, Option<String>)> {
        let pairs = self.lists.iter().flat_map(|list| &list.pairs);
        pairs.map(|&(jump, line)| (jump, Some(format!("line {line}{of_file}")))).collect()
    }
}
