//! Prints the terminal program's output, as text for people or as data for other programs.

use std::fmt::Display;
use std::io::{self, Write};

use parlor::Seed;

use crate::Result;
use crate::arguments::Arguments;

pub fn print(text: impl Display) -> Result {
    Ok(writeln!(io::stdout(), "{text}")?)
}

/// Prints data for another program. If the user gave no `--seed`, the seed that was drawn goes to
/// stderr, so that the run can be repeated.
pub fn print_data(arguments: &Arguments, fresh_seed: Option<Seed>, data: &str) -> Result {
    if let Some(seed) = fresh_seed.filter(|_| !arguments.has("seed")) {
        writeln!(io::stderr(), "seed {seed}")?;
    }
    Ok(io::stdout().write_all(data.as_bytes())?)
}

/// Writes a JSON string. The library's texts hold no control characters other than line breaks.
pub fn json_string(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}

/// Writes a JSON object. Each value must already print as JSON, as a number does.
pub fn json_object(fields: &[(&str, &dyn Display)]) -> String {
    let fields: Vec<_> = fields.iter().map(|(key, value)| format!("\"{key}\": {value}")).collect();
    format!("{{{}}}", fields.join(", "))
}
