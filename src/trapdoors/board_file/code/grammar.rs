//! From a tree of tokens to items, by this grammar:
//!
//! ```text
//! items = item, item, …                 between commas, semicolons or line ends
//! item  = number ":" number             a pair; also with =, =>, -> or to
//!       | name "[" number "]" = number  a pair that is added to a list
//!       | name "=" value                also with :, <-, := or +=
//!       | value
//! value = number | words | list
//! list  = [call] "(" items ")"          also in [ ] or { }
//! ```
//!
//! Types and words such as `const` and `new` are passed over. A number that fits nowhere is kept
//! as [`Value::Stray`], so that it can be refused.

use super::brackets::Node;
use super::item::{Bracket, Item, Value};
use super::names::name_in;
use super::tokens::Sort;
use crate::trapdoors::board_file::prose::seems_to_list_jumps;
use crate::trapdoors::board_file::words::{names_jumps_only, names_one_jump};

/// The items of a whole text, from the nodes that were made of it.
pub fn file<'a>(text: &'a str, nodes: &[Node<'a>]) -> Vec<Item<'a>> {
    let mut nodes = nodes;
    // The braces around a JSON object say nothing.
    let mut filled = nodes.iter().filter(|node| node.sort() != Sort::LineEnd);
    if let (Some(only), None) = (filled.next(), filled.next())
        && only.sort() == Sort::Open('{')
    {
        nodes = &only.inside;
    }

    // `snakes = (30, 8), (52, 11)` is one list, though no bracket holds it.
    let mut whole = Vec::new();
    let mut items = items(text, nodes).into_iter().peekable();
    while let Some(mut item) = items.next() {
        if names_jumps_only(&item.name) && item.is_two_numbers() {
            let mut members = vec![Item::unnamed(item.value, item.text, item.line)];
            while let Some(next) =
                items.next_if(|next| next.name.is_empty() && next.is_two_numbers())
            {
                members.push(next);
            }
            item.value = Value::List(Bracket { call: "", items: members });
        }
        whole.push(item);
    }
    whole
}

fn items<'a>(text: &'a str, nodes: &[Node<'a>]) -> Vec<Item<'a>> {
    let mut items = Vec::new();
    let (mut parts, mut is_assigned) = (Vec::new(), false);
    for (at, node) in nodes.iter().enumerate() {
        let ends_item = match node.sort() {
            Sort::Comma => true,
            Sort::LineEnd => !goes_on(parts.last().copied(), nodes.get(at + 1), is_assigned),
            sort => {
                is_assigned |= sort == Sort::Equals;
                parts.push(node);
                false
            }
        };
        if (ends_item || at + 1 == nodes.len()) && !parts.is_empty() {
            items.push(item(text, &parts));
            (parts, is_assigned) = (Vec::new(), false);
        }
    }
    items
}

/// Whether an item goes on in the next line.
fn goes_on(last: Option<&Node>, next: Option<&Node>, is_assigned: bool) -> bool {
    let (Some(last), Some(next)) = (last, next) else { return false };
    match (last.sort(), next.sort()) {
        (Sort::Equals | Sort::PlusEquals, _) => true,
        // In Python a colon also ends a line such as `def main():`.
        (Sort::Colon, next) => next != Sort::Word,
        (Sort::Text | Sort::Number, Sort::Colon) => true,
        // `snakes = new Dictionary<int, int>()`, with its braces below.
        (Sort::Word | Sort::Type | Sort::Open(_), Sort::Open('{')) => {
            is_assigned && last.inside.is_empty()
        }
        _ => false,
    }
}

fn item<'a>(text: &'a str, parts: &[&Node<'a>]) -> Item<'a> {
    let (left, right) = sides(parts);
    // Only in a declaration is the 2 of `snakes[2]` a size.
    let is_declaration =
        right.first().is_some_and(|node| node.sort() == Sort::Open('{')) || has(left, Sort::Colon);
    let is_a_size = |node| is_declaration && is_size(node);
    let mut numbers = left.iter().filter(|node| has_a_number(node) && !is_a_size(node));
    // In `a = b % snakes = {…}` the sign may be a sum's or a comment's.
    let may_be_commented = has(left, Sort::Equals) && has(left, Sort::Sign);

    let pair = |from: &Node<'a>| Value::Pair(from.token.unquoted(), written(text, right));
    let value = match (numbers.next(), left) {
        _ if may_be_commented && right.iter().any(|node| has_a_number(node)) => {
            Value::Stray(written(text, parts))
        }
        (None, _) => value(text, right),
        (_, [from]) if from.sort() == Sort::Number => pair(from),
        (Some(first), [.., last]) if first.token.at == last.token.at && is_index(last) => {
            pair(&last.inside[0])
        }
        _ => Value::Stray(written(text, parts)),
    };
    let (name, adds) = (name_in(left), has(parts, Sort::PlusEquals));
    Item { name, adds, value, text: written(text, parts), line: parts[0].token.line }
}

/// What stands before an item's `=` or `:`, and what after it. Without one, all is after.
fn sides<'p, 'a>(parts: &'p [&'p Node<'a>]) -> (&'p [&'p Node<'a>], &'p [&'p Node<'a>]) {
    let last = |sorts: &[Sort]| parts.iter().rposition(|node| sorts.contains(&node.sort()));
    if let Some(sign) = last(&[Sort::Equals, Sort::PlusEquals]).or_else(|| last(&[Sort::Colon])) {
        return (&parts[..sign], &parts[sign + 1..]);
    }
    // C++ needs no sign in `map<int, int> snakes{…}`.
    let is_declared =
        parts.len() == 3 && parts[0].sort() == Sort::Type && parts[2].sort() == Sort::Open('{');
    parts.split_at(if is_declared { 2 } else { 0 })
}

fn value<'a>(text: &'a str, parts: &[&Node<'a>]) -> Value<'a> {
    if has(parts, Sort::Number) {
        let text = written(text, parts);
        return if parts.len() == 1 { Value::Number(text) } else { Value::Stray(text) };
    } else if !parts.iter().any(|node| matches!(node.sort(), Sort::Open(_))) {
        return Value::Words(written(text, parts));
    }
    // `new int[][] {…}` and `[…].iter().collect()` have one bracket that matters. If there are
    // more, or strings beside them, they make a list together.
    let mut members = Vec::new();
    for (at, node) in parts.iter().enumerate() {
        let value = match node.sort() {
            Sort::Text => Value::Words(node.token.unquoted()),
            Sort::Open(shape) if !node.inside.is_empty() => {
                let call = at.checked_sub(1).map_or("", |before| call(parts[before], shape));
                Value::List(Bracket { call, items: items(text, &node.inside) })
            }
            _ => continue,
        };
        members.push(Item::unnamed(value, node.token.text, node.token.line));
    }
    match members.len() {
        1 => members.remove(0).value,
        // A bare `[]` is an empty list, but `shuffle()` may be anything.
        0 if parts.len() > 1 => Value::Words(written(text, parts)),
        _ => Value::List(Bracket { call: "", items: members }),
    }
}

/// Before braces only `Snake { … }` is a call: `class SnakeGame { … }` is not.
fn call<'a>(before: &Node<'a>, shape: char) -> &'a str {
    let word = before.token.text;
    let is_call =
        before.sort() == Sort::Word && (shape == '(' || (shape == '{' && names_one_jump(word)));
    if is_call { word } else { "" }
}

/// The nodes as they are written, but a lone string without its quotes.
fn written<'a>(text: &'a str, nodes: &[&Node<'a>]) -> &'a str {
    match nodes {
        [] => "",
        [only] => only.token.unquoted(),
        [first, .., last] => &text[first.token.at..last.token.at + last.token.text.len()],
    }
}

fn has(nodes: &[&Node], sort: Sort) -> bool {
    nodes.iter().any(|node| node.sort() == sort)
}

/// A missing quotation mark can put a whole list into a string.
fn has_a_number(node: &Node) -> bool {
    match node.sort() {
        Sort::Number => true,
        Sort::Text => seems_to_list_jumps(node.token.text),
        _ => node.inside.iter().any(has_a_number),
    }
}

/// `[30]`.
fn is_index(node: &Node) -> bool {
    node.sort() == Sort::Open('[')
        && matches!(&node.inside[..], [only] if only.sort() == Sort::Number)
}

/// `[2]` or `[(u32, u32); 2]`: square brackets whose one number comes last.
fn is_size(node: &Node) -> bool {
    let Some((last, before)) = node.inside.split_last() else { return false };
    let is_a_type = |node: &Node| !has_a_number(node) || is_size(node);
    node.sort() == Sort::Open('[') && last.sort() == Sort::Number && before.iter().all(is_a_type)
}
