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

// A macro is visible only below its definition, so the modules above keep std's own macros.
#[macro_use]
mod printing;
