//! Reads a board file that is JSON, or source code in a language such as Python or Kotlin, as in
//! `snakes = {30: 8}`. The code is only parsed, never run.

use regex::{Captures, Regex};

use super::columns::{end_named, find_ends};
use super::words::{
    self, Kind, cite, has_number, is_in, is_prose, mentions_jumps, number, regex, words,
};
use super::{lists::Lists, settings::Settings};
use crate::error::{Result, refuse};

const FORM: &str = "Keep only the board's part, as in `snakes = {30: 8, 52: 11}` and `goal = 100`.";
/// A board file may be source code, such as Kotlin's `mapOf(30 to 8)`. A call whose name ends in
/// one of these words is read as a plain list. Other calls, such as `zip` and `randint`, compute
/// something, and are refused.
const CONTAINERS: &str = "c list dict map array vec frame pair tuple entry of from";
const MAX_DEPTH: usize = 50;

/// Regexes and their replacements, which rewrite a board written in any of many programming
/// languages into one syntax: `name = {30 = 8}`.
const REWRITES: [(&str, &str); 7] = [
    (r"(#|//|-- |% ).*", ""), // a comment with no space before it
    (r"<([A-Za-z][A-Za-z0-9_:, <>]*)?>|\b(\[\])+|::", " "), // Map<K, V>, int[], HashMap::from
    (r"(?m)^([A-Za-z_ .]+):([^=\n{}]|\{[^=\n0-9]*\})+= ", "$1 = "), // GOAL: int = 100
    (r"(\[[0-9]*\])+ *=(\s*\{)", "=$2"), // snakes[2][2] = {
    (r"=>|->|<-|:=|:", "="),  // 30 => 8
    (r"([0-9]) to ([0-9])", "$1=$2"), // 30 to 8
    (r"=(\s+)([\[{])", "=$2$1"), // a bracket on the next line
];
/// Matches a statement that adds one jump, in a board file that is source code: `snakes[30] = 8`,
/// `snakes.put(30, 8)` or `snakes.append((30, 8))`.
const ADDITION: &str = r"(?x) ^([A-Za-z_.]+) (?: \[([0-9]+)\] \ *=\ * ([^,;\n}]+)
    | \.(?:put|add|append|push|insert) \(\(? ([0-9]+) ,\ * ([0-9]+) \)?\) )";

/// Whether a board file is source code or JSON rather than a table: it has numbers inside brackets,
/// and no two numbers side by side outside them.
pub fn is_code(text: &str) -> bool {
    let (mut depth, mut outside, mut has_digit_inside) = (0usize, String::new(), false);
    for c in text.chars() {
        match c {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ if depth == 0 => outside.push(c),
            _ => has_digit_inside |= c.is_ascii_digit(),
        }
    }
    has_digit_inside && !words::TWO_NUMBERS.is_match(&outside)
}

/// Unquotes a string in a board file that is source code, and replaces its punctuation so that it
/// is not parsed as code. Prose becomes one identifier, so that a number in it is not taken for a
/// space on the board: "Board #2" becomes `Board__2`.
fn unquote(string: &Captures) -> String {
    let text = string[0].trim_matches(['"', '\'']);
    if is_prose(text) {
        return text.replace(|c: char| !c.is_alphanumeric(), "_");
    }
    text.replace(|c: char| !c.is_alphanumeric() && !"+-.".contains(c), "?")
}

pub fn read(text: &str, lists: &mut Lists, settings: &mut Settings) -> Result<()> {
    let mut text = regex(r#""[^"\n]*"|'[^'\n]*'"#).replace_all(text, unquote).into_owned();
    for (pattern, replacement) in REWRITES {
        text = regex(pattern).replace_all(&text, replacement).into_owned();
    }
    let mut reader = Reader { rest: &text, line: 1, addition: regex(ADDITION), lists, settings };
    reader.read_list(List::default())
}

/// The bracketed list that the parser is inside, in a board file that is JSON or source code.
#[derive(Default)]
struct List<'a> {
    name: &'a str,
    /// Whether the list holds trapdoors or catapults, going by its name or an enclosing list's
    /// name.
    kind: Option<Kind>,
    depth: usize,
    has_pairs: bool,
    /// The lists of jump starts or jump ends found so far, such as `starts = [4, 9]`. Each has its
    /// name, its line in the file, and its numbers.
    columns: Vec<(&'a str, usize, Vec<&'a str>)>,
}

struct Reader<'a> {
    rest: &'a str,
    line: usize,
    addition: Regex,
    lists: &'a mut Lists,
    settings: &'a mut Settings,
}

impl<'a> Reader<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length.min(self.rest.len()));
        self.line += taken.matches('\n').count();
        self.rest = rest;
        taken
    }

    fn take_until(&mut self, is_end: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(is_end).unwrap_or(self.rest.len()))
    }

    /// Parses a list's items and its closing bracket. The top level of the board file counts as a
    /// list too, which ends with the file.
    fn read_list(&mut self, mut list: List<'a>) -> Result<()> {
        let (first_line, mut line_without_pairs) = (self.line, None);
        loop {
            self.take_until(|c| !c.is_whitespace() && c != ',' && c != ';');
            if self.rest.is_empty() || self.rest.starts_with([')', ']', '}']) {
                break;
            }
            let line = self.line;
            if !self.read_item(&mut list)? {
                line_without_pairs = Some(line);
            }
        }
        if self.take(1).is_empty() != (list.depth == 0) {
            let line = if list.depth == 0 { self.line } else { first_line };
            refuse!("A bracket on line {line} has no partner.");
        } else if let Some(line) = line_without_pairs.filter(|_| list.has_pairs) {
            refuse!("Line {line} has something other than two numbers among the pairs. {FORM}");
        }
        self.add_columns(&list)
    }

    /// Parses a list's next item, and returns whether it held jumps or a setting such as the goal.
    fn read_item(&mut self, list: &mut List<'a>) -> Result<bool> {
        let (line, kind, pairs_before) = (self.line, list.kind, self.lists.pair_count);
        if let Some(found) = self.addition.captures(self.rest) {
            let (whole, [name, from, to]) = found.extract();
            self.lists.add(name, kind, (&["from", "to"], &[from, to.trim()]), line)?;
            self.take(whole.len());
            return Ok(true);
        }
        let item = self.take_until(|c| ",;\n()[]{}".contains(c)).trim();
        let (key, value) = split_at_sign(item);
        let last_word = key.rsplit(' ').next().unwrap_or(key);
        let has_brackets = self.rest.starts_with(['(', '[', '{']);
        // A board file may be a whole program, so a setting such as `start` counts only at the top
        // level, or in a list with a name like `board`. In `player = {start: 5}`, it does not.
        let is_board = words(list.name).last().is_none_or(|word| is_in(word, "board game config"));
        if let Some([names, cells]) = self.take_pair(item, kind) {
            let kind = Kind::named_in(value).or(kind);
            self.lists.add(list.name, kind, (&names, &cells), line)?;
            list.has_pairs = true;
            return Ok(true);
        } else if is_board && !has_brackets && self.settings.set(last_word, value, line, item)? {
            return Ok(true);
        } else if has_number(item) {
            let place =
                cite(line, if item == value && !list.name.is_empty() { list.name } else { item });
            refuse!("{place} has a number that is neither in a pair nor a setting. {FORM}");
        }
        // The board file is source code, and this statement, such as `else` or `def`, is not about
        // the board. End the lists so far, as a later `snakes[30] = 8` may be for another board.
        self.lists.close();
        if self.flat_items(value).is_some_and(|(items, _)| is_another_header(key, &items)) {
            refuse!("Line {line} names the columns, but pairs are read as from and to. {FORM}");
        }
        if let Some((numbers, length)) = self.flat_items(value)
            && end_named(key, kind).is_some()
            && !numbers.concat().contains('=')
        {
            list.columns.push((key, line, numbers));
            self.take(length);
        } else if has_brackets {
            self.read_inner_list(key, value, list)?;
            self.lists.has_empty_list |=
                self.lists.pair_count == pairs_before && mentions_jumps(key);
        }
        Ok(self.lists.pair_count > pairs_before)
    }

    /// Parses a bracketed list of jumps, in a board file that is source code in another language.
    /// In Kotlin's `snakes = mapOf(30 to 8)`, `key` is "snakes" and `call` is "mapOf".
    fn read_inner_list(&mut self, key: &'a str, call: &str, outer: &List<'a>) -> Result<()> {
        let (line, start) = (self.line, self.rest);
        if outer.depth == MAX_DEPTH {
            refuse!("On line {line}, more than {MAX_DEPTH} brackets are open.");
        }
        let name =
            if key.is_empty() || words::names_offsets(outer.name) { outer.name } else { key };
        let kind = Kind::named_in(key).or(outer.kind);
        self.take(1);
        self.read_list(List { name, kind, depth: outer.depth + 1, ..List::default() })?;
        self.lists.close();
        let arguments = &start[..start.len() - self.rest.len()];
        if start.starts_with('(') && !is_container(call) && has_number(arguments) {
            refuse!("{} is a call, and nothing is run. {FORM}", cite(line, call));
        }
        Ok(())
    }

    /// Returns the items of the bracketed list that comes next, and the length of its text in
    /// bytes. Returns `None` if the list has nested brackets.
    fn flat_items(&self, call: &str) -> Option<(Vec<&'a str>, usize)> {
        let inside = self.rest.strip_prefix(['(', '[', '{']).filter(|_| is_container(call))?;
        let end = inside.find(['(', '[', '{', ')', ']', '}'])?;
        let items = inside[..end].split(',').map(str::trim).filter(|item| !item.is_empty());
        inside[end..].starts_with([')', ']', '}']).then(|| (items.collect(), end + 2))
    }

    /// Parses one jump, written as `30 = 8`, `(30, 8)` or `{from = 30, to = 8}`, and returns it as
    /// a table row: column names and cells.
    fn take_pair(&mut self, item: &'a str, kind: Option<Kind>) -> Option<[Vec<&'a str>; 2]> {
        let (key, value) = split_at_sign(item);
        if number(key).is_some() {
            return Some([vec!["from", "to"], vec![key, value]]);
        }
        let (items, length) = self.flat_items(value).filter(|_| key.is_empty())?;
        let (mut names, cells): (Vec<_>, Vec<_>) = items.into_iter().map(split_at_sign).unzip();
        if names == ["", ""] && number(cells[0]).is_some() {
            names = vec!["from", "to"];
        } else if find_ends(&names, Kind::named_in(value).or(kind)).is_empty() {
            return None;
        }
        self.take(length);
        Some([names, cells])
    }

    /// Reads lists such as `starts = [4, 9]` and `ends = [14, 31]` as the columns of a table.
    fn add_columns(&mut self, list: &List) -> Result<()> {
        let Some(&(first, line, _)) = list.columns.first() else { return Ok(()) };
        let names: Vec<&str> = list.columns.iter().map(|(name, ..)| *name).collect();
        let numbers = |at: usize| &list.columns[at].2;
        let mut ends = find_ends(&names, list.kind);
        ends.retain(|&(from, to)| numbers(from).len() == numbers(to).len());
        if 2 * ends.len() != names.len() {
            refuse!("{} needs one list of starts and one of as many ends.", cite(line, first));
        }
        for (from, to) in ends {
            let (names, line) = ([names[from], names[to]], list.columns[from].1);
            let name = if mentions_jumps(names[0]) { names[0] } else { list.name };
            for (start, end) in numbers(from).iter().zip(numbers(to)) {
                self.lists.add(name, list.kind, (&names, &[start, end]), line)?;
            }
        }
        Ok(())
    }
}

/// Splits `key = value`. If there is no `=`, the key is "".
fn split_at_sign(item: &str) -> (&str, &str) {
    item.split_once('=').map_or(("", item), |(key, value)| (key.trim(), value.trim()))
}

/// Whether a list in a board file names two columns other than "from" then "to", as in `columns =
/// ["to", "from"]`. The jumps under such a header could be read backwards.
fn is_another_header(key: &str, items: &[&str]) -> bool {
    let names_an_end = |item: &&str| end_named(item, None).is_some();
    let is_header = words(key).iter().any(|word| is_in(word, "column header field"))
        || (items.iter().any(names_an_end) && !items.concat().contains('='));
    items.len() == 2 && is_header && find_ends(items, None) != [(0, 1)]
}

fn is_container(call: &str) -> bool {
    words(call).last().is_none_or(|word| is_in(word, CONTAINERS) || mentions_jumps(word))
}
