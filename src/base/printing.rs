//! Replaces std's printing macros in every module outside `base/`. The replacements let a check
//! capture what a student's function prints, and keep the notebook's kernel from taking printed
//! text for a command.

// Most of these macros are called only by students' code.
#![allow(unused_macros)]

macro_rules! println { ($($all:tt)*) => { crate::console::output::println!($($all)*) } }
macro_rules! print { ($($all:tt)*) => { crate::console::output::print_text(&format!($($all)*)) } }
macro_rules! eprint { ($($all:tt)*) => { crate::console::output::eprint_text(&format!($($all)*)) } }
macro_rules! eprintln {
    () => { eprint!("\n") };
    ($($all:tt)*) => { eprint!("{}\n", format_args!($($all)*)) };
}
macro_rules! dbg { ($($all:tt)*) => { crate::console::output::dbg!($($all)*) } }
