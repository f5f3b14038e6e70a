//! What one text holds, as the readers of tables and of programs collect it.

use std::{collections::HashMap, mem};

use super::lists::{List, Naming, Pair};
use super::settings::Settings;
use crate::error::{Result, refuse};
use crate::text::commas;
use crate::trapdoors::game::setup::{board::MAX_GOAL, board_options::BoardOptions};

pub struct Contents {
    pub lists: Vec<List>,
    pub settings: Settings,
    /// Whether the jumps are listed kind by kind. Then one that goes the wrong way is an error,
    /// while in one plain list it only has a wrong label.
    pub is_by_kind: bool,
    /// The place in `lists` of the latest list of each name, in the block that is being read.
    latest: HashMap<String, usize>,
    pair_count: usize,
}

impl Contents {
    pub fn new(options: BoardOptions) -> Self {
        let (lists, settings, latest) = (Vec::new(), Settings::new(options), HashMap::new());
        Self { lists, settings, is_by_kind: false, latest, pair_count: 0 }
    }

    /// Keeps a new list of these pairs.
    pub fn keep(&mut self, list: List, pairs: Vec<Pair>) -> Result<()> {
        self.latest.insert(list.name.clone(), self.lists.len());
        self.lists.push(list);
        self.extend(self.lists.len() - 1, pairs)
    }

    /// Keeps them as a new list of this name, if there are any.
    pub fn keep_pairs(&mut self, name: &str, pairs: Vec<Pair>) -> Result<()> {
        let Some(first) = pairs.first() else { return Ok(()) };
        self.keep(List::new(name, Naming::of(name), first.line), pairs)
    }

    /// Adds them to the latest list of this name, or starts one.
    pub fn add_to(&mut self, name: &str, pairs: Vec<Pair>) -> Result<()> {
        match self.latest.get(name) {
            Some(&list) => self.extend(list, pairs),
            None => self.keep_pairs(name, pairs),
        }
    }

    /// From here on, no earlier list is added to: a branch or a function may build another board.
    pub fn start_block(&mut self) {
        self.latest = HashMap::new();
    }

    /// Reads a block that has an end, after which the earlier lists are added to again.
    pub fn in_block<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = mem::take(&mut self.latest);
        let found = read(self);
        self.latest = outer;
        found
    }

    fn extend(&mut self, list: usize, pairs: Vec<Pair>) -> Result<()> {
        self.pair_count += pairs.len();
        if self.pair_count > MAX_GOAL as usize {
            refuse!(
                "It has over {} pairs of numbers, and no board has so many jumps.",
                commas(MAX_GOAL)
            );
        }
        self.lists[list].pairs.extend(pairs);
        Ok(())
    }
}
