//! Reads from environment variables whether this code runs in a notebook, or unattended.

/// Returns the seed in `PARLOR_SCRIPTED`, which is set when nobody is at the keyboard, as in `cargo
/// submit --rerun`. `Seed::fresh` then counts up from that seed, and input prompts get scripted
/// answers.
pub(crate) fn scripted_seed() -> Option<u64> {
    std::env::var("PARLOR_SCRIPTED").ok()?.trim().parse().ok()
}

/// Whether this code runs in a notebook cell.
pub(crate) fn in_notebook() -> bool {
    std::env::var_os("EVCXR_IS_RUNTIME").is_some()
}

/// Whether this code runs in a cell of Parlor's own Jupyter kernel, which can redraw a printed
/// line.
pub(crate) fn behind_proxy() -> bool {
    in_notebook() && std::env::var_os("PARLOR_PROXY").is_some()
}
