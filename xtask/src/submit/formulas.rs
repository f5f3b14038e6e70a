//! LaTeX as MathML, which a browser typesets with no script and no network.

use anyhow::{Result, anyhow};
use pulldown_latex::config::DisplayMode;
use pulldown_latex::{Parser, RenderConfig, Storage, push_mathml};
use regex_lite::Captures;

use crate::notebook::pattern;

/// What JupyterLab's MathJax knows and the converter does not. Neither numbers equations.
const MACROS: &str = concat!(
    r"\def\label#1{}\def\nonumber{}\def\notag{}\def\tag#1{\qquad\text{(#1)}}",
    r"\def\lvert{|}\def\rvert{|}\def\lVert{\|}\def\rVert{\|}\def\mbox{\text}\def\hbox{\text}",
    r"\def\boxed#1{\underline{\underline{#1}}}\def\mathscr{\mathcal}\def\bm{\boldsymbol}",
    r"\def\small{}\def\normalsize{}\def\large{}\def\Large{}\def\LARGE{}\def\huge{}\def\Huge{}",
    r"\def\DeclareMathOperator#1#2{\def#1{\operatorname{#2}}}",
);

const TAG_OR_LESS: &str = r"<(/?m(ath|[inos]|text|space|row|frac|sqrt|root|sub|sup|subsup|under|over|underover|table|t[rd]|style|padded|phantom|multiscripts|prescripts)\b)?";

/// Typesets a page's formulas in order, since one may define macros for those below it.
pub struct Typesetter {
    definitions: String,
}

impl Typesetter {
    pub fn new() -> Self {
        Self { definitions: MACROS.into() }
    }

    pub fn mathml(&mut self, tex: &str, is_display: bool) -> Result<String> {
        let tex = respelled(tex);
        let (storage, all) = (Storage::new(), format!("{}{tex}\n", self.definitions));
        let earlier = Parser::new(&self.definitions, &storage).count();
        let events = Parser::new(&all, &storage).skip(earlier).collect::<Result<Vec<_>, _>>();
        let events = events.map_err(|error| anyhow!("{error}"))?;
        let display_mode = if is_display { DisplayMode::Block } else { DisplayMode::Inline };
        let config = RenderConfig { display_mode, ..Default::default() };
        let mut mathml = String::new();
        push_mathml(&mut mathml, events.into_iter().map(Ok::<_, std::fmt::Error>), config)?;
        if pattern(r"\\(def|let|DeclareMathOperator)\b").is_match(&tex) {
            self.definitions = all;
        }
        // The converter leaves a `<` in an operator's name as it is.
        let escape = |found: &Captures| found.get(1).map_or("&lt;", |_| &found[0]).to_owned();
        Ok(pattern(TAG_OR_LESS).replace_all(&mathml, escape).into())
    }
}

/// Spellings that the converter does not take, and that no macro can stand for.
fn respelled(tex: &str) -> String {
    let side = r"((?:[^{}]|\{[^{}]*\})*?)";
    let infix = |word| pattern(&format!(r"(\{{|^){side}\\{word}\b{side}(\}}|$)"));
    let as_def = |found: &Captures| {
        let count = found.get(2).and_then(|count| count.as_str().parse().ok()).unwrap_or(0);
        (1..=count).fold(format!(r"\def{}", &found[1]), |def, n: u8| format!("{def}#{n}"))
    };
    let tex = pattern(r"\\(?:re)?newcommand\s*\{?(\\[A-Za-z]+)\}?\s*(?:\[(\d)\])?")
        .replace_all(tex, as_def);
    let tex = infix("over").replace_all(&tex, r"$1\frac{$2}{$3}$4");
    let tex = infix("choose").replace_all(&tex, r"$1\binom{$2}{$3}$4");
    let tex = pattern(r"\\begin\{eqnarray\*?\}").replace_all(&tex, r"\begin{darray}{rcl}");
    pattern(r"\\end\{eqnarray\*?\}").replace_all(&tex, r"\end{darray}").into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mathml(tex: &str) -> String {
        Typesetter::new().mathml(tex, false).unwrap()
    }

    #[test]
    fn older_spellings_mean_the_same() {
        assert!(mathml(r"\frac{1}{5}").contains("<mfrac>"));
        assert_eq!(mathml(r"x = {1 \over 5^{2}} y"), mathml(r"x = {\frac{1}{5^{2}}} y"));
        assert_eq!(mathml(r"n \choose k"), mathml(r"\binom{n}{k}"));
        assert!(mathml(r"\begin{eqnarray} a &=& b \label{c} \end{eqnarray}").contains("<mtable"));
    }

    #[test]
    fn a_macro_serves_later_formulas() {
        let mut typesetter = Typesetter::new();
        assert!(typesetter.mathml(r"\E", false).is_err());
        typesetter.mathml(r"\newcommand{\E}{\mathbb{E}} x", false).unwrap();
        assert_eq!(typesetter.mathml(r"\E", false).unwrap(), mathml(r"\mathbb{E}"));
    }

    #[test]
    fn text_stays_text() {
        for tex in [r"\text{<img src=x>}", r"\operatorname{<img src=x>}", r"<img src=x>"] {
            assert!(!mathml(tex).contains("<img"), "{}", mathml(tex));
        }
    }
}
