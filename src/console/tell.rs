//! Telling a person, in a notebook or a terminal.

use std::io::{self, Write};

use crate::environment::{behind_proxy, in_notebook};
use crate::{hook, text::escape_kernel_words};

/// std's `println!`, but it cannot steer the kernel, and a closed pipe is no panic.
macro_rules! safe_println {
    () => { $crate::console::tell::print_line("") };
    ($($line:tt)*) => { $crate::console::tell::print_line(&format!($($line)*)) };
}
pub(crate) use safe_println as println;

pub(crate) fn print_line(line: &str) {
    print_text(&format!("{line}\n"));
}

pub(crate) fn print_text(text: &str) {
    if !hook::keeps(text) {
        _ = io::stdout().write_all(escape_kernel_words(text).as_bytes());
        if !text.ends_with('\n') {
            end_open_line();
        }
    }
}

/// evcxr reads whole lines, and misses its own next word behind the start of one. This ends the line
/// with a mark, which our kernel's proxy takes off again along with the line's end.
pub(crate) fn end_open_line() {
    if behind_proxy() {
        _ = writeln!(io::stdout(), "\u{2064}");
    }
}

/// A remark beside a result. In a terminal stdout may be data; in a cell stderr means failure.
pub(crate) fn remark(line: &str) {
    if in_notebook() { print_line(line) } else { _ = writeln!(io::stderr(), "{line}") }
}
