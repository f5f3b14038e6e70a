//! Input and output, in a terminal and in a notebook.

pub(crate) mod ask;
pub(crate) mod kernel;
pub(crate) mod output;
pub(crate) mod script;
