//! Reads from environment variables whether this code runs in a notebook, or unattended.

/// The seed in `PARLOR_SCRIPTED`, which says that nobody is at the keyboard, as in `cargo submit
/// --rerun`. Fresh seeds then count up from it, and questions are answered by a script.
pub(crate) fn scripted_seed() -> Option<u64> {
    std::env::var("PARLOR_SCRIPTED").ok()?.trim().parse().ok()
}

/// Whether this code runs in a notebook cell.
pub(crate) fn in_notebook() -> bool {
    std::env::var_os("EVCXR_IS_RUNTIME").is_some()
}

/// Whether this code runs in a cell of our own kernel, whose proxy can redraw a line.
pub(crate) fn behind_proxy() -> bool {
    in_notebook() && std::env::var_os("PARLOR_PROXY").is_some()
}
