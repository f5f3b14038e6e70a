//! Converts LaTeX formulas to MathML, which a browser typesets with no script and no network.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow};
use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};
use regex_lite::Captures;

use super::wrapping::wrappable;
use crate::notebook::pattern;

/// Definitions of LaTeX commands that JupyterLab knows, but that our LaTeX-to-MathML converter (the
/// math-core crate) lacks or reads differently.
const MACROS: [(&str, &str); 3] = [
    // Our LaTeX converter has no `\boxed`, so give the contents a special, almost black colour.
    // `page.css` draws a box around anything in that colour.
    ("boxed", r"{\color[RGB]{0,0,1} #1}"),
    ("substack", r"\begin{subarray}{c} #1 \end{subarray}"),
    ("tag", r"\qquad(\mathrm{#1})"),
];

/// Regular expressions and their replacements, which rewrite LaTeX that JupyterLab accepts into
/// LaTeX that our converter to MathML accepts.
const SPELLINGS: [(&str, &str); 11] = [
    // In LaTeX, a backslash at the end of a line means a space, even straight after a `\\` line
    // break.
    (r"((?:^|[^\\])(?:\\\\)*)\\\r?\n", r"$1\ "),
    // JupyterLab does not number equations, so use LaTeX's starred, unnumbered environments.
    (r"\\(begin|end)\{(equation|align|alignat|gather|multline)\}", r"\$1{$2*}"),
    (r"\\label\{[^}]*\}|\\(nonumber|notag|small|normalsize|[lL]arge|LARGE|[hH]uge)\b", ""),
    (r"\\(begin|end)\{split\}", r"\$1{aligned}"),
    (r"\\(begin|end)\{smallmatrix\}", r"\$1{matrix}"),
    (r"\\begin\{eqnarray\*?\}", r"\begin{darray}{rcl}"),
    (r"\\end\{eqnarray\*?\}", r"\end{darray}"),
    (r"\\[hm]box\b", r"\text"),
    (r"\\textcolor(\{[^}]*\})\{", r"{\color$1 "),
    (r"\\DeclareMathOperator\*?\{(\\\w+)\}(\{[^}]*\})", r"\def$1{\operatorname$2}"),
    // Our LaTeX converter would not escape a `<` inside `\operatorname`, letting HTML through.
    (r"\\operatorname\*?\s*(\{[^}]*<)", r"\mathrm$1"),
];

/// The MathML that our LaTeX converter writes for the arrow of `\vec`, and its replacement. The
/// original arrow has no width, so Chromium would draw it beside the letter instead of above it.
const VECTOR_ARROW: (&str, &str) =
    ("<mo stretchy=\"false\">\u{20d7}", "<mo stretchy=\"false\" style=\"font-size:60%\">→");

/// A regular expression and replacement that fix a `\hline` at the end of a LaTeX array. Our LaTeX
/// converter draws it under only one column, so this has `page.css` draw it under the whole array.
const LAST_RULE: (&str, &str) = (
    r#"<mtr><mtd style="border-top:[^;]*(solid|dashed)[^"]*"></mtd></mtr></mtable>"#,
    r#"<mtr class="rule $1"></mtr></mtable>"#,
);

/// Matches the definition of a LaTeX macro: its name, and its body with braces up to four deep.
const DEFINITION: &str = concat!(
    r"\\(?:newcommand|renewcommand|def)\s*\{?\\([A-Za-z]+)\}?(?:\[\d\]|#\d|\s)*",
    r"\{((?:[^{}]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})*)\}",
);

/// Typesets a page's formulas in order, since one may define macros for those below it.
pub struct Typesetter {
    macros: BTreeMap<String, String>,
}

impl Typesetter {
    pub fn new() -> Self {
        Self { macros: MACROS.map(|(name, body)| (name.into(), body.into())).into() }
    }

    pub fn html(&mut self, tex: &str, is_display: bool) -> Result<String> {
        let (mut macros, tex) = (self.macros.clone(), respelled(tex));
        let tex = pattern(DEFINITION).replace_all(&tex, |found: &Captures| {
            macros.insert(found[1].into(), found[2].into());
            ""
        });
        let config =
            MathCoreConfig { macros: macros.clone().into_iter().collect(), ..Default::default() };
        let converter = LatexToMathML::new(config).map_err(|(error, ..)| anyhow!("{error}"))?;
        self.macros = macros;
        let display = if is_display { MathDisplay::Block } else { MathDisplay::Inline };
        let typeset = |line: &str| {
            let converted = converter.convert_with_local_state(line, display);
            let mathml = converted.map_err(|error| anyhow!("{error}"))?.mathml;
            let mathml = mathml.replace(VECTOR_ARROW.0, VECTOR_ARROW.1);
            let mathml = pattern(LAST_RULE.0).replace_all(&mathml, LAST_RULE.1);
            Ok(wrappable(&pattern("^<math[^>]*>|</math>$").replace_all(&mathml, ""), is_display))
        };
        let lines = lines(&tex).into_iter().map(typeset).collect::<Result<Vec<_>>>()?;
        let class = if is_display { "formula display" } else { "formula" };
        Ok(format!("<span class=\"{class}\">{}</span>", lines.join("<br>")))
    }
}

/// Splits a LaTeX formula into lines at each `\\` that is outside any matrix or other group, since
/// our converter to MathML would ignore such a line break.
fn lines(tex: &str) -> Vec<&str> {
    let (mut lines, mut start, mut depth) = (Vec::new(), 0, 0);
    for token in pattern(r"\\\\(\[[-\d. ]+[a-z]{2}\])?|\\[A-Za-z]+|\\.|[{}]|%.*").find_iter(tex) {
        match token.as_str() {
            "{" | r"\begin" | r"\left" => depth += 1,
            "}" | r"\end" | r"\right" => depth -= 1,
            word if depth == 0 && (word.starts_with(r"\\") || word == r"\newline") => {
                lines.push(&tex[start..token.start()]);
                start = token.end();
            }
            _ => {}
        }
    }
    lines.push(&tex[start..]);
    lines
}

fn respelled(tex: &str) -> String {
    // Inside `\text{…}`, JupyterLab takes `%`, `#`, `&` and `_` literally, and `$…$` as a formula.
    // Our LaTeX converter does not, so escape those characters and move such formulas outside.
    let as_text = |found: &Captures| {
        let part = |part: &Captures| match (part.get(1), part.get(2)) {
            (Some(formula), _) => format!(r"}}{}\text{{", formula.as_str()),
            (_, Some(sign)) => format!(r"\{}{{}}", sign.as_str()),
            _ => part[0].to_owned(),
        };
        format!(
            r"\text{{{}}}",
            pattern(r"\$([^$]+)\$|\\?([%#&_])|\\.").replace_all(&found[1], part)
        )
    };
    let respell = |tex: String, &(from, to)| pattern(from).replace_all(&tex, to).into();
    let tex = SPELLINGS.iter().fold(tex.into(), respell);
    pattern(r"\\text\{([^{}]*)\}").replace_all(&tex, as_text).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mathml(tex: &str) -> String {
        Typesetter::new().html(tex, true).unwrap()
    }

    #[test]
    fn what_mathjax_takes_means_the_same_here() {
        assert!(mathml(r"\frac{1}{5}").contains("<mfrac>"));
        assert!(mathml(r"\vec{v}").contains(VECTOR_ARROW.1));
        assert!(mathml(r"\text{5\% of a_b}").contains("5%\u{a0}of\u{a0}a_b"));
        for (typed, meant) in [
            (
                r"\begin{align} a \label{x_1} \nonumber \end{align}",
                r"\begin{align*} a \end{align*}",
            ),
            (
                r"\begin{eqnarray} a &=& b \end{eqnarray}",
                r"\begin{darray}{rcl} a &=& b \end{darray}",
            ),
            (r"\text{20% of $x_1$ cost \$5}", r"\text{20\% of }x_1\text{ cost \$5}"),
            (r"\mbox{a b} \tag{1}", r"\text{a b} \qquad(\mathrm{1})"),
            (r"\DeclareMathOperator{\Var}{Var} \Var", r"\operatorname{Var}"),
        ] {
            assert_eq!(mathml(typed), mathml(meant));
        }
    }

    /// Typesets a formula and returns its text with the break points marked: `/` for a new line,
    /// `|` where it may wrap between terms, and `~` where it may wrap inside brackets.
    fn breaks(tex: &str) -> String {
        let html = mathml(tex).replace("<br>", "/").replace("</span><span>", "|");
        pattern("<[^>]*>").replace_all(&html.replace("</math><math", "~<math"), "").into()
    }

    #[test]
    fn a_formula_may_wrap_after_its_operators() {
        assert_eq!(breaks(r"x = -1 + (2 - y)^2 < \frac{a + b}{c}"), "x=|−1+|(2−~y)2&lt;|a+bc");
        assert_eq!(breaks(r"\displaystyle a + b"), "a+|b");
        assert_eq!(breaks(r"\left( a + b \right) \boxed{c + d}"), "(a+b)c+d");
    }

    #[test]
    fn backslashes_end_a_line() {
        assert_eq!(breaks("a \\\\ b \\\\[2mm] c \\newline d"), "a/b/c/d");
        assert_eq!(mathml("a \\\\\\\n b"), mathml(r"a \\ \ b"));
    }

    #[test]
    fn a_macro_serves_later_formulas_unless_it_is_faulty() {
        let mut typesetter = Typesetter::new();
        assert!(typesetter.html(r"\def\bad{\nosuch}", true).is_err());
        typesetter.html(r"\newcommand{\E}[1]{\mathbb{E}[#1]}", true).unwrap();
        assert_eq!(typesetter.html(r"\E{X}", true).unwrap(), mathml(r"\mathbb{E}[X]"));
    }

    #[test]
    fn text_stays_text() {
        for tex in [r"\text{<img src=x>}", r"\operatorname{<img src=x>}", r"<img src=x>"] {
            let mathml = Typesetter::new().html(tex, true).unwrap_or_default();
            assert!(!mathml.contains("<img"), "{mathml}");
        }
    }
}
