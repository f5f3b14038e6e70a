//! What commit ff18e61 added: players, boards of other kinds, and charts of one's own.

mod api;
mod boards;
mod games;
mod terminal;
