//! The conditions under which an exact value holds.

/// What exact values assume. Every table, chart or sentence with an exact value must state this.
#[derive(Clone, Copy)]
pub(crate) struct Assumption {
    /// The words that follow "exact for" in a caption. They stay true after any edit to the game.
    pub(crate) words: &'static str,
    /// A sentence that is shown if an edited function is known to break the assumption.
    pub(crate) warning: Option<&'static str>,
}

impl Assumption {
    /// The warning for the first of `functions` that fails its check, if any does.
    pub(crate) fn warning_for(functions: &[&str], fails: fn(&str) -> bool) -> Option<String> {
        let function = functions.iter().find(|function| fails(function))?;
        Some(format!("`{function}` fails its check, so the exact values may no longer apply."))
    }

    /// Adds the assumption and any warning to the subtitle of values that are all exact.
    pub(crate) fn after(self, subtitle: &str) -> String {
        format!("{subtitle}; {}", self.text())
    }

    /// Like `after`, for exact values beside simulated ones. It says which of the two are exact.
    pub(crate) fn after_simulated(self, subtitle: &str) -> String {
        format!("{subtitle}; the expected values are {}", self.text())
    }

    /// Adds the warning, if there is one, after a whole sentence that states the assumption.
    pub(crate) fn warn_after(self, sentence: String) -> String {
        self.warning.map(|warning| format!("{sentence} {warning}")).unwrap_or(sentence)
    }

    fn text(self) -> String {
        let warning = self.warning.map(|warning| format!(". {warning}")).unwrap_or_default();
        format!("exact for {}{warning}", self.words)
    }
}
