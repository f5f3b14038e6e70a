//! The signs that start a comment, in tables and programs alike.

/// How a comment of several lines opens, and how it closes.
const BLOCKS: [(&str, &str); 6] = [
    ("/*", "*/"),
    ("<!--", "-->"),
    ("'''", "'''"),
    ("\"\"\"", "\"\"\""),
    ("--[[", "]]"),
    ("%{\n", "%}"),
];

pub enum Comment {
    /// It runs to the end of the line.
    Line,
    /// It runs from the first of these to the second.
    Block(&'static str, &'static str),
}

/// The comment that `text` starts with, if any.
pub fn at_start_of(text: &str) -> Option<Comment> {
    let starts_with = |signs: &[&str]| signs.iter().any(|sign| text.starts_with(sign));
    if let Some((open, close)) = BLOCKS.into_iter().find(|(open, _)| text.starts_with(open)) {
        Some(Comment::Block(open, close))
    } else if starts_with(&["-->", "---", "%{"]) {
        // An arrow, a ruled line, and a dict in Elixir.
        None
    } else {
        starts_with(&["#", "//", "%", "--"]).then_some(Comment::Line)
    }
}

impl Comment {
    /// Its length at the start of `text`, or `None` if it is never closed.
    pub fn length(&self, text: &str) -> Option<usize> {
        match *self {
            Self::Line => Some(text.find('\n').unwrap_or(text.len())),
            Self::Block(open, close) => {
                text[open.len()..].find(close).map(|inside| open.len() + inside + close.len())
            }
        }
    }
}
