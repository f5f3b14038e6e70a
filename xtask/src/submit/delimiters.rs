//! Finds LaTeX formulas by their delimiters, such as `$…$`. As in JupyterLab, this is done twice:
//! in the Markdown, to protect formulas from being formatted, then in the HTML, to typeset them.

use regex_lite::Match;

use crate::notebook::pattern;

/// Matches the tokens that begin or end a formula in Markdown. A piece of code is matched as one
/// token, so that a dollar sign inside it begins no formula.
pub const IN_MARKDOWN: &str = concat!(
    r"(?ms)^[ >]*```[^`\n]*\n.*?^[ >]*```|^[ >]*~~~.*?^[ >]*~~~|``[^\n]+?``|`[^`\n]+`",
    r"|\$\$?|\\(?:begin|end)\{[A-Za-z]*\*?\}|\\\\[()\[\]]|\\[{}$`]|[{}]|\n[ \t]*$|@@\d+@@",
);
pub const IN_PAGE: &str = r"\$\$?|\\(?:begin|end)\{[^}]*\}|\\.|[{}]";

/// Splits a text into pairs of plain text and the formula that follows it, delimiters included.
/// Also returns the plain text after the last formula.
pub fn split<'a>(text: &'a str, tokens: &str) -> (Vec<(&'a str, &'a str)>, &'a str) {
    let (mut pieces, mut done, mut at) = (Vec::new(), 0, 0);
    while let Some(token) = pattern(tokens).find_at(text, at) {
        at = token.end();
        if let Some(end) = end_of_formula(text, token, tokens) {
            pieces.push((&text[done..token.start()], &text[token.start()..end]));
            (done, at) = (end, end);
        }
    }
    (pieces, &text[done..])
}

/// Finds the end of the formula that `opener` begins, if it begins one. The closing delimiter must
/// be in the same paragraph, and outside any braces.
fn end_of_formula(text: &str, opener: Match, tokens: &str) -> Option<usize> {
    let closer = match opener.as_str() {
        dollars @ ("$" | "$$") => dollars.into(),
        bracket @ (r"\(" | r"\[" | r"\\(" | r"\\[") => bracket.replace('(', ")").replace('[', "]"),
        begin if begin.starts_with(r"\begin") => begin.replacen("begin", "end", 1),
        // `markdown.rs` uses `@@0@@` as a placeholder, so text that looks like one is hidden too.
        own if own.starts_with('@') => return Some(opener.end()),
        _ => return None,
    };
    let (mut depth, mut at) = (0_usize, opener.end());
    loop {
        let token = pattern(tokens).find_at(text, at)?;
        match token.as_str() {
            "{" => depth += 1,
            "}" => depth = depth.saturating_sub(1),
            blank_line if blank_line.starts_with('\n') => return None,
            // In `$a$$b$`, half of the `$$` ends the first formula.
            other if depth == 0 && other.starts_with(&closer) => {
                return Some(token.start() + closer.len());
            }
            _ => {}
        }
        at = token.end();
    }
}
