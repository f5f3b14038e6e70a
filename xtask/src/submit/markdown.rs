//! Renders Markdown as JupyterLab does: by GitHub's rules, with LaTeX formulas left as typed.

use comrak::Options;
use regex_lite::Captures;

use super::delimiters::{IN_MARKDOWN, split};
use crate::notebook::pattern;

pub fn html(source: &str) -> String {
    let mut options = Options::default();
    options.extension.table = true;
    options.extension.strikethrough = true;
    options.extension.autolink = true;
    options.extension.tasklist = true;
    // Students write HTML in their Markdown. It is safe to keep, since `page.py` removes scripts and
    // the page's security policy blocks the rest.
    options.render.r#unsafe = true;

    let (text, formulas) = hide_formulas(&source.replace("\r\n", "\n").replace('\r', "\n"));
    let html = comrak::markdown_to_html(&indent_lazy_rows(&text), &options);
    let restore = |found: &Captures| {
        let formula = found[1].parse().ok().and_then(|index: usize| formulas.get(index));
        escape(formula.map_or(&found[0], String::as_str))
    };
    pattern(r"@@(\d+)@@").replace_all(&html, restore).into()
}

pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// Replaces the formulas in Markdown with the placeholders `@@0@@`, `@@1@@` and so on. Returns the
/// new text and the formulas.
fn hide_formulas(source: &str) -> (String, Vec<String>) {
    let (pieces, rest) = split(source, IN_MARKDOWN);
    let (mut text, mut formulas) = (String::new(), Vec::new());
    for (words, formula) in pieces {
        text += &format!("{words}@@{}@@", formulas.len());
        // In Markdown, the delimiters of `\(x\)` are typed with doubled backslashes.
        formulas.push(match formula.starts_with(r"\\") {
            true => [&formula[1..formula.len() - 3], &formula[formula.len() - 2..]].concat(),
            false => formula.into(),
        });
    }
    (text + rest, formulas)
}

/// Indents table rows that continue a list item or a quotation without being indented ("lazy"
/// lines). JupyterLab shows such rows as a table, but GitHub's rules would make them plain text.
fn indent_lazy_rows(text: &str) -> String {
    let (marks, fence) = (pattern(r"^(?:[ >]|[-*+] |\d+[.)] )*"), pattern("^(```[^`]*$|~~~)"));
    let (mut lines, mut margin, mut is_in_code) = (Vec::new(), String::new(), false);
    for line in text.lines() {
        let (own_marks, words) = line.split_at(marks.find(line).map_or(0, |found| found.end()));
        let is_fence = fence.is_match(words);
        is_in_code ^= is_fence;
        let opens_item = own_marks.contains(|mark| mark != ' ' && mark != '>');
        let opens_quotation = own_marks.matches('>').count() > margin.matches('>').count();
        if is_in_code || is_fence || words.trim().is_empty() || words.starts_with('#') {
            margin.clear();
        } else if opens_item || opens_quotation {
            margin = own_marks.replace(|mark| mark != '>', " ");
        } else if words.contains('|') && own_marks.len() < margin.len() {
            lines.push(format!("{margin}{words}"));
            continue;
        }
        lines.push(line.into());
    }
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lazy_rows_are_indented_in_a_quotation_but_not_in_code() {
        assert_eq!(
            html("> So:\r\na | b\r\n--|--\r\n$|x|$ | 2\r\n3 | 4").matches("<td>").count(),
            4
        );
        assert!(html("```\n- a\nb | c\n```").contains("- a\nb | c"));
    }

    #[test]
    fn any_mixture_of_marks_is_read() {
        let marks = "\n,\n,\n\n, ,    ,\t,a,é,|,-,---,=,1. ,- ,> ,# ,[ ] ,[,](b),]: c,*,~,`,```,$,\\,<b>,www.";
        let marks: Vec<_> = marks.split(',').collect();
        let mut state = 2026_u64;
        let mut mark = || {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            marks[(state >> 33) as usize % marks.len()]
        };
        for _ in 0..1000 {
            let source: String = (0..14).map(|_| mark()).collect();
            assert!(html(&format!("First {source}")).contains("First"), "{source:?}");
        }
    }

    #[test]
    fn formulas_stay_as_typed() {
        for (source, shown) in [
            (r"$a_1 * b$ *c* $a_2 * \{ <d$", r"$a_1 * b$ <em>c</em> $a_2 * \{ &lt;d$"),
            ("$$\nx \\\\\n- y\n$$", "$$\nx \\\\\n- y\n$$"),
            (r"\\(*x*\\) \(*y*\)", r"\(*x*\) (<em>y</em>)"),
            ("`$` *a* $*b*$", "<code>$</code> <em>a</em> $*b*$"),
            ("$5 *a*\n\n$6", "$5 <em>a</em></p>\n<p>$6"),
            (r"$\text{$*a*$}$ @@0@@ a$x$b.com", r"$\text{$*a*$}$ @@0@@ a$x$b.com"),
        ] {
            assert_eq!(html(source), format!("<p>{shown}</p>\n"));
        }
    }
}
