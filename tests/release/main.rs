//! What release 0.1.0 promised. Programs, notebooks and files made with it must keep working, so a
//! failure here is mended in `src/`. Wording and looks were not promised, and are not held.

mod api;
mod columns;
mod games;
mod prelude;
mod terminal;
