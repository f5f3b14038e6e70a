//! From the text of JSON or of a program to tokens, without its comments.

use crate::trapdoors::board_file::comments;
use crate::trapdoors::board_file::words::number;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    /// `30`, `"30"`, `+19`, and whatever else starts with a digit, such as `3O`.
    Number,
    /// `snakes`, `data.frame`, `HashMap::from`.
    Word,
    /// Anything else in quotes.
    Text,
    /// `Map<Integer, Integer>`.
    Type,
    Open(char),
    Close(char),
    /// `=`, `:=`, `<-`.
    Equals,
    /// `+=`.
    PlusEquals,
    /// `:`, `=>`, `->`, and `to` after a number.
    Colon,
    /// `,` and `;`.
    Comma,
    LineEnd,
    /// Any other sign.
    Sign,
    /// The rest of the text, after a `/*` or the like that nothing closes.
    Unclosed,
}

/// The longer comes first where two start alike.
const SIGNS: [(&str, Sort); 22] = [
    ("\n", Sort::LineEnd),
    (",", Sort::Comma),
    (";", Sort::Comma),
    ("(", Sort::Open('(')),
    ("[", Sort::Open('[')),
    ("{", Sort::Open('{')),
    (")", Sort::Close('(')),
    ("]", Sort::Close('[')),
    ("}", Sort::Close('{')),
    ("==", Sort::Sign),
    ("!=", Sort::Sign),
    ("<=", Sort::Sign),
    (">=", Sort::Sign),
    ("-=", Sort::Sign),
    ("+=", Sort::PlusEquals),
    ("=>", Sort::Colon),
    ("->", Sort::Colon),
    ("→", Sort::Colon),
    (":=", Sort::Equals),
    ("<-", Sort::Equals),
    ("=", Sort::Equals),
    (":", Sort::Colon),
];
const QUOTES: [char; 3] = ['"', '\'', '`'];
/// How far a `<` is followed in search of the `>` that would make it a type.
const LONGEST_TYPE: usize = 80;

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub sort: Sort,
    pub text: &'a str,
    /// Where it starts in the whole text.
    pub at: usize,
    pub line: usize,
}

impl<'a> Token<'a> {
    pub fn unquoted(&self) -> &'a str {
        self.text.trim_matches(QUOTES).trim()
    }
}

pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token> = Vec::new();
    let (mut at, mut line) = (0, 1);
    while at < text.len() {
        let before = tokens.last().map_or(Sort::LineEnd, |token| token.sort);
        let (sort, length) = next(&text[at..], before);
        let text = &text[at..at + length];
        tokens.extend(sort.map(|sort| Token { sort, text, at, line }));
        at += length;
        line += text.matches('\n').count();
    }
    tokens
}

/// The sort and length of what `rest` starts with. Spaces and comments have no sort.
fn next(rest: &str, before: Sort) -> (Option<Sort>, usize) {
    let first = rest.chars().next().expect("some text is left");
    if first.is_whitespace() && first != '\n' {
        return (None, first.len_utf8());
    }
    if let Some(comment) = comments::at_start_of(rest).filter(|_| !is_an_operator(rest, before)) {
        // Triple quotes after `name =` are a string.
        let is_a_value = QUOTES.contains(&first) && before != Sort::LineEnd;
        return match comment.length(rest) {
            Some(length) => (is_a_value.then_some(Sort::Text), length),
            None => (Some(Sort::Unclosed), rest.len()),
        };
    }
    let (sort, length) = if let Some(length) = string_length(rest, first) {
        let is_a_number = number(rest[1..length - 1].trim()).is_some();
        (if is_a_number { Sort::Number } else { Sort::Text }, length)
    } else if starts_a_number(rest, before) {
        (Sort::Number, first.len_utf8() + word_length(&rest[first.len_utf8()..]))
    } else if first.is_alphanumeric() || first == '_' {
        word(rest, before)
    } else if let Some((sign, sort)) = SIGNS.into_iter().find(|(sign, _)| rest.starts_with(sign)) {
        (sort, sign.len())
    } else if rest.starts_with('\\') && rest[1..].starts_with(QUOTES) {
        (Sort::Sign, 2)
    } else {
        (Sort::Sign, first.len_utf8())
    };
    (Some(sort), length)
}

/// The signs of some languages' comments are sums in others: `16 // 2`, `turn % players`, `i--`.
fn is_an_operator(rest: &str, before: Sort) -> bool {
    let Some(after) = ["//", "%", "--"].into_iter().find_map(|sign| rest.strip_prefix(sign)) else {
        return false;
    };
    match before {
        Sort::Number => is_an_operand(after),
        Sort::Word | Sort::Text | Sort::Equals | Sort::Colon | Sort::Sign => {
            !rest.starts_with("//")
        }
        // Perl's `%snakes = (…)`.
        _ => {
            let past_name = after.trim_start_matches(char::is_alphabetic);
            rest.starts_with('%') && past_name.len() < after.len() && past_name.starts_with(" = (")
        }
    }
}

/// Whether `rest` starts with a number that ends its item, unlike the comment "2 lists".
fn is_an_operand(rest: &str) -> bool {
    let rest = rest.trim_start_matches(' ');
    let past_digits = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    let next = past_digits.trim_start_matches(' ').chars().next();
    past_digits.len() < rest.len() && next.is_none_or(|c| ",;)]}\n".contains(c))
}

/// A string ends on its own line. Any other quotation mark is just a sign, as in "Ann's board".
fn string_length(rest: &str, quote: char) -> Option<usize> {
    if !QUOTES.contains(&quote) {
        return None;
    }
    let mut characters = rest.char_indices().skip(1).take_while(|&(_, c)| c != '\n');
    loop {
        match characters.next()? {
            (_, '\\') => _ = characters.next(),
            (at, c) if c == quote => return Some(at + 1),
            _ => {}
        }
    }
}

/// A sign belongs to the number in `3: +19`, but not in `30-8`.
fn starts_a_number(rest: &str, before: Sort) -> bool {
    let follows_a_value = matches!(before, Sort::Number | Sort::Word | Sort::Close(_));
    let unsigned = rest.strip_prefix(['+', '-', '−']).filter(|_| !follows_a_value);
    unsigned.unwrap_or(rest).starts_with(char::is_numeric)
}

fn word(rest: &str, before: Sort) -> (Sort, usize) {
    let length = word_length(rest);
    match type_length(&rest[length..]) {
        Some(arguments) => (Sort::Type, length + arguments),
        None if before == Sort::Number && &rest[..length] == "to" => (Sort::Colon, length),
        None => (Sort::Word, length),
    }
}

fn word_length(text: &str) -> usize {
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_' || c == '.';
    let mut rest = text.trim_start_matches(is_in_word);
    while let Some(after) = rest.strip_prefix("::") {
        rest = after.trim_start_matches(is_in_word);
    }
    text.len() - rest.len()
}

/// The length of the `<Integer, Integer>` that `rest` starts with, if it does.
fn type_length(rest: &str) -> Option<usize> {
    if rest.strip_prefix('<')?.trim_start_matches(' ').starts_with(char::is_numeric) {
        return None;
    }
    let mut depth = 0;
    for (at, c) in rest.char_indices().take(LONGEST_TYPE) {
        match c {
            '<' => depth += 1,
            '>' if depth == 1 => return Some(at + 1),
            '>' => depth -= 1,
            _ if c.is_alphanumeric() || " ,:._()[]".contains(c) => {}
            _ => break,
        }
    }
    None
}
