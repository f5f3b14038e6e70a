//! Formats numbers, and makes users' text safe to show.

use std::borrow::Cow;

use unicode_width::UnicodeWidthStr;

use crate::base::environment::in_notebook;

/// evcxr treats output that holds `EVCXR_…` as a command. An invisible character inside that word
/// keeps it plain text, even when a cell prints it itself.
pub(crate) fn escape_kernel_words(text: &str) -> String {
    if in_notebook() { text.replace("EVCXR_", "EVCXR\u{2060}_") } else { text.into() }
}

/// `1234567` as `1,234,567`.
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

/// With commas and at most `places` decimals. What would round to 0 gets an exponent.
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

/// Like [`decimal`], but a small number keeps three digits, so that two of them can be compared.
pub(crate) fn significant(number: f64, places: usize) -> String {
    match number.abs() {
        0.0 => "0".into(),
        ..0.0001 => format!("{number:.2e}"),
        size @ ..0.1 => decimal(number, places.max(2 + (-size.log10().floor()) as usize)),
        _ => decimal(number, places),
    }
}

/// A share as a percentage that reads as 0% or 100% only if it is so.
pub(crate) fn percent(share: f64) -> String {
    match share {
        0.0 => "0%".into(),
        1.0 => "100%".into(),
        ..0.0005 => "<0.1%".into(),
        0.9995.. => ">99.9%".into(),
        _ => format!("{:.1}%", 100.0 * share),
    }
}

/// `1 game`, `1,000 games`.
pub(crate) fn count(number: impl Into<i128> + Copy, noun: &str) -> String {
    let ending = if number.into() == 1 { "" } else { "s" };
    format!("{} {noun}{ending}", commas(number))
}

/// Which games a result comes from.
pub(crate) fn caption(games: u64, seed: Option<impl std::fmt::Display>) -> String {
    let games = count(games, "game");
    seed.map_or_else(|| games.clone(), |seed| format!("{games} of seed {seed}"))
}

/// One line of at most `limit` characters, without control characters or commands to the kernel.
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

/// A user's text in quotes, for a message.
pub(crate) fn quoted(text: &str) -> String {
    format!("\"{}\"", one_line(text, 60))
}

/// A file's name inside a message.
pub(crate) fn file_name(path: &std::path::Path) -> String {
    one_line(&path.to_string_lossy(), 500)
}

/// The spaces that fill `text` out to `width` terminal columns.
pub(crate) fn padding(text: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(text.width()))
}

/// Escapes text for an HTML element or a quoted attribute.
pub(crate) fn escape_html(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// Text as one field of a CSV row. What a spreadsheet would run as a formula gets a `'` in front,
/// so negative numbers must not come this way.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_well() {
        assert_eq!(
            [0, 999, 1000, -123, -123_456, 1_234_567].map(commas),
            ["0", "999", "1,000", "-123", "-123,456", "1,234,567"]
        );
        assert_eq!(
            [100.0, -1234.5678, -0.0, 0.00001].map(|number| decimal(number, 4)),
            ["100", "-1,234.5678", "0", "1.0e-5"]
        );
        assert_eq!(
            [0.0, 0.0001, 0.25, 0.9999, 1.0].map(percent),
            ["0%", "<0.1%", "25.0%", ">99.9%", "100%"]
        );
    }

    #[test]
    fn text_stays_one_field_of_text_in_csv() {
        for (text, field) in [
            ("", ""),
            ("beat-the-last-move", "beat-the-last-move"),
            ("cuts, then shreds", "\"cuts, then shreds\""),
            ("a \"b\"", "\"a \"\"b\"\"\""),
            ("a\nb", "\"a\nb\""),
            ("=1+1", "'=1+1"),
            (" @a", "' @a"),
            ("-SUM(1,2)", "\"'-SUM(1,2)\""),
            ("\t+1", "\"'\t+1\""),
        ] {
            assert_eq!(csv_field(text), field);
        }
    }

    #[test]
    fn a_line_loses_its_controls_and_its_excess() {
        assert_eq!(one_line("a\n\u{1b}[2J\u{202e}", 10), "a \u{fffd}[2J\u{fffd}");
        assert_eq!(one_line("日本語です", 3), "日本…");
        assert_eq!(one_line("日本語", 3), "日本語");
    }
}
