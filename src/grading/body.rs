//! Inspects a graded function's source code without running it. It finds whether the function is
//! still blank, and whether it uses the real stdin or stdout, which a check in a notebook cannot
//! intercept.

use crate::base::tokens::{self, Token};

/// Returns the line number of the `todo!` that begins the function's body, if there is one.
pub(super) fn line_if_blank(file: &str, function: &str) -> Option<u32> {
    let [name, bang, ..] = &body(file, function)[..] else { return None };
    (name.text == "todo" && bang.text == "!").then(|| line_of(file, name))
}

/// Returns the line number of a `stdin()` call in `function`, or in any function of the same file
/// that it calls, directly or indirectly.
pub(super) fn line_of_stdin(file: &str, function: &str) -> Option<u32> {
    let (mut seen, mut unread) = (vec![function], vec![function]);
    while let Some(function) = unread.pop() {
        for pair in body(file, function).windows(2) {
            let name = &pair[0];
            if pair[1].text != "(" {
                continue;
            }
            if name.text == "stdin" {
                return Some(line_of(file, name));
            }
            // A call after `::` or `.`, such as `game.play(…)`, is not to a top-level function of
            // this file, so it is not followed.
            let before = &file[..name.start];
            let belongs_elsewhere = before.ends_with("::") || before.ends_with('.');
            if !belongs_elsewhere && !seen.contains(&name.text) {
                seen.push(name.text);
                unread.push(name.text);
            }
        }
    }
    None
}

/// The line on which the file first writes to the real stdout, with `std::println!` or `stdout()`.
pub(super) fn line_of_stdout(file: &str) -> Option<u32> {
    let tokens = tokens::tokens(file);
    let texts: Vec<&str> = tokens.iter().map(|token| token.text).collect();
    let writes = |&start: &usize| match texts[start..] {
        ["stdout", "(", ")", ".", "flush", ..] => false,
        ["stdout", "(", ..] | ["std", ":", ":", "print" | "println", ..] => true,
        _ => false,
    };
    (0..tokens.len()).find(writes).map(|start| line_of(file, &tokens[start]))
}

/// Returns the tokens of a function's body, or none if the file has no such function.
fn body<'a>(file: &'a str, function: &str) -> Vec<Token<'a>> {
    let body = tokens::find(file, "fn", function).and_then(|item| item.body).unwrap_or_default();
    tokens::tokens(file).into_iter().filter(|token| body.contains(&token.start)).collect()
}

fn line_of(file: &str, token: &Token) -> u32 {
    1 + file[..token.start].matches('\n').count() as u32
}
