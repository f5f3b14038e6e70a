//! Boards as JSON, or as a program's dicts and lists. Nothing is run: the text becomes `tokens`,
//! `brackets` makes a tree of them, `grammar` finds its items, and `gather` makes lists of those.

mod brackets;
mod calls;
mod gather;
mod grammar;
mod item;
mod names;
mod records;
mod tokens;

use super::contents::Contents;
use super::words::Kind;
use crate::error::Result;
use tokens::{Sort, Token};

/// Whether the text is to be read here, and not as a table. A table's titles and notes may have
/// brackets too, but its rows stand outside them.
pub fn is_code(text: &str) -> bool {
    if !text.contains(['(', '[', '{']) {
        return false;
    }
    let tokens = tokens::tokens(text);
    (0..tokens.len()).any(|at| opens_data(&tokens[at..])) && !has_a_row(&tokens)
}

/// `kind` is what the file's name says of its jumps.
pub fn read(text: &str, kind: Option<Kind>, contents: &mut Contents) -> Result<()> {
    let tree = brackets::tree(text, &tokens::tokens(text))?;
    contents.is_by_kind = true;
    gather::gather(&grammar::file(text, &tree), kind, contents)
}

/// `{`, `= (`, `[30`, `(30,`, `("3" =` and `(start =` do, while "Mine (draft 2)" and ":(" do not.
fn opens_data(tokens: &[Token]) -> bool {
    let sort = |at: usize| tokens.get(at).map_or(Sort::LineEnd, |token| token.sort);
    matches!(
        [sort(0), sort(1), sort(2)],
        [Sort::Open('{'), ..]
            | [Sort::Equals, Sort::Open(_), _]
            | [Sort::Open('['), Sort::Open(_) | Sort::Number, _]
            | [Sort::Open(_) | Sort::LineEnd, Sort::Open(_), Sort::Number]
            | [Sort::Open(_), Sort::Number | Sort::Text, Sort::Comma | Sort::Colon | Sort::Equals]
            | [Sort::Open(_), Sort::Word, Sort::Equals | Sort::Colon]
    )
}

/// Whether some line has two numbers that are outside all brackets and follow no `name =`.
fn has_a_row(tokens: &[Token]) -> bool {
    let (mut depth, mut numbers, mut before) = (0_usize, 0, Sort::LineEnd);
    for token in tokens {
        match token.sort {
            Sort::Open(_) => depth += 1,
            Sort::Close(_) => depth = depth.saturating_sub(1),
            Sort::LineEnd => numbers = 0,
            Sort::Number
                if depth == 0 && (numbers > 0 || !matches!(before, Sort::Equals | Sort::Colon)) =>
            {
                numbers += 1
            }
            _ => {}
        }
        if numbers == 2 {
            return true;
        }
        before = token.sort;
    }
    false
}
