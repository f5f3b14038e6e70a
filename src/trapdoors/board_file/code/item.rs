//! The items that code is made of: names with their values.

use crate::trapdoors::board_file::words::is_in;

const BLOCK_KEYWORDS: &str = "if elif elsif elseif else case when default def function";

pub struct Item<'a> {
    /// Empty if it has none.
    pub name: String,
    /// Whether the value joins what the name holds already, as after `+=`.
    pub adds: bool,
    pub value: Value<'a>,
    /// As it is written.
    pub text: &'a str,
    pub line: usize,
}

pub enum Value<'a> {
    Number(&'a str),
    /// A string, or code without numbers.
    Words(&'a str),
    /// Numbers in a sum or a sentence.
    Stray(&'a str),
    Pair(&'a str, &'a str),
    List(Bracket<'a>),
}

pub struct Bracket<'a> {
    /// The word before it, such as `snakes.put` or `c`. Empty if there is none.
    pub call: &'a str,
    pub items: Vec<Item<'a>>,
}

impl<'a> Item<'a> {
    pub fn unnamed(value: Value<'a>, text: &'a str, line: usize) -> Self {
        Self { name: String::new(), adds: false, value, text, line }
    }

    pub fn is_bare_number(&self) -> bool {
        self.name.is_empty() && matches!(self.value, Value::Number(_))
    }

    pub fn is_two_numbers(&self) -> bool {
        let Value::List(Bracket { call: "", items }) = &self.value else { return false };
        items.len() == 2 && items.iter().all(Item::is_bare_number)
    }

    /// Whether it starts a branch or a function, which in some languages has no brackets.
    pub fn starts_a_block(&self) -> bool {
        self.text.split([' ', '(', ':']).next().is_some_and(|word| is_in(BLOCK_KEYWORDS, word))
    }

    /// The value as it is written, unless it is a pair or a list.
    pub fn scalar(&self) -> Option<&'a str> {
        match self.value {
            Value::Number(text) | Value::Words(text) | Value::Stray(text) => Some(text),
            Value::Pair(..) | Value::List(_) => None,
        }
    }
}
