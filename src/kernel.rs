//! Output to a notebook. evcxr reads a cell's stdout and obeys any `EVCXR_` word that it finds.

use crate::text::escape_html;

/// Whether this code runs in a notebook cell.
pub(crate) fn is_running() -> bool {
    std::env::var_os("EVCXR_IS_RUNTIME").is_some()
}

/// Splits the kernel's command words with an invisible joiner, so that they stay text even
/// when a cell prints them itself.
pub(crate) fn defuse(text: &str) -> String {
    if is_running() { text.replace("EVCXR_", "EVCXR\u{2060}_") } else { text.into() }
}

/// Prints a line in the cell at once.
pub(crate) fn print_line(line: &str) {
    println!("{}", defuse(line));
}

/// Adds one form of the cell's result. Jupyter shows the richest form that it gets.
pub(crate) fn show(mime_type: &str, content: &str) {
    println!("EVCXR_BEGIN_CONTENT {mime_type}\n{}\nEVCXR_END_CONTENT", defuse(content));
}

/// Shows HTML with its plain-text twin. The classes keep MathJax away from `$` in users' text.
pub(crate) fn show_html(html: &str, text: &str) {
    show("text/html", &format!("<div class=\"tex2jax_ignore mathjax_ignore\">{html}</div>"));
    show("text/plain", text);
}

/// Shows sentences, wrapped to the page.
pub(crate) fn show_prose(text: &str) {
    let html = escape_html(text).replace('\n', "<br>");
    show_html(&format!("<p>{html}</p>"), text);
}

/// Makes a type that displays as sentences show itself at the end of a cell. The method has to be
/// inherent: a trait in scope that defines it would break cells that end in other types.
macro_rules! shows_as_prose {
    ($type:ty) => {
        impl $type {
            #[doc(hidden)]
            pub fn evcxr_display(&self) {
                $crate::kernel::show_prose(&self.to_string());
            }
        }
    };
}
pub(crate) use shows_as_prose;
