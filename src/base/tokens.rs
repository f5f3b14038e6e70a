//! A scanner for Rust code. It finds a file's items by their tokens, so that layout, comments and
//! strings cannot mislead it. xtask compiles this same file, so it imports nothing but std.

use std::ops::Range;

/// Attributes that keep an item out of an ordinary build.
const DISABLING_ATTRIBUTES: [&str; 3] = ["#[cfg(test)]", "#[cfg(any())]", "#[cfg(false)]"];

/// The kinds of item that end at a semicolon, whatever braces they hold.
const ENDED_BY_SEMICOLON: [&str; 4] = ["const", "static", "type", "use"];

/// A function, constant, module or other item at the top level of a file. Positions are byte
/// offsets.
pub(crate) struct Item<'a> {
    /// The keyword that declares the item, such as `fn`, `const` or `mod`.
    pub(crate) keyword: &'a str,
    /// The item's name, which is the token after its keyword.
    pub(crate) name: &'a str,
    /// The byte range of the whole item, including its doc comments and attributes.
    pub(crate) whole: Range<usize>,
    /// The byte offset at which the item's code begins, after any doc comments and attributes.
    pub(crate) code_start: usize,
    /// The byte range between the item's braces, or `None` if the item ends in a semicolon.
    pub(crate) body: Option<Range<usize>>,
    /// False if an attribute such as `#[cfg(test)]` keeps the item out of an ordinary build.
    pub(crate) is_compiled: bool,
}

/// Finds the top-level item with this keyword and name, skipping any under `#[cfg(test)]` or the
/// like.
pub(crate) fn find<'a>(file: &'a str, keyword: &str, name: &str) -> Option<Item<'a>> {
    let is_wanted = |item: &Item| item.is_compiled && item.keyword == keyword && item.name == name;
    items(file).into_iter().find(is_wanted)
}

/// The items at the top level of a file, in order.
pub(crate) fn items(file: &str) -> Vec<Item<'_>> {
    let all = tokens(file);
    let (mut items, mut rest) = (Vec::new(), &all[..]);
    while !rest.is_empty() {
        let length = match rest {
            // `#![…]` belongs to the file, not to the item below it.
            [hash, bang, ..] if hash.text == "#" && bang.text == "!" => {
                2 + group_length(&rest[2..])
            }
            _ => {
                let Some((item, length)) = first_item(rest) else { break };
                items.push(item);
                length
            }
        };
        rest = &rest[length..];
    }
    items
}

/// Parses the first item in `tokens`. Returns the item and the number of tokens in it.
fn first_item<'a>(tokens: &[Token<'a>]) -> Option<(Item<'a>, usize)> {
    let text = |at: usize| tokens.get(at).map(|token| token.text);
    let (mut at, mut is_compiled) = (0, true);
    while text(at)? == "#" || is_doc_comment(text(at)?) {
        let length = if text(at)? == "#" { 1 + group_length(&tokens[at + 1..]) } else { 1 };
        let attribute: String = tokens[at..at + length].iter().map(|token| token.text).collect();
        is_compiled &= !DISABLING_ATTRIBUTES.contains(&attribute.as_str());
        at += length;
    }
    let code_start = tokens[at].start;

    // Skips what may come before the keyword, as in `pub(crate) const fn`.
    while matches!(text(at)?, "pub" | "(" | "async" | "unsafe")
        || (text(at)? == "const" && text(at + 1)? == "fn")
    {
        at += group_length(&tokens[at..]);
    }
    let (keyword, name) = (text(at)?, text(at + 1)?);

    let ends_with_braces = !ENDED_BY_SEMICOLON.contains(&keyword);
    while text(at)? != ";" && !(ends_with_braces && text(at)? == "{") {
        at += group_length(&tokens[at..]);
    }
    let length = at + group_length(&tokens[at..]);
    let (opening, last) = (&tokens[at], &tokens[length - 1]);
    let body = (last.text == "}").then(|| opening.start + 1..last.start);
    let whole = tokens[0].start..last.start + last.text.len();
    Some((Item { keyword, name, whole, code_start, body, is_compiled }, length))
}

/// The number of tokens from an opening bracket to its closing one, or 1 for any other first token.
fn group_length(tokens: &[Token]) -> usize {
    let mut depth = 0;
    for (index, token) in tokens.iter().enumerate() {
        match token.text {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth -= 1,
            _ => {}
        }
        if depth <= 0 {
            return index + 1;
        }
    }
    tokens.len()
}

/// A word, a literal, a `///` comment or one character of punctuation.
pub(crate) struct Token<'a> {
    pub(crate) text: &'a str,
    pub(crate) start: usize,
}

/// The tokens of some code, without its spaces and ordinary comments.
pub(crate) fn tokens(code: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut start) = (Vec::new(), 0);
    while let Some(first) = code[start..].chars().next() {
        let rest = &code[start..];
        let text = &rest[..first_length(rest).unwrap_or(rest.len())];
        let is_comment = text.starts_with("//") || text.starts_with("/*");
        let is_space = first.is_whitespace() || first == '\u{feff}';
        if is_doc_comment(text) || !(is_comment || is_space) {
            tokens.push(Token { text, start });
        }
        start += text.len();
    }
    tokens
}

fn is_doc_comment(text: &str) -> bool {
    text.starts_with("///") && !text.starts_with("////")
}

/// The length of the token, comment or space that `code` begins with. `None` if it never ends.
fn first_length(code: &str) -> Option<usize> {
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let mut letters = code.chars();
    match (letters.next()?, letters.next(), letters.next()) {
        ('/', Some('/'), _) => code.find('\n'),
        ('/', Some('*'), _) => block_comment_length(code),
        ('"', ..) | ('\'', Some('\\'), _) => quoted_length(code),
        // A character literal. A quote that is not closed begins a lifetime or a label, and is a
        // token by itself.
        ('\'', Some(letter), Some('\'')) => Some(2 + letter.len_utf8()),
        (first, ..) if is_in_word(first) => {
            let (word, after) = code.split_at(code.find(|letter| !is_in_word(letter))?);
            let hashes = after.len() - after.trim_start_matches('#').len();
            if !matches!(word, "r" | "br" | "cr") || !after[hashes..].starts_with('"') {
                return Some(word.len());
            }
            // A raw string ends at a quote with as many `#` as it began with.
            let (opening, closing) = (word.len() + hashes + 1, format!("\"{}", &after[..hashes]));
            Some(opening + code[opening..].find(&closing)? + closing.len())
        }
        (first, ..) => Some(first.len_utf8()),
    }
}

/// The length of a string or a character, skipping escaped quotes.
fn quoted_length(code: &str) -> Option<usize> {
    let (bytes, mut at) = (code.as_bytes(), 1);
    while *bytes.get(at)? != bytes[0] {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    Some(at + 1)
}

/// The length of a `/* */` comment, which may hold others.
fn block_comment_length(code: &str) -> Option<usize> {
    let (mut depth, mut at) = (1, 2);
    while depth > 0 {
        let change = match code.as_bytes().get(at..at + 2)? {
            b"/*" => 1,
            b"*/" => -1,
            _ => 0,
        };
        depth += change;
        at += if change == 0 { 1 } else { 2 };
    }
    Some(at)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn body<'a>(file: &'a str, name: &str) -> &'a str {
        &file[find(file, "fn", name).unwrap().body.unwrap()]
    }

    #[test]
    fn braces_in_comments_and_literals_end_nothing() {
        for inside in [
            "// }\n",
            "/* /* } */ } */",
            r#""}\"}\\""#,
            r###"r#"}"}"#; r"\"; br##""#}"##"###,
            r#"'}'; b'{'; '\''; '"'; '\\'; '\u{7d}'; 'é'"#,
            "'outer: loop { let r#type: &'static str; break 'outer }",
        ] {
            let file = format!("fn first<'a>(_: &'a [u8; 2]) {{{inside}}} fn second() {{ 2 }}");
            assert_eq!([body(&file, "first"), body(&file, "second")], [inside, " 2 "]);
        }
    }

    #[test]
    fn only_a_compiled_item_at_the_top_level_is_found() {
        let file = "\u{feff}//! fn f() { 0 }\n#![allow(unused)]\nuse a::{b, c};\n\
                    const A: S = S { a: 1 }.b();\nimpl S { fn f() { 1 } }\nm!(fn f() { 2 });\n\
                    #[cfg(any())] fn f() { 3 }\n/// Doc.\n#[inline] pub(crate) const fn f () { 4 }";
        assert_eq!(body(file, "f"), " 4 ");
        assert_eq!(&file[find(file, "const", "A").unwrap().whole], "const A: S = S { a: 1 }.b();");
        assert!(file[find(file, "fn", "f").unwrap().whole].starts_with("/// Doc."));
    }

    #[test]
    fn a_file_that_is_cut_off_anywhere_is_no_panic() {
        let file = "#![a] /// é\n#[b] pub(crate) fn f() { /* é */ r#\"é\"#; \"\\é\"; 'é' } mod m;";
        for (end, _) in file.char_indices() {
            assert!(find(&file[..end], "mod", "m").is_none());
        }
        assert!(find(file, "mod", "m").is_some());
    }
}
