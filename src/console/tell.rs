//! Telling a person, in a notebook or a terminal.

use std::io::{self, Write};

use crate::{environment::in_notebook, hook, text::escape_kernel_words};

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
    }
}

/// A remark beside a result. In a terminal stdout may be data; in a cell stderr means failure.
pub(crate) fn remark(line: &str) {
    if in_notebook() { print_line(line) } else { _ = writeln!(io::stderr(), "{line}") }
}
