//! What a command was given on the command line, read as numbers, paths and other values.

use std::{ffi::OsString, path::Path, str::FromStr};

use parlor::Seed;

use crate::Result;

pub const SEE_HELP: &str = "See `parlor --help`.";

#[derive(Default)]
pub struct Arguments {
    /// The words after the command's name.
    pub words: Vec<String>,
    /// Each option's name, without its `--`, and its value.
    pub options: Vec<(String, OsString)>,
}

impl Arguments {
    pub fn has(&self, option: &str) -> bool {
        self.path(option).is_some()
    }

    pub fn path(&self, option: &str) -> Option<&Path> {
        self.paths(option).pop()
    }

    pub fn paths(&self, option: &str) -> Vec<&Path> {
        let given = self.options.iter().filter(|(name, _)| name == option);
        given.map(|(_, value)| Path::new(value)).collect()
    }

    pub fn text(&self, option: &str) -> Option<String> {
        self.path(option).map(|value| value.to_string_lossy().into())
    }

    /// Reads an option as one of the library's types, such as a seed or a finish rule.
    pub fn parsed<T: FromStr<Err = parlor::Error>>(&self, option: &str) -> Result<Option<T>> {
        Ok(self.text(option).map(|text| text.parse()).transpose()?)
    }

    /// Reads an option as a whole number, which may be written as `1000`, `1_000` or `1e3`.
    pub fn number<T: TryFrom<u64>>(&self, option: &str) -> Result<Option<T>> {
        let Some(text) = self.text(option) else {
            return Ok(None);
        };
        let plain = text.replace('_', "");
        let (digits, zeros) = plain.split_once(['e', 'E']).unwrap_or((&plain, "0"));
        let is_whole =
            |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
        if !is_whole(digits) || !is_whole(zeros) {
            refuse!("--{option} takes a whole number such as 1000, 1_000 or 1e3, not \"{text}\".");
        }
        let number =
            || digits.parse::<u64>().ok()?.checked_mul(10u64.checked_pow(zeros.parse().ok()?)?);
        match number().and_then(|number| number.try_into().ok()) {
            None => refuse!("--{option} {text} is too large. {SEE_HELP}"),
            number => Ok(number),
        }
    }

    /// Returns `set(to, number)` if the option was given, and otherwise `to` unchanged.
    pub fn apply<T, N: TryFrom<u64>>(&self, option: &str, to: T, set: fn(T, N) -> T) -> Result<T> {
        match self.number(option)? {
            Some(number) => Ok(set(to, number)),
            None => Ok(to),
        }
    }

    /// The seed that was given, or a fresh one.
    pub fn seed(&self) -> Result<Seed> {
        Ok(self.parsed("seed")?.unwrap_or_else(Seed::fresh))
    }

    pub fn games(&self) -> Result<u64> {
        Ok(self.number("games")?.unwrap_or(1000))
    }

    /// Refuses two options that contradict each other.
    pub fn refuse_both(&self, one: &str, other: &str, why: &str) -> Result {
        if self.has(one) && self.has(other) {
            refuse!("--{one} and --{other} do not go together: {why}.");
        }
        Ok(())
    }
}
