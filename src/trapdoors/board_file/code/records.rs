//! The ways in which one bracket, or two side by side, make pairs.

use super::calls::Call;
use super::item::{Bracket, Item, Value};
use crate::error::{Result, refuse};
use crate::text::{count, quoted};
use crate::trapdoors::board_file::columns::pair_up;
use crate::trapdoors::board_file::labels::{Labels, Topic};
use crate::trapdoors::board_file::lists::Pair;
use crate::trapdoors::board_file::prose::has_digits;
use crate::trapdoors::board_file::words::{Kind, Role};

/// The jump that a bracket is: `(30, 8)`, `("snake", 30, 8)` or `{from: 30, to: 8, color: "red"}`.
/// A record with a snake's ends and a ladder's is two. Empty if the bracket is anything else.
pub fn as_jumps(bracket: &Bracket, around: Option<Kind>) -> Result<Vec<Pair>> {
    let items = &bracket.items;
    let label = items.iter().find_map(|item| match item.value {
        Value::Words(words) => Role::of(words).as_kind(),
        _ => None,
    });
    let kind = label.or(Kind::named_in(bracket.call)).or(around);

    let names: Vec<_> = items.iter().map(|item| item.name.as_str()).collect();
    let mut ends: Vec<_> =
        pair_up(&names, kind).iter().map(|it| (it.from, it.to, it.kind)).collect();
    if ends.is_empty() {
        let first = (1..items.len())
            .find(|&at| items[at - 1].is_bare_number() && items[at].is_bare_number());
        ends.extend(first.map(|to| (to - 1, to, None)));
    }

    let mut unused: Vec<_> = items.iter().map(Some).collect();
    let mut found = Vec::new();
    for (from, to, own) in ends {
        let (Some(from_text), Some(to_text)) = (items[from].scalar(), items[to].scalar()) else {
            continue;
        };
        if has_digits(from_text) || has_digits(to_text) {
            found.push((from_text, to_text, items[from].line, own.or(kind)));
            (unused[from], unused[to]) = (None, None);
        }
    }
    if found.is_empty() || unused.into_iter().flatten().any(holds_numbers) {
        return Ok(Vec::new());
    }
    let labels =
        Labels::of(items.iter().filter_map(|item| Some((Topic::of(&item.name), item.scalar()?))));
    let pair = |(from, to, line, kind)| {
        Ok(Pair { labels: labels.clone(), ..Pair::new(from, to, line, kind)? })
    };
    found.into_iter().map(pair).collect()
}

/// A list of starts with its list of ends.
pub struct Zipped {
    /// The places of the two among the items.
    pub starts: usize,
    pub ends: usize,
    pub pairs: Vec<Pair>,
}

/// The lists such as `starts = [4, 9]` and `ends = [14, 31]` among these items.
pub fn starts_with_ends(items: &[Item], around: Option<Kind>) -> Result<Vec<Zipped>> {
    let named = items.iter().enumerate().filter(|(_, item)| !item.name.is_empty() && !item.adds);
    let lists: Vec<_> = named.filter_map(|(at, item)| Some((at, numbers(item)?))).collect();
    let names: Vec<_> = lists.iter().map(|&(at, _)| items[at].name.as_str()).collect();

    let mut found = Vec::new();
    for columns in pair_up(&names, around) {
        let ((starts, froms), (ends, tos)) = (lists[columns.from], lists[columns.to]);
        if froms.len() != tos.len() {
            let (starts, ends) = (describe(&items[starts], froms), describe(&items[ends], tos));
            refuse!("Each start needs an end, but {starts} and {ends}.");
        }
        let mut pairs = Vec::new();
        for (from, to) in froms.iter().zip(tos) {
            pairs.push(Pair::new(from.text, to.text, from.line, columns.kind.or(around))?);
        }
        found.push(Zipped { starts, ends, pairs });
    }
    Ok(found)
}

fn describe(list: &Item, numbers: &[Item]) -> String {
    format!(
        "{} on line {} has {}",
        quoted(&list.name),
        list.line,
        count(numbers.len() as u64, "number")
    )
}

/// The members of a list of nothing but numbers, also inside a call such as `np.array([4, 9])`.
fn numbers<'a>(item: &'a Item<'a>) -> Option<&'a [Item<'a>]> {
    let Value::List(bracket) = &item.value else { return None };
    match &bracket.items[..] {
        _ if Call::of(bracket.call) != Call::Holds => None,
        items if items.iter().all(Item::is_bare_number) => Some(items),
        [only] if only.name.is_empty() && !bracket.call.is_empty() => numbers(only),
        _ => None,
    }
}

/// Whether a list of words such as `["from", "to"]` names two columns, and if so whether the from
/// comes first.
pub fn is_from_first(bracket: &Bracket, around: Option<Kind>) -> Option<bool> {
    let mut names = Vec::new();
    for item in &bracket.items {
        match item.value {
            Value::Words(words) if item.name.is_empty() => names.push(words),
            _ => return None,
        }
    }
    pair_up(&names, around).first().map(|columns| columns.from < columns.to)
}

/// Digits in a string that has a name, as in `name: "Snake 2"`, are only text.
fn holds_numbers(item: &Item) -> bool {
    match &item.value {
        Value::Words(words) => item.name.is_empty() && has_digits(words),
        Value::List(bracket) => bracket.items.iter().any(holds_numbers),
        Value::Number(_) | Value::Stray(_) | Value::Pair(..) => true,
    }
}
