//! The list of commands, and reading a command line against it.

use std::ffi::OsString;

use lexopt::Arg;
use parlor::rpsls::Move;

use crate::arguments::{Arguments, SEE_HELP};
use crate::output::print;
use crate::players::{self, DUEL};
use crate::{Result, check, rpsls, trapdoors};

/// The names of some options, without their `--`.
type Options = &'static [&'static str];
type Action = fn(&Arguments) -> Result;

/// The options that take no value.
const SWITCHES: Options = &["code", "json", "fresh-boards"];
const SIMULATION: Options = &["seed", "games", "threads", "csv", "plots", "json"];
const TOURNAMENT: Options =
    &["seed", "matches", "rounds", "moves", "threads", "csv", "plots", "json"];
const BOARD: Options = &["seed", "board", "goal", "start", "chains", "trapdoors", "catapults"];
const RULES: Options = &["die", "finish", "players"];

/// Each command's name, the function that runs it, and the options that it takes.
const COMMANDS: [(&str, Action, &[Options]); 10] = [
    ("check", check::run, &[&["json"]]),
    ("rpsls winner", rpsls::winner, &[&["code"]]),
    ("rpsls play", players::play, &[&["seed"], DUEL]),
    ("rpsls simulate", rpsls::simulate, &[SIMULATION]),
    ("rpsls tournament", players::tournament, &[TOURNAMENT]),
    ("rpsls bot", players::bot, &[&["seed", "moves"]]),
    ("trapdoors play", trapdoors::play, &[BOARD, RULES]),
    ("trapdoors simulate", trapdoors::simulate, &[BOARD, RULES, SIMULATION, &["fresh-boards"]]),
    ("trapdoors board", trapdoors::board, &[BOARD, RULES]),
    ("trapdoors solve", trapdoors::solve, &[BOARD, RULES, &["json"]]),
];
/// The commands whose name may be followed by more words, such as two moves.
const COMMANDS_WITH_WORDS: [&str; 3] = ["check", "rpsls winner", "rpsls bot"];

/// Reads this program's command line, and runs the command that it names.
pub fn run() -> Result {
    let (mut words, mut arguments) = (Vec::new(), Arguments::default());
    let is_known = |name: &str| COMMANDS.iter().any(|command| command.2.concat().contains(&name));
    let mut parser = lexopt::Parser::from_env();
    while let Some(argument) = parser.next()? {
        match argument {
            Arg::Short('h') | Arg::Long("help") => return print_help(),
            Arg::Short('V') | Arg::Long("version") => {
                return print(concat!("parlor ", env!("CARGO_PKG_VERSION")));
            }
            Arg::Value(word) => words.push(word.to_string_lossy().into_owned()),
            Arg::Long(name) if is_known(name) => {
                let name = name.to_owned();
                let value = read_value(&name, &mut parser)?;
                if arguments.has(&name) && name != "board" {
                    refuse!("--{name} is given twice.");
                }
                arguments.options.push((name, value));
            }
            other => refuse!("{}. {SEE_HELP}", other.unexpected()),
        }
    }
    if words.first().map_or(arguments.options.is_empty(), |word| word == "help") {
        return print_help();
    }

    let name_length = if words.first().is_some_and(|word| word == "check") { 1 } else { 2 };
    arguments.words = words.split_off(words.len().min(name_length));
    let name = words.join(" ");
    let Some(&(name, action, allowed)) = COMMANDS.iter().find(|command| command.0 == name) else {
        let (typed, all) = (format!("parlor {name}"), COMMANDS.map(|command| command.0));
        refuse!("`{}` is not a command. The commands are: {}.", typed.trim(), all.join(", "));
    };
    for (option, _) in &arguments.options {
        if !allowed.concat().contains(&option.as_str()) {
            refuse!("`{name}` does not take --{option}. {SEE_HELP}");
        }
    }
    if let Some(word) = arguments.words.first().filter(|_| !COMMANDS_WITH_WORDS.contains(&name)) {
        refuse!("`{name}` takes only options, not \"{word}\". {SEE_HELP}");
    }
    action(&arguments)
}

/// Reads the value that follows an option. A flag such as `--json` gets an empty value.
fn read_value(option: &str, parser: &mut lexopt::Parser) -> Result<OsString> {
    if SWITCHES.contains(&option) {
        return Ok(OsString::new());
    }
    let value = parser.value()?;
    if value.is_empty() || value.to_string_lossy().starts_with("--") {
        refuse!("--{option} needs a value. {SEE_HELP}");
    }
    Ok(value)
}

/// Prints the help. Its list of moves is filled in here, since a student may add or remove some.
fn print_help() -> Result {
    let moves = Move::ALL.map(|choice| format!("{} {choice}", choice.number()));
    print(include_str!("help.txt").trim_end().replace("{moves}", &moves.join(", ")))
}
