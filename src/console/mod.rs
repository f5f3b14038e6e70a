//! Asking and telling, in a terminal and in a notebook.

pub(crate) mod ask;
pub(crate) mod kernel;
pub(crate) mod script;
pub(crate) mod tell;
