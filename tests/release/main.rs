//! What the releases promised. Programs, notebooks and files made with them must keep working, so a
//! failure here is mended in `src/`. Wording and looks were not promised, and are not held.
//!
//! The files here are commit b11d795's. A later release has a folder for what it added.

#[macro_use]
mod signatures;

mod api;
mod columns;
mod ff18e61;
mod games;
mod prelude;
mod terminal;
