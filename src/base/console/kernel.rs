//! Output to a notebook. evcxr reads a cell's stdout and obeys any `EVCXR_` word that it finds.

use crate::text::{escape_html, escape_kernel_words};

/// Adds one form of the cell's result. Jupyter shows the richest form that it gets.
pub(crate) fn show(mime_type: &str, content: &str) {
    println!(
        "EVCXR_BEGIN_CONTENT {mime_type}\n{}\nEVCXR_END_CONTENT",
        escape_kernel_words(content)
    );
}

/// Shows HTML and the same as plain text. The classes keep MathJax away from `$` in users' text.
pub(crate) fn show_html(html: &str, text: &str) {
    show("text/html", &format!("<div class=\"tex2jax_ignore mathjax_ignore\">{html}</div>"));
    show("text/plain", text);
}

/// Shows sentences, wrapped to the page.
pub(crate) fn show_prose(text: &str) {
    let html = escape_html(text).replace('\n', "<br>");
    show_html(&format!("<p>{html}</p>"), text);
}

/// Saves a warning with the cell's result. Jupyter does not display this MIME type, but
/// `cargo submit` finds it in the notebook and prints it.
pub(crate) fn warn_at_hand_in(warning: &str) {
    show("text/x-parlor-warning", warning);
}

/// Makes a type show itself at the end of a cell: as prose, or in the way that `$show` does.
///
/// `evcxr_display` must be an inherent method: if a trait in scope defined it, cells that end in
/// other types would break. evcxr uses `Debug` instead when the cell's last line holds the
/// session's first `?`, so `Debug` prints the same text as `Display`.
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
