//! Formats numbers, and makes users' text safe to show.

use std::borrow::Cow;

use unicode_width::UnicodeWidthStr;

use crate::base::environment::in_notebook;

/// evcxr, the Rust kernel, treats printed text that contains `EVCXR_` as a command. This puts an
/// invisible character inside that word, so that the text is safe to print in a cell.
pub(crate) fn escape_kernel_words(text: &str) -> String {
    if in_notebook() { text.replace("EVCXR_", "EVCXR\u{2060}_") } else { text.into() }
}

/// Writes a number with thousands separators: `1234567` becomes `1,234,567`.
pub(crate) fn commas(number: impl Into<i128>) -> String {
    with_commas(number.into().to_string())
}

fn with_commas(mut number: String) -> String {
    let first_digit = usize::from(number.starts_with('-'));
    let end = number.find('.').unwrap_or(number.len());
    for at in (first_digit + 1..end.saturating_sub(2)).rev().step_by(3) {
        number.insert(at, ',');
    }
    number
}

/// Formats a number with commas and at most `places` decimals. A number that is huge, or that would
/// round to 0, is written in scientific notation.
pub(crate) fn decimal(number: f64, places: usize) -> String {
    // Adding 0 turns -0 into 0.
    let text = format!("{:.places$}", number + 0.0);
    if number.abs() >= 1e15 || (number != 0.0 && text.parse() == Ok(0.0)) {
        format!("{number:.1e}")
    } else if text.contains('.') {
        with_commas(text.trim_end_matches('0').trim_end_matches('.').into())
    } else {
        with_commas(text)
    }
}

/// Formats a number with up to `places` decimals. A number below 0.1 keeps three significant digits
/// even if that takes more decimals, so that small numbers can be told apart.
pub(crate) fn significant(number: f64, places: usize) -> String {
    match number.abs() {
        0.0 => "0".into(),
        ..0.0001 => format!("{number:.2e}"),
        size @ ..0.1 => decimal(number, places.max(2 + (-size.log10().floor()) as usize)),
        _ => decimal(number, places),
    }
}

/// Formats a fraction as a percentage. It never rounds to 0% or 100%, but writes `<0.1%` or
/// `>99.9%` instead.
pub(crate) fn percent(share: f64) -> String {
    match share {
        0.0 => "0%".into(),
        1.0 => "100%".into(),
        ..0.0005 => "<0.1%".into(),
        0.9995.. => ">99.9%".into(),
        _ => format!("{:.1}%", 100.0 * share),
    }
}

/// Writes a number with its noun in the singular or plural: `1 game`, `1,000 games`.
pub(crate) fn count(number: impl Into<i128> + Copy, noun: &str) -> String {
    let ending = if number.into() == 1 { "" } else { "s" };
    format!("{} {noun}{ending}", commas(number))
}

/// Says which games a result comes from, as in "1,000 games of seed 2026".
pub(crate) fn caption(games: u64, seed: Option<impl std::fmt::Display>) -> String {
    let games = count(games, "game");
    seed.map_or_else(|| games.clone(), |seed| format!("{games} of seed {seed}"))
}

/// Makes a user's text safe to print: one line of at most `limit` characters, with no control
/// characters and nothing that the notebook's kernel would take for a command.
pub(crate) fn one_line(text: &str, limit: usize) -> String {
    let mut characters = text.chars().map(|c| match c {
        _ if c.is_whitespace() => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '\u{fffd}',
        _ if c.is_control() => '\u{fffd}',
        _ => c,
    });
    let mut line: String = characters.by_ref().take(limit).collect();
    if characters.next().is_some() {
        line.pop();
        line.push('…');
    }
    escape_kernel_words(&line)
}

/// Puts a user's text in quotes for a message, cut to 60 characters and made safe to show.
pub(crate) fn quoted(text: &str) -> String {
    format!("\"{}\"", one_line(text, 60))
}

/// Writes a path for a message, on one line and safe to show.
pub(crate) fn file_name(path: &std::path::Path) -> String {
    one_line(&path.to_string_lossy(), 500)
}

/// The FNV-1a hash of a text. Unlike std's hash, it is the same on every platform and in every
/// version of Rust.
pub(crate) fn stable_hash(text: &str) -> u64 {
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    text.bytes().fold(0xcbf2_9ce4_8422_2325, step)
}

/// The spaces that fill `text` out to `width` terminal columns.
pub(crate) fn padding(text: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(text.width()))
}

/// Escapes text for an HTML element or a quoted attribute.
pub(crate) fn escape_html(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// Quotes text as one field of a CSV row. Text that a spreadsheet would run as a formula gets a `'`
/// in front. That includes anything that starts with `-`, so do not use this for numbers.
pub(crate) fn csv_field(text: &str) -> Cow<'_, str> {
    let mut field = Cow::Borrowed(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) {
        field = format!("'{field}").into();
    }
    // Some spreadsheets also split a row at semicolons or tabs.
    if text.contains([',', '"', '\n', '\r', ';', '\t']) {
        field = format!("\"{}\"", field.replace('"', "\"\"")).into();
    }
    field
}
