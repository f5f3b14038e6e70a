//! LaTeX as MathML, which a browser typesets with no script and no network.

use std::collections::BTreeMap;

use anyhow::{Result, anyhow};
use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};
use regex_lite::Captures;

use crate::notebook::pattern;

/// What JupyterLab's MathJax knows and the converter does not, or takes otherwise.
const MACROS: [(&str, &str); 3] = [
    // `page.css` draws a box around this colour.
    ("boxed", r"{\color[RGB]{0,0,1} #1}"),
    ("substack", r"\begin{subarray}{c} #1 \end{subarray}"),
    ("tag", r"\qquad(\mathrm{#1})"),
];

/// The same where no macro will do: patterns, and what takes their place.
const SPELLINGS: [(&str, &str); 10] = [
    // JupyterLab numbers no equation.
    (r"\\(begin|end)\{(equation|align|alignat|gather|multline)\}", r"\$1{$2*}"),
    (r"\\label\{[^}]*\}|\\(nonumber|notag|small|normalsize|[lL]arge|LARGE|[hH]uge)\b", ""),
    (r"\\(begin|end)\{split\}", r"\$1{aligned}"),
    (r"\\(begin|end)\{smallmatrix\}", r"\$1{matrix}"),
    (r"\\begin\{eqnarray\*?\}", r"\begin{darray}{rcl}"),
    (r"\\end\{eqnarray\*?\}", r"\end{darray}"),
    (r"\\[hm]box\b", r"\text"),
    (r"\\textcolor(\{[^}]*\})\{", r"{\color$1 "),
    (r"\\DeclareMathOperator\*?\{(\\\w+)\}(\{[^}]*\})", r"\def$1{\operatorname$2}"),
    // The converter would leave this `<` unescaped.
    (r"\\operatorname\*?\s*(\{[^}]*<)", r"\mathrm$1"),
];

/// A macro's name, and its body with braces up to four deep.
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

    pub fn mathml(&mut self, tex: &str, is_display: bool) -> Result<String> {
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
        let converted = converter.convert_with_local_state(&tex, display);
        Ok(converted.map_err(|error| anyhow!("{error}"))?.mathml)
    }
}

fn respelled(tex: &str) -> String {
    // In `\text`, MathJax takes `%` and the like as they are, and a formula between dollars.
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
        Typesetter::new().mathml(tex, true).unwrap()
    }

    #[test]
    fn what_mathjax_takes_means_the_same_here() {
        assert!(mathml(r"\frac{1}{5}").contains("<mfrac>"));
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

    #[test]
    fn a_macro_serves_later_formulas_unless_it_is_faulty() {
        let mut typesetter = Typesetter::new();
        assert!(typesetter.mathml(r"\def\bad{\nosuch}", true).is_err());
        typesetter.mathml(r"\newcommand{\E}[1]{\mathbb{E}[#1]}", true).unwrap();
        assert_eq!(typesetter.mathml(r"\E{X}", true).unwrap(), mathml(r"\mathbb{E}[X]"));
    }

    #[test]
    fn text_stays_text() {
        for tex in [r"\text{<img src=x>}", r"\operatorname{<img src=x>}", r"<img src=x>"] {
            let mathml = Typesetter::new().mathml(tex, true).unwrap_or_default();
            assert!(!mathml.contains("<img"), "{mathml}");
        }
    }
}
