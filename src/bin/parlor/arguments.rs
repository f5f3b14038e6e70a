//! The command line, read and checked.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::Path;

use lexopt::Arg;
use parlor::Seed;

use crate::Result;

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    Help,
    Version,
    Check,
    RpslsWinner,
    RpslsPlay,
    RpslsSimulate,
    RpslsTournament,
    RpslsBot,
    TrapdoorsPlay,
    TrapdoorsSimulate,
    TrapdoorsBoard,
    TrapdoorsSolve,
}

/// The options that take no value.
const SWITCHES: &[&str] = &["code", "json", "fresh-boards"];
const SIMULATION: &[&str] = &["seed", "games", "threads", "csv", "plots", "json"];
pub const DUEL: &[&str] = &["opponent", "best-of", "moves"];
const TOURNAMENT: &[&str] =
    &["seed", "matches", "rounds", "moves", "threads", "csv", "plots", "json"];
const BOARD: &[&str] = &["seed", "board", "goal", "start", "chains", "trapdoors", "catapults"];
const FRESH: &[&str] = &["fresh-boards"];
const RULES: &[&str] = &["die", "finish", "players"];

/// Each command with the options that it takes.
const COMMANDS: [(&str, Command, &[&[&str]]); 10] = [
    ("check", Command::Check, &[&["json"]]),
    ("rpsls winner", Command::RpslsWinner, &[&["code"]]),
    ("rpsls play", Command::RpslsPlay, &[&["seed"], DUEL]),
    ("rpsls simulate", Command::RpslsSimulate, &[SIMULATION]),
    ("rpsls tournament", Command::RpslsTournament, &[TOURNAMENT]),
    ("rpsls bot", Command::RpslsBot, &[&["seed", "moves"]]),
    ("trapdoors play", Command::TrapdoorsPlay, &[BOARD, RULES]),
    ("trapdoors simulate", Command::TrapdoorsSimulate, &[BOARD, RULES, SIMULATION, FRESH]),
    ("trapdoors board", Command::TrapdoorsBoard, &[BOARD, RULES]),
    ("trapdoors solve", Command::TrapdoorsSolve, &[BOARD, RULES, &["json"]]),
];

const SEE_HELP: &str = "See `parlor --help`.";

pub struct Arguments {
    pub command: Command,
    /// The words after the command.
    pub moves: Vec<String>,
    options: BTreeMap<String, Vec<OsString>>,
}

impl Arguments {
    pub fn from_env() -> Result<Self> {
        let (mut words, mut options) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        let without_options =
            |command| Ok(Self { command, moves: Vec::new(), options: BTreeMap::new() });
        let is_known =
            |name: &str| COMMANDS.iter().any(|command| command.2.concat().contains(&name));
        let mut parser = lexopt::Parser::from_env();
        while let Some(argument) = parser.next()? {
            match argument {
                Arg::Short('h') | Arg::Long("help") => return without_options(Command::Help),
                Arg::Short('V') | Arg::Long("version") => return without_options(Command::Version),
                Arg::Value(word) => words.push(word.to_string_lossy().into_owned()),
                Arg::Long(name) if is_known(name) => {
                    let name = name.to_owned();
                    let value = if SWITCHES.contains(&name.as_str()) {
                        OsString::new()
                    } else {
                        parser.value()?
                    };
                    let is_blank = value.is_empty() && !SWITCHES.contains(&name.as_str());
                    if is_blank || value.to_string_lossy().starts_with("--") {
                        return Err(format!("--{name} needs a value. {SEE_HELP}").into());
                    }
                    if options.contains_key(&name) && name != "board" {
                        return Err(format!("--{name} is given twice.").into());
                    }
                    options.entry(name).or_default().push(value);
                }
                other => return Err(format!("{}. {SEE_HELP}", other.unexpected()).into()),
            }
        }
        if words.first().map_or(options.is_empty(), |word| word == "help") {
            return without_options(Command::Help);
        }
        let name_length = if words.first().is_some_and(|word| word == "check") { 1 } else { 2 };
        let moves = words.split_off(words.len().min(name_length));
        let name = words.join(" ");
        let Some(&(_, command, allowed)) = COMMANDS.iter().find(|command| command.0 == name) else {
            let all = COMMANDS.map(|command| command.0).join(", ");
            let typed = format!("parlor {name}");
            return Err(
                format!("`{}` is not a command. The commands are: {all}.", typed.trim()).into()
            );
        };
        if let Some(option) =
            options.keys().find(|option| !allowed.concat().contains(&option.as_str()))
        {
            return Err(format!("`{name}` does not take --{option}. {SEE_HELP}").into());
        }
        let takes_words = [Command::Check, Command::RpslsWinner, Command::RpslsBot];
        if let Some(word) = moves.first().filter(|_| !takes_words.contains(&command)) {
            return Err(format!("`{name}` takes only options, not \"{word}\". {SEE_HELP}").into());
        }
        Ok(Self { command, moves, options })
    }

    pub fn has(&self, option: &str) -> bool {
        self.options.contains_key(option)
    }

    pub fn path(&self, option: &str) -> Option<&Path> {
        self.paths(option).pop()
    }

    pub fn paths(&self, option: &str) -> Vec<&Path> {
        self.options.get(option).into_iter().flatten().map(Path::new).collect()
    }

    pub fn text(&self, option: &str) -> Option<String> {
        self.path(option).map(|value| value.to_string_lossy().into())
    }

    /// Reads `1000`, `1_000` and `1e3` alike.
    pub fn number<T: TryFrom<u64>>(&self, option: &str) -> Result<Option<T>> {
        let Some(text) = self.text(option) else {
            return Ok(None);
        };
        let plain = text.replace('_', "");
        let (digits, zeros) = plain.split_once(['e', 'E']).unwrap_or((&plain, "0"));
        let is_whole =
            |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
        if !is_whole(digits) || !is_whole(zeros) {
            return Err(format!(
                "--{option} takes a whole number such as 1000, 1_000 or 1e3, not \"{text}\"."
            )
            .into());
        }
        let number =
            || digits.parse::<u64>().ok()?.checked_mul(10u64.checked_pow(zeros.parse().ok()?)?);
        match number().and_then(|number| number.try_into().ok()) {
            None => Err(format!("--{option} {text} is too large. {SEE_HELP}").into()),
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
        Ok(self.text("seed").map_or_else(|| Ok(Seed::fresh()), |text| text.parse())?)
    }

    pub fn games(&self) -> Result<u64> {
        Ok(self.number("games")?.unwrap_or(1000))
    }

    /// Refuses two options that contradict each other.
    pub fn refuse_both(&self, one: &str, other: &str, why: &str) -> Result {
        if self.has(one) && self.has(other) {
            return Err(format!("--{one} and --{other} do not go together: {why}.").into());
        }
        Ok(())
    }
}
