//! Boards as tables: titles on top, then headers, headings, counts, settings and jumps.

use super::contents::Contents;
use super::rows::{Row, rows};
use super::words::{Kind, Pair, is_in, kind_in, mark, number, pairs};
use crate::error::{Result, refuse};

const MEND: &str = "Head the jumps with \"from\" and \"to\", and start a title with \"# \".";

/// The columns that hold jumps, and how many there are in all.
type Columns = (Vec<Pair>, usize);

pub fn read(text: &str, mut kind: Kind, contents: &mut Contents) -> Result<()> {
    let rows = without_comments(rows(text)?)?;
    let is_headed = rows.iter().any(is_header);
    let first = rows.iter().position(if is_headed { is_header } else { could_be_a_jump });
    let (titles, body) = rows.split_at(first.unwrap_or(rows.len()));
    let widest = body.iter().map(|row| row.marks.len()).max().filter(|_| !is_headed);
    for row in titles {
        kind = row.label().filter(|_| row.marks == "K").or(kind);
        // With no jump below it, a title may be what is left of the only ones.
        let runs = row.text().split(|c: char| !c.is_numeric()).filter(|it| !it.is_empty()).count();
        let is_damaged = body.is_empty() && runs + row.numbers.len() > 1;
        let has_numbers = is_damaged || (!is_headed && row.numbers.len() > 1);
        let could_head = widest.is_some_and(|widest| could_head(row, widest));
        if !contents.set(row, true)? && (has_a_pair(row) || has_numbers || could_head) {
            refuse!("{row} could be a title, a jump, or a header in unknown words. {MEND}");
        }
    }
    let is_count = |row: &Row| !is_headed && row.marks.trim_matches('K') == "N";
    let (mut header, mut model) = (None, None);
    for (below, row) in (1..).zip(body) {
        if is_header(row) {
            header = Some(columns(row)?);
        } else if row.marks == "K" || (is_count(row) && is_count(&body[0])) {
            let section = body[below..].iter().take_while(|row| !is_count(row));
            let found = || section.clone().filter(|row| row.numbers.len() > 1).count();
            if row.numbers.iter().any(|&at| number(row.cell(at)) != Some(found() as f64)) {
                refuse!("{row} should be two numbers, or count the jumps under it ({}).", found());
            }
            (kind, contents.is_by_kind) = (row.label().or(kind), true);
        } else if !is_setting(row, header.as_ref(), contents)? {
            let unheaded = || two_numbers(row, model.get_or_insert(row));
            let kind = row.label().or(kind);
            for (ends, own) in jumps(row, header.clone().map_or_else(unheaded, Ok)?)? {
                contents.is_by_kind |= own.is_some();
                contents.add(ends.map(|at| row.cell(at)), own.or(kind), row.line)?;
            }
        }
    }
    Ok(())
}

/// "Snake head" and the like make a header only if they pair up, since a title may have them too.
fn is_header(row: &Row) -> bool {
    let plain = || row.cells.iter().filter(|cell| kind_in(cell).is_none());
    let has = |sides: &str| plain().any(|cell| sides.contains(mark(cell, None)));
    row.numbers.len() < 2 && (has("T") && has("FS") || columns(row).is_ok())
}

fn columns(header: &Row) -> Result<Columns> {
    let Row { cells, marks, is_words, .. } = header;
    let mut names: Vec<_> = cells.iter().map(String::as_str).collect();
    // "From square" is one column. Beside a column "Square", "Entry" may only number the rows.
    let has_from = names.iter().any(|name| mark(name, None) == 'F' && kind_in(name).is_none());
    names.retain(|name| !(*is_words && has_from && mark(name, None) == 'S'));
    let has_entry = !is_words && names.iter().any(|name| name.eq_ignore_ascii_case("entry"));
    let pairs = pairs(&names, None);
    if pairs.is_empty() || marks.contains('G') || (has_entry && marks.contains('S')) {
        refuse!("{header} should pair each \"from\" with a \"to\", and leave the goal to a row.");
    }
    Ok((pairs, names.len()))
}

/// The columns of a row under no header, which must look like the first such row.
fn two_numbers(row: &Row, first: &Row) -> Result<Columns> {
    let is_arrow = |cell: &String| is_in(" to - -> --> => →", &cell.to_lowercase());
    let may_be_turned = kind_in(row.cell(0)).is_none() || first.marks.starts_with('F');
    let only = |ends| (vec![(ends, None)], row.cells.len());
    let has_label = |row: &Row| number(row.filled()[0]).is_none();
    let (row, doubt) = match row.numbers[..] {
        [] | [_] => (row, "should be two numbers"),
        [_, _, _, ..] => (row, "has more than two numbers"),
        [from, to] if !row.cells[from + 1..to].iter().all(is_arrow) => (row, "has words between"),
        _ if may_be_turned && mark(row.cell(0), None) == 'T' => (row, "looks like a turned column"),
        [a, b] if has_label(row) == has_label(first) => return Ok(only([a, b])),
        _ => (if has_label(row) { row } else { first }, "starts with words, unlike other jumps"),
    };
    refuse!("{row} {doubt}. {MEND}")
}

/// Of lists side by side, one may end before another.
fn jumps(row: &Row, (mut pairs, width): Columns) -> Result<Vec<Pair>> {
    pairs.retain(|(ends, _)| ends.map(|at| row.cell(at)) != ["", ""]);
    let ends = || pairs.iter().flat_map(|pair| pair.0);
    if row.numbers.last() >= Some(&width) {
        refuse!("{row} has a number beyond the header's columns.");
    } else if pairs.is_empty() || ends().any(|at| row.cell(at).is_empty()) {
        refuse!("{row} should have both a \"from\" and a \"to\".");
    } else if row.is_words && row.cells.len() != width && ends().any(|at| at > 1) {
        refuse!("{row} does not line up with the header. Separate the columns with commas.");
    }
    Ok(pairs)
}

/// Under a header, a setting's name may stand for a from, and other columns may hold numbers.
fn is_setting(row: &Row, header: Option<&Columns>, contents: &mut Contents) -> Result<bool> {
    let Some((pairs, width)) = header else {
        return Ok(!matches!(row.numbers[..], [0, _]) && contents.set(row, false)?);
    };
    let ends = Row::new(row.line, pairs[0].0.map(|at| row.cell(at).into()).into(), false);
    let fits = is_in("GN FN", &ends.marks) && row.numbers.last() < Some(width);
    let is_named = fits || ends.cell(0) == "chains";
    Ok(ends.numbers.len() < 2 && contents.set(if is_named { &ends } else { row }, false)?)
}

/// Keeps a header that starts with #, as NumPy writes it, if the file has no other.
fn without_comments(mut rows: Vec<Row>) -> Result<Vec<Row>> {
    // A broken formula shows as "#REF!", "#N/A" or a translation, where a number was.
    let is_broken = |cell: &str| {
        !cell.contains(|c: char| c.is_lowercase() || c.is_whitespace())
            && (cell.ends_with(['!', '?']) || cell.starts_with("#N/") || cell == "#NV")
    };
    let is_comment = |row: &Row| row.cell(0).starts_with('#') && !is_broken(row.cell(0));
    let is_numbered =
        |row: &&Row| is_comment(row) && row.cell(0)[1..].starts_with(char::is_numeric);
    if let Some(row) = rows.iter().filter(is_numbered).find(|row| row.numbers.len() > 1) {
        refuse!("{row} could be a comment or a jump. Remove the #, or put a space after it.");
    }
    let is_headed = rows.iter().any(|row| !is_comment(row) && is_header(row));
    let heads = |row: &Row| columns(row).is_ok_and(|(pairs, _)| matches!(pairs[..], [(_, None)]));
    rows.retain(|row| !is_comment(row) || (!is_headed && is_header(row) && heads(row)));
    Ok(rows)
}

/// Two numbers side by side, of which one may be mistyped.
fn has_a_pair(row: &Row) -> bool {
    ["NN", "ND", "DN"].iter().any(|pair| row.marks.contains(pair))
}

/// Without a header, the titles end at the first row that could be a jump, even a mistyped one.
fn could_be_a_jump(row: &Row) -> bool {
    let is_half = row.marks.len() <= 2 && !row.numbers.is_empty();
    !row.marks.contains('G') && (has_a_pair(row) || is_half || row.marks.starts_with(['N', 'D']))
}

/// Whether a title could be a header in unknown words, which might turn every jump round.
fn could_head(title: &Row, widest_jump: usize) -> bool {
    let mut words: Vec<_> = title.filled().into_iter().map(str::to_lowercase).collect();
    words.sort_unstable();
    // Between spaces, "Landing square Launch square" has more words than columns.
    let names_columns = words.windows(2).any(|pair| pair[0] == pair[1] && pair[0].len() > 3)
        || words.iter().any(|word| is_in("top bottom head tail foot", word));
    words.len() >= 2 && (words.len() <= widest_jump || !title.is_words || names_columns)
}
