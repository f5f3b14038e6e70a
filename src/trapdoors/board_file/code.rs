//! Boards as JSON, or as a program's dicts and lists, which are rewritten as JSON and never run.

use jsonc_parser::{ast::Value, common::Ranged, parse_to_ast};
use regex_lite::{Captures, Regex};

use super::words::{Kind, kind_in, mark, pairs};
use super::{contents::Contents, rows::Row};
use crate::error::{Result, refuse};

const COMMENT_OR_STRING: &str = r#"(#|//).*|(?s:/\*.*?\*/|""".*?""")|((?s:/\*.*)|".*?"|'.*?')"#;
/// Step by step, most languages become objects of `"name":"value"`. Numbers stay on their lines.
const REWRITES: [(&str, &str); 9] = [
    (r"\[(\d+)\] *= *(\d+)", "{$1:$2}"),
    (r":[^=:\n]*[\]>] *=|(?:\[\d*\])+ *=(\s*\{)", "=$1"), // types that hold sizes
    (r#"<[\w ,]*>|\[\]|["\\]|\b(const|let|va[rl]|final|static|int|[iu](size|\d+))\b"#, ""),
    (r"=>|->|=|(\d) to ", "$1:"),
    (r"[)\]]", "}"),
    (r":(\s*)[(\[{]|[(\[]", "{$1"),
    (r"([^{},;\n]*)(\{)|(?:([^{},;\n]*):)?([^{},;\n]*)(?:[,;]|([}\n]))", r#""$1$3":"$4"$2$5"#),
    (r#"""\{"#, "{"),
    (r"(?s).+", "{$0}"),
];
const LOOKS_LIKE_CODE: &str = r#"^\s*[\[{]\s*["\d(\[{]|(?m)^[\w ]+= *[(\[{]"#;
/// Names under which two numbers are a jump, unlike `size = [10, 10]` and `randint(1, 6)`.
const HOLDS_JUMPS: &str = r"(?i)^\W*$|jump|(put|insert|entry|pair)$";

/// Gives `false` for a table, whose numbers stand outside any brackets.
pub fn read(text: &str, kind: Kind, contents: &mut Contents) -> Result<bool> {
    let parse = |json| parse_to_ast(json, &<_>::default(), &<_>::default()).ok()?.value;
    let is_json = parse(text).is_some();
    let json = if is_json { text } else { &as_json(text) };
    let whole = match parse(json) {
        Some(whole) => whole,
        None if regex(LOOKS_LIKE_CODE).is_match(text) => refuse!("Its brackets do not match."),
        None => return Ok(false),
    };
    let line_ends: Vec<_> = json.match_indices('\n').collect();
    let row = |&(name, value): &(&str, &Value)| {
        let text = value.as_string_lit().map(|it| &*it.value);
        let text = text.or(value.as_number_lit().map(|it| it.value)).unwrap_or_default();
        let line = 1 + line_ends.partition_point(|end| end.0 < value.start());
        Row::new(line, [name, text].map(|it| it.trim_matches([' ', '\t', ':']).into()).into(), true)
    };
    let (mut groups, holder) = (vec![("board", &whole, kind)], regex(HOLDS_JUMPS));
    while let Some((name, group, kind)) = groups.pop() {
        let members: Vec<_> = match group {
            Value::Object(o) => o.properties.iter().map(|p| (p.name.as_str(), &p.value)).collect(),
            Value::Array(a) => a.elements.iter().map(|value| ("", value)).collect(),
            _ => continue,
        };
        let rows: Vec<_> = members.iter().map(row).collect();
        let is_bare = |row: &Row| has_number(row) && (row.marks.len() < 2 || row.numbers != [1]);
        if !is_json && std::ptr::eq(group, &whole) && rows.iter().any(is_bare) {
            return Ok(false);
        }
        let kind = kind_in(name).or(kind);
        let is_jump = kind.is_some() || holder.is_match(name);
        read_group(&rows, kind, is_jump && !"FTS".contains(mark(name, kind)), contents)?;
        groups.extend(members.into_iter().rev().map(|(name, value)| (name, value, kind)));
    }
    contents.is_by_kind = is_json || !contents.jumps.is_empty();
    Ok(contents.is_by_kind)
}

/// Reads the rows of a name and a value that stand directly between two brackets.
fn read_group(rows: &[Row], kind: Kind, is_jump: bool, contents: &mut Contents) -> Result<()> {
    let label = rows.iter().find(|row| mark(row.cell(1), None) == 'K');
    let kind = label.and_then(Row::label).or(kind);
    let mut jumps = pairs(&Vec::from_iter(rows.iter().map(|row| row.cell(0))), kind);
    let bare = (0..rows.len()).filter(|&at| rows[at].cell(0).is_empty() && rows[at].numbers == [1]);
    jumps.extend(Vec::from_iter(bare).try_into().map(|ends| (ends, None)));
    let mut unused: Vec<_> = rows.iter().map(Some).collect();
    for (ends, own) in jumps.into_iter().filter(|_| is_jump) {
        contents.add(ends.map(|at| rows[at].cell(1)), own.or(kind), rows[ends[0]].line)?;
        ends.into_iter().for_each(|at| unused[at] = None);
    }
    for row in unused.into_iter().flatten() {
        if row.numbers.contains(&0) {
            contents.add([row.cell(0), row.cell(1)], kind, row.line)?;
        } else if !contents.set(row, !has_number(row))? && has_number(row) {
            refuse!("{row} has a number that is neither in a jump nor the goal or the start.");
        }
    }
    Ok(())
}

/// Words under a name, as in `name = "Board 2"`, count as a title.
fn has_number(row: &Row) -> bool {
    row.marks.contains(['N', 'D']) || row.marks.starts_with('d')
}

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

fn as_json(code: &str) -> String {
    let code = regex(COMMENT_OR_STRING).replace_all(code, |found: &Captures| match found.get(2) {
        Some(_) => found[0].replace(|c: char| !c.is_alphanumeric() && !".-".contains(c), " "),
        None => found[0].replace(|c| c != '\n', ""),
    });
    let rewrite = |code: String, (old, new)| regex(old).replace_all(&code, new).into();
    REWRITES.into_iter().fold(format!("{code}\n"), rewrite)
}
