//! The rules, one game, and people at the keyboard: what is graded.

// You need not change this file. It lets a check capture what the functions in this folder print.
#![allow(unused_macros)]
macro_rules! println { ($($all:tt)*) => { crate::console::output::println!($($all)*) } }
macro_rules! print { ($($all:tt)*) => { crate::console::output::print_text(&format!($($all)*)) } }
macro_rules! eprint { ($($all:tt)*) => { crate::console::output::eprint_text(&format!($($all)*)) } }
macro_rules! eprintln {
    () => { eprint!("\n") };
    ($($all:tt)*) => { eprint!("{}\n", format_args!($($all)*)) };
}
macro_rules! dbg { ($($all:tt)*) => { crate::console::output::dbg!($($all)*) } }

pub(crate) mod moves;
pub(crate) mod one_game;
pub(crate) mod play;
pub(crate) mod rules;
