//! Lets a long formula wrap onto several lines. A browser never breaks a line inside a `<math>`
//! element, so the formula is split into several such elements.

use crate::notebook::pattern;

/// Matches the operators after which a line may break. The minus in `-1` has other attributes, and
/// so does not match.
const OPERATOR: &str = r#"^<mo( rspace="[^"]*")?>(&lt;|&gt;|[=≈≠≤≥≡∼+−±×⋅·,→⇒⟹])</mo>$"#;

/// Turns the MathML of one line of a formula into HTML that can wrap. Each term becomes a `<span>`,
/// which `page.css` keeps whole if it can, so that a line breaks inside brackets only if it must.
pub fn wrappable(mathml: &str, is_display: bool) -> String {
    let mut html = String::from("<span>");
    let (operator, mut open_brackets) = (pattern(OPERATOR), 0);
    let (mathml, is_display) =
        without_display_style(mathml).map_or((mathml, is_display), |inner| (inner, true));
    for piece in children(mathml).split_inclusive(|child| operator.is_match(child)) {
        let piece = piece.concat();
        html += &format!("<math displaystyle=\"{is_display}\">{piece}</math>");
        open_brackets += piece.matches(['(', '[', '{']).count() as isize;
        open_brackets -= piece.matches([')', ']', '}']).count() as isize;
        if open_brackets <= 0 {
            html += "</span><span>";
        }
    }
    (html + "</span>").replace("<span></span>", "")
}

/// If `\displaystyle` has wrapped the whole line in one element, returns that element's contents.
fn without_display_style(mathml: &str) -> Option<&str> {
    let inner = mathml.strip_prefix(r#"<mrow displaystyle="true" scriptlevel="0">"#)?;
    inner.strip_suffix("</mrow>").filter(|_| children(mathml).len() == 1)
}

/// Splits MathML into its top-level elements.
fn children(mathml: &str) -> Vec<&str> {
    let (mut children, mut start, mut depth) = (Vec::new(), 0, 0);
    for tag in pattern("<[^>]*>").find_iter(mathml) {
        if tag.as_str().starts_with("</") {
            depth -= 1;
        } else if !tag.as_str().ends_with("/>") {
            depth += 1;
        }
        if depth == 0 {
            children.push(&mathml[start..tag.end()]);
            start = tag.end();
        }
    }
    children
}
