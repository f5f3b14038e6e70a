//! The terminal program for both games. It parses arguments, calls the library and prints results.

/// Returns an error with a formatted message.
macro_rules! refuse {
    ($($message:tt)*) => { return Err(format!($($message)*).into()) };
}

mod arguments;
mod check;
mod commands;
mod output;
mod players;
mod report;
mod rpsls;
mod trapdoors;

use std::error::Error;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    match commands::run() {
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

fn is_caused_by(error: &(dyn Error + 'static), kind: ErrorKind) -> bool {
    std::iter::successors(Some(error), |&error| error.source())
        .filter_map(|error| error.downcast_ref::<io::Error>())
        .any(|error| error.kind() == kind)
}
