//! The jumps and settings that texts state, whatever their shape.

use super::rows::Row;
use super::words::{Kind, is_in, is_padding, number};
use crate::error::{Result, refuse};
use crate::text::quoted;
use crate::trapdoors::game::{setup::board::Jump, setup::board_options::BoardOptions};

const SIZES: &str = "size spaces squares length max";
const ENDS: &str = "last final finish end target winning home";
const UNITS: &str = "points turns rolls moves games minutes";
const UNCLEAR: &str = "should give the goal as in \"goal,100\". Start a title with \"# \".";

#[derive(Default)]
pub struct Contents {
    pub options: BoardOptions,
    pub jumps: Vec<(Jump, Option<String>)>,
    /// On the jumps that go against their kind: an error where they are listed kind by kind.
    pub notes: Vec<String>,
    pub is_by_kind: bool,
    /// A title that may be about the goal, which matters only if none is stated.
    pub unclear: Option<String>,
    pub has_a_goal: bool,
    pub of_file: String,
}

impl Contents {
    pub fn add(&mut self, [from, to]: [&str; 2], kind: Kind, line: usize) -> Result<()> {
        let (from, to) = (space(from, line)?, space(to, line)?);
        let place = format!("line {line}{}", self.of_file);
        if let Some(up) = kind.filter(|&up| up != (to > from)) {
            let kind = if up { "catapult, which leads up" } else { "trapdoor, which leads down" };
            self.notes.push(format!("On {place}, {from} to {to} is listed as a {kind}."));
        }
        self.jumps.push((Jump { from, to }, Some(place)));
        Ok(())
    }

    /// Takes in a row such as "start,1", "Goal square: 100, as printed" or "Mine (the goal is 50)".
    pub fn set(&mut self, row: &Row, is_title: bool) -> Result<bool> {
        let BoardOptions { goal, start, chains } = &mut self.options;
        let text = row.text().to_lowercase();
        let words = text.split(|c: char| c.is_whitespace() || ":=();|_".contains(c));
        let mut words: Vec<_> = words.map(|word| word.trim_matches(['.', ','])).collect();
        words.retain(|word| !is_in("is of last", word) && !is_padding(word));
        let digits = |words: &[&str]| words.concat().contains(char::is_numeric);
        let has = |list| text.split(|c: char| !c.is_alphabetic()).any(|word| is_in(list, word));
        // Tells "My board, goal 20" from "Learning goal 20".
        let before = text.rsplit_once("goal").map_or("", |(before, _)| before.trim_end());
        let before = before.rsplit(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        let hints = text.contains("goal") || has(SIZES) || (words.len() <= 2 && has(ENDS));
        let at = match words[..] {
            ["start", at] if number(at).is_some() => {
                return agree(start, space(at, row.line)?, row);
            }
            ["chains", rule @ ("follow" | "stop")] => return agree(chains, rule.parse()?, row),
            ["goal", at, ref note @ ..] if digits(&[at]) && !digits(note) && !has(UNITS) => at,
            [.., "goal", at] if digits(&[at]) && is_in(" the with a", before) => at,
            _ if (hints && digits(&words)) || matches!(words[..], ["goal"] | ["goal", _]) => {
                let doubt = self.unclear.insert(format!("{row} {UNCLEAR}"));
                return if is_title { Ok(false) } else { refuse!("{doubt}") };
            }
            _ => return Ok(false),
        };
        self.has_a_goal = true;
        agree(goal, space(at, row.line)?, row)
    }
}

fn agree<T: Copy + Eq + std::fmt::Display>(set: &mut Option<T>, new: T, row: &Row) -> Result<bool> {
    match *set.get_or_insert(new) {
        other if other == new => Ok(true),
        other => refuse!("{row} disagrees with {other}, which was asked for or stated before."),
    }
}

fn space(cell: &str, line: usize) -> Result<u32> {
    let fault = match number(cell) {
        None => "is not the number of a space",
        // No board reaches 3,000, so only these could be thousands.
        Some(1.0..3.0) if cell.split_once(['.', ',']).is_some_and(|(_, rest)| rest.len() == 3) => {
            "could be decimals or thousands. Write it with digits only"
        }
        Some(number) if f64::from(number as u32) == number => return Ok(number as u32),
        Some(number) if number.fract() != 0.0 => "is not a whole number",
        Some(_) => "is off the board",
    };
    refuse!("On line {line}, {} {fault}.", quoted(cell))
}
