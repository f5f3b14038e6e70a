//! Where this code is running.

/// Holds a seed when nobody is at the keyboard, as in `cargo submit --rerun`. Interactive games
/// then use that seed and answer their own questions.
pub(crate) const SCRIPTED: &str = "PARLOR_SCRIPTED";

/// Whether this code runs in a notebook cell.
pub(crate) fn in_notebook() -> bool {
    std::env::var_os("EVCXR_IS_RUNTIME").is_some()
}
