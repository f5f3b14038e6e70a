//! `cargo mark`: runs the marker's checks on each student's `game/` folders, and writes the marks.

mod checker;
mod sheets;
mod sources;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use anyhow::{Context, Result, bail, ensure};
use lexopt::Arg;
use serde_json::Value;

use crate::project::Project;
use crate::{cache, python};
use checker::{Checker, Part};

const GAMES: [&str; 2] = ["rpsls", "trapdoors"];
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
    results: Vec<(&'static str, Vec<Part>)>,
    notes: Vec<String>,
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
    println!(
        "Students: {}. Their code will run with your rights on this computer.",
        students.len()
    );
    println!("Checking your own solution first.");
    let new_checker =
        |number: usize| Checker::new(&project.checkout, folder.join(number.to_string()));
    let mut first = new_checker(0)?;
    let mut own_results = Vec::new();
    for &game in &options.games {
        let parts = first.check(game).context("Your own project cannot be checked")?;
        for part in parts.iter().filter(|part| !part.has_passed()) {
            println!("Warning: your own {game}::{} is \"{}\".", part.name, part.status);
        }
        own_results.push((game, parts));
    }

    let threads = thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS);
    let mut checkers = vec![first];
    for number in 1..threads.min(students.len()) {
        checkers.push(new_checker(number)?);
    }
    mark_in_parallel(&mut students, &options.games, checkers);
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
            results: Vec::new(),
            notes: vec![text("note")],
        });
    }
    ensure!(!students.is_empty(), "{} holds no submissions.", submissions.display());
    Ok(students)
}

/// Each checker gets a thread, which takes the next student until none is left.
fn mark_in_parallel(students: &mut [Student], games: &[&'static str], checkers: Vec<Checker>) {
    let (total, done) = (students.len(), AtomicUsize::new(0));
    let queue = Mutex::new(students.iter_mut());
    let next_student = || queue.lock().expect("nothing panics with the lock").next();
    let work = |mut checker: Checker| {
        while let Some(student) = next_student() {
            student.mark(games, &mut checker);
            let done = done.fetch_add(1, Ordering::Relaxed) + 1;
            println!("{done} of {total}  {}", student.summary());
        }
    };
    thread::scope(|scope| {
        for checker in checkers {
            scope.spawn(|| work(checker));
        }
    });
}

impl Student {
    fn mark(&mut self, games: &[&'static str], checker: &mut Checker) {
        // Without a folder, there is a note that says why.
        if !self.folder.exists() {
            return;
        }
        for &game in games {
            match checker.check_student(game, &self.folder.join(game)) {
                Ok(parts) => self.results.push((game, parts)),
                Err(why) => self.notes.push(format!("{game}: {why:#}.")),
            }
        }
    }

    fn parts(&self, game: &str) -> Option<&[Part]> {
        self.results.iter().find(|(name, _)| *name == game).map(|(_, parts)| &parts[..])
    }

    /// The number of parts passed, or nothing if the game was not checked.
    fn score(&self, game: &str) -> String {
        let passed = |parts: &[Part]| parts.iter().filter(|part| part.has_passed()).count();
        self.parts(game).map(|parts| passed(parts).to_string()).unwrap_or_default()
    }

    fn note(&self) -> String {
        self.notes.join(" ").trim().to_string()
    }

    fn summary(&self) -> String {
        let mut line = format!("{} {}", self.name, self.id).trim().to_string() + ":";
        for (game, parts) in &self.results {
            line += &format!(" {game} {}/{}", self.score(game), parts.len());
        }
        format!("{line} {}", self.note()).trim_end().replace(char::is_control, " ")
    }
}
