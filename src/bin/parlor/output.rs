//! Where results go: the terminal, a CSV file, a folder of charts.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use parlor::{Figure, Seed};

use crate::Result;
use crate::arguments::Arguments;

pub fn print(text: impl Display) -> Result {
    Ok(writeln!(io::stdout(), "{text}")?)
}

/// Prints data for another program. A seed that nobody chose is reported beside it, on stderr.
pub fn print_data(arguments: &Arguments, fresh_seed: Option<Seed>, data: &str) -> Result {
    if let Some(seed) = fresh_seed.filter(|_| !arguments.has("seed")) {
        writeln!(io::stderr(), "seed {seed}")?;
    }
    Ok(io::stdout().write_all(data.as_bytes())?)
}

/// The values are numbers, or lists and objects of them, so nothing needs escaping.
pub fn json_object(fields: &[(&str, &dyn Display)]) -> String {
    let fields: Vec<_> = fields.iter().map(|(key, value)| format!("\"{key}\": {value}")).collect();
    format!("{{{}}}", fields.join(", "))
}

pub type WriteCsv<'a> = &'a dyn Fn(&mut (dyn Write + Send)) -> parlor::Result<()>;

/// What `simulate` has to give, in either game.
pub struct Report<'a> {
    pub seed: Seed,
    pub summary: String,
    pub json: String,
    pub write_csv: WriteCsv<'a>,
    pub charts: &'a dyn Fn() -> parlor::Result<Vec<(&'static str, Figure)>>,
}

/// With `--csv -` the rows are all that is wanted, and they should start at once.
pub fn csv_is_printed(arguments: &Arguments) -> bool {
    arguments.text("csv").is_some_and(|file| file == "-")
}

pub fn print_csv(arguments: &Arguments, seed: Seed, write_csv: WriteCsv) -> Result {
    print_data(arguments, Some(seed), "")?;
    Ok(write_csv(&mut io::stdout())?)
}

/// Finds what is wrong with the destinations before any game is played.
pub fn prepare_destinations(arguments: &Arguments) -> Result {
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

impl Report<'_> {
    pub fn deliver(&self, arguments: &Arguments) -> Result {
        let mut written = String::new();
        if let Some(folder) = arguments.path("plots") {
            for (name, chart) in (self.charts)()? {
                chart.save(folder.join(name))?;
                written += &format!("\nWrote {}", folder.join(name).display());
            }
        }
        if let Some(path) = arguments.path("csv") {
            let mut file = File::create(path).map_err(|cause| cannot_write(path, &cause))?;
            (self.write_csv)(&mut file)?;
            written += &format!("\nWrote {}", path.display());
        }
        if arguments.has("json") {
            print_data(arguments, Some(self.seed), &format!("{}\n", self.json))
        } else {
            print(format!("{}\n{written}", self.summary).trim_end())
        }
    }
}
