//! Reads a graded function's source code, for what must be known without running it: whether it is
//! still blank, and whether it uses the real stdin or stdout, which a check in a cell cannot
//! replace.

use crate::base::tokens::{self, Token};

/// The line of the `todo!` that the function's body begins with, if it does.
pub(super) fn line_if_blank(file: &str, function: &str) -> Option<u32> {
    let [name, bang, ..] = &body(file, function)[..] else { return None };
    (name.text == "todo" && bang.text == "!").then(|| line_of(file, name))
}

/// The line of a call of `stdin()` by the function, or by any in the same file that it leads to.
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
            // Neither `Game::play(…)` nor `game.play(…)` calls this file's `play`.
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

/// The tokens of a function's body, with their places in the file. Empty if the file lacks it.
fn body<'a>(file: &'a str, function: &str) -> Vec<Token<'a>> {
    let body = tokens::find(file, "fn", function).and_then(|item| item.body).unwrap_or_default();
    tokens::tokens(file).into_iter().filter(|token| body.contains(&token.start)).collect()
}

fn line_of(file: &str, token: &Token) -> u32 {
    1 + file[..token.start].matches('\n').count() as u32
}
