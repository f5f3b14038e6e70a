//! Both games in a terminal: arguments in, a library call, text out.

mod arguments;
mod check;
mod output;
mod players;
mod report;
mod rpsls;
mod trapdoors;

use std::error::Error;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use arguments::{Arguments, Command, DUEL};
use parlor::rpsls::Move;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    match run() {
        // A closed pipe is not a failure: a program such as `head` closes it when it has read
        // enough.
        Err(error) if !is_caused_by(error.as_ref(), ErrorKind::BrokenPipe) => {
            let message: String = error.to_string().replace(char::is_control, "\u{fffd}");
            let _ = writeln!(io::stderr(), "parlor: {message}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn run() -> Result {
    let arguments = Arguments::from_env()?;
    match arguments.command {
        Command::Help => output::print(help()),
        Command::Version => output::print(concat!("parlor ", env!("CARGO_PKG_VERSION"))),
        Command::Check => check::run(&arguments),
        Command::RpslsWinner => rpsls::winner(&arguments),
        Command::RpslsPlay if DUEL.iter().any(|option| arguments.has(option)) => {
            players::duel(&arguments)
        }
        Command::RpslsPlay => rpsls::play(&arguments),
        Command::RpslsTournament => players::tournament(&arguments),
        Command::RpslsBot => players::bot(&arguments),
        Command::RpslsSimulate => rpsls::simulate(&arguments),
        Command::TrapdoorsPlay => trapdoors::play(&arguments),
        Command::TrapdoorsSimulate => trapdoors::simulate(&arguments),
        Command::TrapdoorsBoard => trapdoors::board(&arguments),
        Command::TrapdoorsSolve => trapdoors::solve(&arguments),
    }
}

/// The moves are filled in here, since a student may add or remove some.
fn help() -> String {
    let moves = Move::ALL.map(|choice| format!("{} {choice}", choice.number()));
    include_str!("help.txt").trim_end().replace("{moves}", &moves.join(", "))
}

fn is_caused_by(error: &(dyn Error + 'static), kind: ErrorKind) -> bool {
    std::iter::successors(Some(error), |&error| error.source())
        .filter_map(|error| error.downcast_ref::<io::Error>())
        .any(|error| error.kind() == kind)
}
