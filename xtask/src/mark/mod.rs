//! `cargo mark`: runs the marker's checks on each student's `game/` folders, and writes the marks.

mod checker;
pub mod library;
mod package;
mod report;
mod sheets;
mod sources;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use anyhow::{Context, Result, bail, ensure};
use lexopt::Arg;
use serde_json::Value;

use crate::project::Project;
use crate::{cache, python};
use checker::Checker;
use library::{Library, read_folder};
use package::Package;
pub use report::{Part, Report};

pub const GAMES: [&str; 2] = ["rpsls", "trapdoors"];
/// Each compiles the dependencies for itself, so more would gain little.
const MAX_THREADS: usize = 4;

struct Options {
    submissions: PathBuf,
    games: Vec<&'static str>,
    out: PathBuf,
}

struct Student {
    name: String,
    /// Canvas's ID, or empty.
    id: String,
    is_late: bool,
    /// It has a folder for each game that was handed in.
    folder: PathBuf,
    /// Each game that could be checked, with its parts.
    results: BTreeMap<&'static str, Vec<Part>>,
    note: String,
}

pub fn run(project: &Project, arguments: &[OsString]) -> Result<()> {
    let options = parse(&project.checkout, arguments)?;
    sheets::ensure_writable(&options.out)?;
    let _lock = project.cache.lock("marking.lock")?;
    // A run that was stopped has left its files here.
    let folder = project.cache.join("marking");
    cache::remove(&folder)?;
    let outcome = mark_class(project, &options, &folder);
    _ = cache::remove(&folder);
    outcome
}

/// Checks one game in a student's finished zip as `cargo mark` will, except that parts that wait
/// stay waiting: a student's project does not have the marker's answers.
pub fn check_hand_in(project: &Project, zip: &Path, game: &str) -> Result<Report> {
    let _lock = project.cache.lock("checker.lock")?;
    // The package stays in the cache, so that the next hand-in compiles only what has changed.
    let folder = project.cache.join("checker");
    let (class, unpacked) = (folder.join("class"), folder.join("unpacked"));
    cache::write(&class.join("parlor.zip"), std::fs::read(zip)?)?;
    cache::remove(&unpacked)?;
    let student = unpack(project, &class, &unpacked)?.remove(0);
    let mut code = read_folder(&student.folder, &format!("src/{game}/game"))?;
    ensure!(!code.is_empty(), "no src/{game}/game could be taken from the zip. {}", student.note);

    let library = Library::as_handed_out(&project.checkout)?;
    let package = Package::new(&library, project.tooling().as_ref(), folder.join("package"))?;
    Checker { package: &package, game, own: &library.game(game) }.check(&mut code)
}

fn parse(checkout: &Path, arguments: &[OsString]) -> Result<Options> {
    let (mut submissions, mut games, mut out) = (None, GAMES.to_vec(), checkout.join("marks"));
    let mut parser = lexopt::Parser::from_args(arguments);
    while let Some(argument) = parser.next()? {
        match argument {
            Arg::Long("out") => out = std::path::absolute(parser.value()?)?,
            Arg::Value(path) if submissions.is_none() => submissions = Some(PathBuf::from(path)),
            Arg::Value(name) => {
                games.retain(|game| name == *game);
                ensure!(!games.is_empty(), "Name rpsls, trapdoors or no game, not {name:?}.");
            }
            other => bail!("{}. See `cargo mark --help`.", other.unexpected()),
        }
    }
    let submissions = submissions.context(
        "Name Canvas's download or a folder of zips, as in `cargo mark submissions.zip`.",
    )?;
    ensure!(submissions.exists(), "There is no {}.", submissions.display());
    Ok(Options { submissions, games, out })
}

fn mark_class(project: &Project, options: &Options, folder: &Path) -> Result<()> {
    let mut students = unpack(project, &options.submissions, &folder.join("students"))?;
    println!("Students' code will run with your rights. Checking your own solution first.");
    let library = &Library::of_checkout(&project.checkout)?;
    let new_checker = |name: usize| {
        Package::new(library, project.tooling().as_ref(), folder.join(name.to_string()))
    };
    let mut own_results = BTreeMap::new();
    for &game in &options.games {
        let own = &library.game(game);
        let checker = Checker { package: &new_checker(0)?, game, own };
        let parts = checker.mark(own.clone()).context("Your own project cannot be checked")?.parts;
        for part in parts.iter().filter(|part| !part.has_passed()) {
            println!("Warning: your own {game}::{} is \"{}\".", part.name, part.status);
        }
        own_results.insert(game, parts);
    }

    let threads = thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS);
    let (total, done) = (students.len(), &AtomicUsize::new(0));
    thread::scope(|scope| {
        for (number, share) in students.chunks_mut(total.div_ceil(threads)).enumerate() {
            let checker = new_checker(number)?;
            scope.spawn(move || {
                for student in share {
                    student.mark(&options.games, &checker, library);
                    let done = done.fetch_add(1, Ordering::Relaxed) + 1;
                    println!("{done} of {total}  {}", student.summary());
                }
            });
        }
        anyhow::Ok(())
    })?;
    sheets::write(&options.out, &own_results, &students)?;
    println!("Wrote marks.csv, details.csv and gradebook.csv to {}.", options.out.display());
    Ok(())
}

fn unpack(project: &Project, submissions: &Path, folder: &Path) -> Result<Vec<Student>> {
    let script = folder.join("unpack.py");
    cache::write(&script, include_str!("unpack.py"))?;
    let mut python = python::any(project)?;
    python.args(["-I", "-X", "utf8"]).args([&script, submissions, folder]);
    let output = python.output().context("Could not start Python")?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr).trim());

    let mut students = Vec::new();
    for student in serde_json::from_slice::<Vec<Value>>(&output.stdout)? {
        let text = |key: &str| student[key].as_str().unwrap_or_default().to_string();
        students.push(Student {
            name: text("name"),
            id: text("id"),
            is_late: student["late"] == true,
            folder: folder.join(students.len().to_string()),
            results: BTreeMap::new(),
            note: text("note"),
        });
    }
    ensure!(!students.is_empty(), "{} holds no submissions.", submissions.display());
    Ok(students)
}

impl Student {
    fn mark(&mut self, games: &[&'static str], package: &Package, library: &Library) {
        // Without a folder, there is a note that says why.
        if !self.folder.exists() {
            return;
        }
        for &game in games {
            let checker = Checker { package, game, own: &library.game(game) };
            let code = read_folder(&self.folder, &format!("src/{game}/game"));
            match code.and_then(|code| checker.mark(code)) {
                Ok(report) if report.parts.is_empty() => {
                    self.note += &format!("{game}: it does not compile: {}. ", report.errors[0]);
                }
                Ok(report) => _ = self.results.insert(game, report.parts),
                Err(why) => self.note = format!("{} {game}: {why:#}.", self.note).trim().into(),
            }
        }
    }

    /// The number of parts passed, or nothing if the game was not checked.
    fn score(&self, game: &str) -> String {
        let Some(parts) = self.results.get(game) else { return String::new() };
        parts.iter().filter(|part| part.has_passed()).count().to_string()
    }

    fn summary(&self) -> String {
        let mut line = format!("{} {}", self.name, self.id).trim().to_string() + ":";
        for (game, parts) in &self.results {
            line += &format!(" {game} {}/{}", self.score(game), parts.len());
        }
        format!("{line} {}", self.note).trim_end().replace(char::is_control, " ")
    }
}
