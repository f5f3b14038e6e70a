//! Printing, in a notebook or a terminal. While a check runs, it captures the text instead.

use std::io::{self, Write};

use crate::base::environment::{behind_proxy, in_notebook};
use crate::base::hook;
use crate::text::escape_kernel_words;

/// Like std's `println!`, but evcxr cannot mistake the text for a command, and a closed pipe does
/// not cause a panic.
macro_rules! safe_println {
    () => { $crate::console::output::print_text("\n") };
    ($($line:tt)*) => { $crate::console::output::print_text(&(format!($($line)*) + "\n")) };
}
pub(crate) use safe_println as println;

/// Like std's `dbg!`, but a check captures its line.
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

/// Prints a line of `dbg!`. A check shows it with a failure, but does not judge its words.
#[allow(dead_code)] // only a student's code calls it
pub(crate) fn print_debug(text: &str) {
    if !hook::capture_debug(text) {
        eprint_text(text);
    }
}

/// Ends a line that `print!` left open, with an invisible character and a line break, which our
/// kernel removes again. evcxr reads whole lines, and would miss its own `EVCXR_` commands if they
/// came in the middle of one.
pub(crate) fn end_open_line() {
    if behind_proxy() {
        _ = writeln!(io::stdout(), "\u{2064}");
    }
}

/// Prints a line of progress in a cell. The invisible character at its end tells our kernel to show
/// it in place of the one before, and tells `cargo submit` to ignore it if another kernel saved it.
pub(crate) fn print_progress(line: &str) {
    print_text(&format!("{line}\u{2063}\n"));
}

/// Prints a remark beside a result: to stderr in a terminal, where stdout may be data, and to
/// stdout in a cell, where stderr means failure.
pub(crate) fn remark(line: &str) {
    let line = format!("{line}\n");
    if in_notebook() { print_text(&line) } else { eprint_text(&line) }
}
