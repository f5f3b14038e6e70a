//! Where the results of `simulate` go: the terminal, a CSV file, a folder of charts.

use std::io::{self, ErrorKind, Write};
use std::path::Path;

use parlor::{Figure, Seed};

use crate::arguments::Arguments;
use crate::output::{print, print_data};
use crate::{Result, is_caused_by};

/// A simulation's or tournament's results in each output form: text, JSON and charts.
pub struct Report {
    pub summary: String,
    pub json: String,
    /// The charts, each with its file's name. There are none without `--plots`.
    pub charts: Vec<(&'static str, Figure)>,
}

/// Plays the games, and writes the summary, JSON, CSV or charts that the options ask for. It plays
/// them by calling `tally_with_csv` if `--csv` was given, and otherwise `tally`.
pub fn deliver<T>(
    arguments: &Arguments,
    seed: Seed,
    tally: impl Fn() -> parlor::Result<T>,
    tally_with_csv: impl Fn(&mut dyn Write) -> parlor::Result<T>,
    report: impl Fn(&T) -> Result<Report>,
) -> Result {
    if arguments.text("csv").is_some_and(|file| file == "-") {
        arguments.refuse_both("csv", "json", "both would be printed")?;
        arguments.refuse_both("csv", "plots", "name a file for the rows, not -")?;
        print_data(arguments, Some(seed), "")?;
        return Ok(tally_with_csv(&mut io::stdout()).map(drop)?);
    }
    let real = |option| arguments.paths(option).into_iter().flat_map(Path::canonicalize);
    if real("csv").any(|csv| real("board").any(|board| board == csv)) {
        refuse!("--csv would overwrite the --board file.");
    }
    if let Some(folder) = arguments.path("plots") {
        std::fs::create_dir_all(folder)
            .map_err(|cause| format!("Could not make the folder {}: {cause}.", folder.display()))?;
    }
    let mut written = String::new();
    let totals = match arguments.path("csv") {
        None => tally()?,
        Some(path) => match parlor::write_file(path, |file| tally_with_csv(file)) {
            // The CSV went to a pipe whose reader has closed it. Play the games again without CSV,
            // so that the summary can still be printed.
            Err(error) if is_caused_by(&error, ErrorKind::BrokenPipe) => tally()?,
            totals => {
                written += &format!("\nWrote {}", path.display());
                totals?
            }
        },
    };
    let Report { summary, json, charts } = report(&totals)?;
    if let Some(folder) = arguments.path("plots") {
        for (name, chart) in charts {
            chart.save(folder.join(name))?;
            written += &format!("\nWrote {}", folder.join(name).display());
        }
    }
    if arguments.has("json") {
        print_data(arguments, Some(seed), &format!("{json}\n"))
    } else {
        print(format!("{summary}\n{written}").trim_end())
    }
}
