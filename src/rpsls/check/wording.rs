//! What the printed result of a game must show, in whatever words.

use std::collections::BTreeMap;

use super::assignment::NAMES;
use crate::checking::trial::fail;
use crate::rpsls::game::rules::Rule;

/// Both moves will do for the rule, as its verb may be put in other words.
pub(super) fn expect_rule_told(told: &str, rule: Rule) -> Result<(), String> {
    let told = told.to_lowercase();
    let was_told = |words: &str| told.contains(&words.to_lowercase());
    if !(was_told(rule.verb) || was_told(rule.winner.name()) && was_told(rule.loser.name())) {
        fail!("it did not print the rule that decided the game, \"{rule}\"");
    }
    let backwards = format!("{} {} {}", rule.loser, rule.verb, rule.winner);
    if was_told(&backwards) {
        fail!("it printed \"{backwards}\", but the rule is \"{rule}\"");
    }
    Ok(())
}

/// The ways in which games were told.
#[derive(Default)]
pub(super) struct Reports {
    /// One text as it was printed, for each that differs in more than the rule and the moves.
    by_pattern: BTreeMap<String, String>,
}

impl Reports {
    pub(super) fn add(&mut self, told: &str, rule: Rule, yours: usize, theirs: usize) {
        // The rule goes as a whole, or the order of its moves would set wins apart from losses.
        let pattern = (told.to_lowercase())
            .replace(&rule.to_string().to_lowercase(), "RULE")
            .replace(&NAMES[yours].to_lowercase(), "YOURS")
            .replace(&NAMES[theirs].to_lowercase(), "THEIRS");
        self.by_pattern.entry(pattern).or_insert_with(|| told.into());
    }

    /// A text of these that has only lines that one of the others has too.
    fn one_within(&self, others: &Self) -> Option<&str> {
        for (pattern, told) in &self.by_pattern {
            if others.by_pattern.keys().any(|other| has_lines_in_order(other, pattern)) {
                return Some(told.trim());
            }
        }
        None
    }
}

fn has_lines_in_order(text: &str, wanted: &str) -> bool {
    let mut rest = text.lines();
    wanted.lines().all(|wanted| rest.any(|line| line == wanted))
}

/// To name the winner, a win and a loss must each say something that the other does not.
pub(super) fn expect_winner_told(wins: &Reports, losses: &Reports) -> Result<(), String> {
    for (ending, other, example) in
        [("loss", "win", losses.one_within(wins)), ("win", "loss", wins.one_within(losses))]
    {
        if let Some(told) = example {
            fail!(
                "apart from the moves and the rule, a {ending} prints nothing that a {other} does \
                 not. Print who won. One {ending} printed \"{told}\""
            );
        }
    }
    Ok(())
}
