//! The rules, one game, and people at the keyboard: what is graded.

// In this folder `println!` and `print!` go through the console, where a check can keep them quiet.
macro_rules! println {
    ($($line:tt)*) => { crate::console::tell::println!($($line)*) };
}
#[allow(unused_macros)]
macro_rules! print {
    ($($text:tt)*) => { crate::console::tell::print_text(&format!($($text)*)) };
}

pub(crate) mod layout;
pub(crate) mod one_game;
pub(crate) mod play;
pub(crate) mod rules;
pub(crate) mod setup;
