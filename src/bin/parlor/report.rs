//! Where the results of `simulate` go: the terminal, a CSV file, a folder of charts.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use parlor::{Figure, Seed};

use crate::Result;
use crate::arguments::Arguments;
use crate::output::{print, print_data};

/// What a tally has to give, in either game.
pub struct Report {
    pub summary: String,
    pub json: String,
    /// Each with its file's name. Empty without `--plots`.
    pub charts: Vec<(&'static str, Figure)>,
}

pub fn deliver(
    arguments: &Arguments,
    seed: Seed,
    write_csv: impl Fn(&mut (dyn Write + Send)) -> parlor::Result<()>,
    tally: impl Fn() -> Result<Report>,
) -> Result {
    prepare_destinations(arguments)?;
    if csv_is_printed(arguments) {
        print_data(arguments, Some(seed), "")?;
        return Ok(write_csv(&mut io::stdout())?);
    }
    let Report { summary, json, charts } = tally()?;
    let mut written = String::new();
    if let Some(folder) = arguments.path("plots") {
        for (name, chart) in charts {
            chart.save(folder.join(name))?;
            written += &format!("\nWrote {}", folder.join(name).display());
        }
    }
    if let Some(path) = arguments.path("csv") {
        write_csv(&mut File::create(path).map_err(|cause| cannot_write(path, &cause))?)?;
        written += &format!("\nWrote {}", path.display());
    }
    if arguments.has("json") {
        print_data(arguments, Some(seed), &format!("{json}\n"))
    } else {
        print(format!("{summary}\n{written}").trim_end())
    }
}

/// With `--csv -` the rows are all that is wanted, and they should start at once.
fn csv_is_printed(arguments: &Arguments) -> bool {
    arguments.text("csv").is_some_and(|file| file == "-")
}

/// Finds what is wrong with the destinations before any game is played.
fn prepare_destinations(arguments: &Arguments) -> Result {
    if csv_is_printed(arguments) {
        arguments.refuse_both("csv", "json", "both would be printed")?;
        return arguments.refuse_both("csv", "plots", "name a file for the rows, not -");
    }
    if let Some(folder) = arguments.path("plots") {
        fs::create_dir_all(folder)
            .map_err(|cause| format!("Could not make the folder {}: {cause}.", folder.display()))?;
    }
    let Some(file) = arguments.path("csv") else {
        return Ok(());
    };
    let real = |option| arguments.path(option).and_then(|path| path.canonicalize().ok());
    if real("csv").is_some() && real("csv") == real("board") {
        return Err("--csv would overwrite the --board file.".into());
    }
    // Tried without changing it, since the run may yet be refused. A pipe can be opened only once.
    let tried = match file.metadata() {
        Ok(kind) if !kind.is_file() && !kind.is_dir() => Ok(()),
        Ok(_) => File::options().append(true).open(file).map(drop),
        Err(_) => File::create_new(file).map(drop).and_then(|()| fs::remove_file(file)),
    };
    Ok(tried.map_err(|cause| cannot_write(file, &cause))?)
}

fn cannot_write(file: &Path, cause: &io::Error) -> String {
    format!("Could not write {}: {cause}.", file.display())
}
