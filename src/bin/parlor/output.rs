//! What is printed, for people and for programs.

use std::fmt::Display;
use std::io::{self, Write};

use parlor::Seed;

use crate::Result;
use crate::arguments::Arguments;

pub fn print(text: impl Display) -> Result {
    Ok(writeln!(io::stdout(), "{text}")?)
}

/// Prints data for another program. A fresh seed is reported on stderr.
pub fn print_data(arguments: &Arguments, fresh_seed: Option<Seed>, data: &str) -> Result {
    if let Some(seed) = fresh_seed.filter(|_| !arguments.has("seed")) {
        writeln!(io::stderr(), "seed {seed}")?;
    }
    Ok(io::stdout().write_all(data.as_bytes())?)
}

/// A JSON string. It escapes no control characters, since the library's messages have none.
pub fn json_string(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// The values must be JSON already, as numbers and lists of them are.
pub fn json_object(fields: &[(&str, &dyn Display)]) -> String {
    let fields: Vec<_> = fields.iter().map(|(key, value)| format!("\"{key}\": {value}")).collect();
    format!("{{{}}}", fields.join(", "))
}
