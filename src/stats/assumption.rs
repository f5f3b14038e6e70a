//! The assumptions behind an *exact* value, which is one calculated from the rules, not simulated.

/// What the exact (calculated, not simulated) values assume about the game. Every table, chart or
/// sentence that shows an exact value must state this assumption.
#[derive(Clone, Copy)]
pub(crate) struct Assumption {
    /// The words that follow "exact for" in a caption, such as "a fair die". They name the rules
    /// that the calculation assumed, so the caption stays true even if a student edits the game.
    pub(crate) words: &'static str,
    /// A warning to show if a student's edit is known to make the calculated values wrong.
    pub(crate) warning: Option<&'static str>,
}

impl Assumption {
    /// Returns a warning that the calculated probabilities may not apply, if any of the graded
    /// `functions` fails its check. The warning names the first one that fails.
    pub(crate) fn warning_for(functions: &[&str], fails: fn(&str) -> bool) -> Option<String> {
        let function = functions.iter().find(|function| fails(function))?;
        Some(format!("`{function}` fails its check, so the exact values may no longer apply."))
    }

    /// Appends the assumption and any warning to the subtitle of a table or chart that shows only
    /// exact (calculated) values.
    pub(crate) fn after(self, subtitle: &str) -> String {
        format!("{subtitle}; {}", self.text())
    }

    /// Appends what the calculated values assume, such as a fair die, to the subtitle of a table or
    /// chart that shows them as "expected" values beside simulated ones.
    pub(crate) fn after_simulated(self, subtitle: &str) -> String {
        format!("{subtitle}; the expected values are {}", self.text())
    }

    /// Appends a warning to `sentence` if a student's edit may make the calculated values wrong.
    pub(crate) fn warn_after(self, sentence: String) -> String {
        self.warning.map(|warning| format!("{sentence} {warning}")).unwrap_or(sentence)
    }

    fn text(self) -> String {
        let warning = self.warning.map(|warning| format!(". {warning}")).unwrap_or_default();
        format!("exact for {}{warning}", self.words)
    }
}
