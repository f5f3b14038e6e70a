//! Prints text in a notebook or a terminal, or captures it while a student's function is checked.

use std::io::{self, Write};

use crate::base::environment::{behind_proxy, in_notebook};
use crate::base::hook;
use crate::text::escape_kernel_words;

/// Prints a line, in place of std's `println!`. With this macro, evcxr (the Rust kernel) cannot
/// mistake the text for a command, and a closed pipe does not cause a panic.
macro_rules! safe_println {
    () => { $crate::console::output::print_text("\n") };
    ($($line:tt)*) => { $crate::console::output::print_text(&(format!($($line)*) + "\n")) };
}
pub(crate) use safe_println as println;

/// Prints an expression and its value, in place of std's `dbg!`, so that the output can be captured
/// while a student's function is being checked.
#[allow(unused_macros)] // only a student's code calls it
macro_rules! captured_dbg {
    () => { $crate::console::output::print_debug(&format!("[{}:{}]\n", file!(), line!())) };
    ($value:expr $(,)?) => {
        // Unlike `let`, `match` keeps the expression's temporary values alive.
        match $value {
            value => {
                let (file, line, code) = (file!(), line!(), stringify!($value));
                let text = format!("[{file}:{line}] {code} = {:#?}\n", &value);
                $crate::console::output::print_debug(&text);
                value
            }
        }
    };
    ($($value:expr),+ $(,)?) => { ($($crate::console::output::dbg!($value)),+) };
}
#[allow(unused_imports)]
pub(crate) use captured_dbg as dbg;

/// Prints to stdout.
pub(crate) fn print_text(text: &str) {
    if !hook::capture(text) {
        _ = io::stdout().write_all(escape_kernel_words(text).as_bytes());
        if !text.ends_with('\n') {
            end_open_line();
        }
    }
}

/// Prints to stderr.
pub(crate) fn eprint_text(text: &str) {
    if !hook::capture(text) {
        _ = io::stderr().write_all(text.as_bytes());
    }
}

/// Prints the output of `dbg!`. During a check, the text is captured for the failure report, but
/// does not affect whether the check passes.
#[allow(dead_code)] // only a student's code calls it
pub(crate) fn print_debug(text: &str) {
    if !hook::capture_debug(text) {
        eprint_text(text);
    }
}

/// Ends a line that `print!` left unfinished, because evcxr (the Rust kernel) reads whole lines and
/// would miss an `EVCXR_` command in the middle of one. An invisible character marks the added line
/// break, so that Parlor's kernel can remove it again.
pub(crate) fn end_open_line() {
    if behind_proxy() {
        _ = writeln!(io::stdout(), "\u{2064}");
    }
}

/// Prints a progress line in a cell, ending in an invisible marker. Parlor's kernel shows a marked
/// line in place of the previous one, and `cargo submit` ignores marked lines in saved output.
pub(crate) fn print_progress(line: &str) {
    print_text(&format!("{line}\u{2063}\n"));
}

/// Prints a side note for the user. In a terminal it goes to stderr, since stdout may be piped as
/// data. In a cell it goes to stdout, since text on stderr looks like a failure there.
pub(crate) fn remark(line: &str) {
    let line = format!("{line}\n");
    if in_notebook() { print_text(&line) } else { eprint_text(&line) }
}
