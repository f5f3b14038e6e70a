//! Sends rich output to a notebook, by printing commands for evcxr (the Rust kernel) to stdout.

use crate::text::{escape_html, escape_kernel_words};

/// Sends the cell's result in one MIME type. Given several types, Jupyter shows the richest.
pub(crate) fn show(mime_type: &str, content: &str) {
    println!(
        "EVCXR_BEGIN_CONTENT {mime_type}\n{}\nEVCXR_END_CONTENT",
        escape_kernel_words(content)
    );
}

/// Shows `html` in the cell, with `text` as the plain-text fallback. The CSS classes stop MathJax
/// from treating a `$` in a user's text as the start of a formula.
pub(crate) fn show_html(html: &str, text: &str) {
    show("text/html", &format!("<div class=\"tex2jax_ignore mathjax_ignore\">{html}</div>"));
    show("text/plain", text);
}

/// Shows text in the cell as an HTML paragraph, so that long lines wrap.
pub(crate) fn show_prose(text: &str) {
    let html = escape_html(text).replace('\n', "<br>");
    show_html(&format!("<p>{html}</p>"), text);
}

/// Saves a warning with the cell's result. Jupyter does not display this MIME type, but
/// `cargo submit` finds it in the notebook and prints it.
pub(crate) fn warn_at_hand_in(warning: &str) {
    show("text/x-parlor-warning", warning);
}

/// Makes a type display itself when it is a cell's last expression: as a paragraph of its `Display`
/// text, or by calling `$show` if that is given.
///
/// `evcxr_display` must be an inherent method: if a trait in scope defined it, cells that end in
/// other types would break. evcxr (the Rust kernel) uses `Debug` instead if the cell's last line
/// has the first `?` operator since the kernel started, so `Debug` prints the `Display` text.
macro_rules! shows_in_cell {
    ($type:ty) => {
        $crate::console::kernel::shows_in_cell!($type, |value: &$type| {
            $crate::console::kernel::show_prose(&value.to_string())
        });
    };
    ($type:ty, $show:expr) => {
        impl $type {
            #[doc(hidden)]
            pub fn evcxr_display(&self) {
                $show(self);
            }
        }

        impl std::fmt::Debug for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(self, f)
            }
        }
    };
}
pub(crate) use shows_in_cell;
