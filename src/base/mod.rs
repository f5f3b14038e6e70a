//! The helpers that both games need: errors, text, seeds and the console.

pub(crate) mod console;
pub(crate) mod environment;
pub(crate) mod error;
pub(crate) mod hook;
pub(crate) mod random;
pub(crate) mod text;

#[cfg(feature = "checks")]
pub(crate) mod tokens;

#[cfg(feature = "full")]
pub(crate) mod file;

// `printing` replaces `println!` and its kin. A macro is visible only below its definition, so
// declaring this module last lets the modules above keep std's versions.
#[macro_use]
mod printing;
