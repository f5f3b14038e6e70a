//! The goal, the start and the rule for chains, as a file states them.

use std::fmt;

use super::lists::space;
use super::prose::{Line, has_digits, joined_numbers, seems_to_list_jumps, starts_like_a_comment};
use super::words::{is_padding, number};
use crate::error::{Result, refuse};
use crate::trapdoors::game::setup::board_options::BoardOptions;

const SIZES: &[&str] = &["size", "spaces", "squares", "length", "max"];
const ENDS: &[&str] = &["last", "final", "finish", "end", "target", "winning", "home"];
const UNITS: &[&str] = &["points", "turns", "rolls", "moves", "games", "minutes"];
/// After any other word, as in "Learning goal 20", a goal need not be the board's.
const BEFORE_GOAL: &[&str] = &["", "the", "with", "a", "board", "game", "default"];
const UNCLEAR: &str = "should give the goal as in \"goal,100\". Start a title with \"# \".";

pub struct Settings {
    /// What was asked for, and what has been stated so far.
    pub options: BoardOptions,
    pub states_a_goal: bool,
    /// The message for a title that may be about the goal, which matters only if none is given.
    doubt: Option<String>,
}

/// What a line says about the settings.
enum Statement {
    Goal(String),
    Start(String),
    Chains(String),
    /// "Board size: 100" may mean a goal of 99 or of 100.
    Unclear,
    Nothing,
}

impl Settings {
    pub fn new(options: BoardOptions) -> Self {
        Self { options, states_a_goal: false, doubt: None }
    }

    /// Takes in a line such as "start,1" or "Goal square: 100", and says whether it was a setting.
    pub fn take(&mut self, line: &Line) -> Result<bool> {
        let may_hold_a_jump = joined_numbers(before_goal(&line.text.to_lowercase())) > 0;
        match statement(&line.text) {
            Statement::Goal(_) if may_hold_a_jump => self.apply(Statement::Unclear, line),
            statement => self.apply(statement, line),
        }
    }

    /// The same for a title, which is free to speak of sizes if the goal is given elsewhere.
    pub fn take_title(&mut self, line: &Line) -> Result<bool> {
        match statement(&line.text) {
            Statement::Goal(_) if seems_to_list_jumps(before_goal(&line.text.to_lowercase())) => {
                Ok(false)
            }
            Statement::Unclear => {
                self.doubt.get_or_insert_with(|| format!("{line} {UNCLEAR}"));
                Ok(false)
            }
            statement => self.apply(statement, line),
        }
    }

    fn apply(&mut self, statement: Statement, line: &Line) -> Result<bool> {
        let BoardOptions { goal, start, chains } = &mut self.options;
        match statement {
            Statement::Goal(at) => {
                agree(goal, space(&at, line.number)?, line)?;
                self.states_a_goal = true;
            }
            Statement::Start(at) => agree(start, space(&at, line.number)?, line)?,
            Statement::Chains(rule) => agree(chains, rule.parse()?, line)?,
            Statement::Unclear => refuse!("{line} {UNCLEAR}"),
            Statement::Nothing => return Ok(false),
        }
        Ok(true)
    }

    pub fn check_goal_is_clear(&self) -> Result<()> {
        match &self.doubt {
            Some(doubt) if self.options.goal.is_none() => refuse!("{doubt}"),
            _ => Ok(()),
        }
    }
}

fn statement(text: &str) -> Statement {
    let text = text.to_lowercase();
    let words: Vec<_> = (text.split(|c: char| c.is_whitespace() || ":=();|_".contains(c)))
        .map(|word| word.trim_matches(['.', ',']))
        .filter(|word| !["", "is", "of", "last"].contains(word) && !is_padding(word))
        .collect();
    let mentions = |list: &[&str]| only_letters(&text).any(|word| list.contains(&word));
    let has_a_number = has_digits(&text);
    match words[..] {
        _ if starts_like_a_comment(&text) => Statement::Nothing,
        ["start", at] if number(at).is_some() => Statement::Start(at.into()),
        ["chains", rule @ ("follow" | "stop")] => Statement::Chains(rule.into()),
        // "Goal: 100, as printed", but not "Goal: 150 points".
        ["goal", at, ref note @ ..]
            if has_digits(at) && !has_digits(&note.concat()) && !mentions(UNITS) =>
        {
            Statement::Goal(at.into())
        }
        // "My board (the goal is 50)".
        [.., "goal", at] if has_digits(at) && BEFORE_GOAL.contains(&word_before_goal(&text)) => {
            Statement::Goal(at.into())
        }
        ["goal"] | ["goal", _] => Statement::Unclear,
        _ if has_a_number && (text.contains("goal") || mentions(SIZES)) => Statement::Unclear,
        [_] | [_, _] if has_a_number && mentions(ENDS) => Statement::Unclear,
        _ => Statement::Nothing,
    }
}

fn only_letters(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic())
}

fn before_goal(text: &str) -> &str {
    text.rsplit_once("goal").map_or("", |(before, _)| before)
}

/// Empty after a comma, a bracket or a number.
fn word_before_goal(text: &str) -> &str {
    let before = before_goal(text).trim_end_matches(|c: char| c.is_whitespace() || c == '_');
    only_letters(before).next_back().unwrap_or_default()
}

fn agree<T: Copy + Eq + fmt::Display>(setting: &mut Option<T>, new: T, line: &Line) -> Result<()> {
    let old = *setting.get_or_insert(new);
    if old != new {
        refuse!("{line} disagrees with {old}, which was asked for or stated before.");
    }
    Ok(())
}
