//! `cargo mark`: runs the marker's checks on each student's `game/` folders, and writes the marks.

mod checker;
pub mod library;
mod output;
mod package;
mod report;
mod review;
mod sheets;
mod sources;
mod student;
mod write_up;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fs, thread};

use anyhow::{Context, Result, bail, ensure};
use lexopt::Arg;

use crate::cache;
use crate::notebook::{Notebook, pattern};
use crate::project::Project;
use crate::submit::{folder::Folder, side_by_side};
use checker::Checker;
use library::{Library, Sources, game_folder};
use package::Package;
pub use report::{Part, Report};
use student::{Student, read_class};

pub const GAMES: [&str; 2] = ["rpsls", "trapdoors"];
/// The most students marked at once. Each thread compiles the dependencies for itself, so more
/// threads would gain little.
const MAX_THREADS: usize = 4;
const MACHINE_FAULT: &str = "Marking stopped, and no marks were written. The fault is this \
                             computer's and no student's, so see that its disk has room";

struct Options {
    submissions: PathBuf,
    games: Vec<&'static str>,
    out: PathBuf,
}

/// The teacher's solution to one assignment, with its check results and its notebook.
struct Assignment {
    game: &'static str,
    code: Sources,
    parts: Vec<Part>,
    notebook: Notebook,
}

pub fn run(project: &Project, arguments: &[OsString]) -> Result<()> {
    let options = parse(&project.checkout, arguments)?;
    let _lock = project.cache.lock("marking.lock")?;
    // An interrupted `cargo mark` may have left files in this working folder, so empty it first.
    let folder = project.cache.join("marking");
    cache::remove(&folder)?;
    let outcome = mark_class(project, &options, &folder);
    _ = cache::remove(&folder);
    outcome
}

/// Checks one game in a student's zip before it is handed in. A function that depends on a failed
/// one stays unchecked, since the student lacks the teacher's solution to swap in.
pub fn check_hand_in(project: &Project, zip: &Path, game: &str) -> Result<Report> {
    let _lock = project.cache.lock("checker.lock")?;
    // The cargo package that runs the checks stays in the cache folder, so that the next `cargo
    // submit` compiles only what has changed.
    let folder = project.cache.join("checker");
    let class = folder.join("class");
    cache::write(&class.join("parlor.zip"), fs::read(zip)?)?;
    let student = read_class(project, &class, &class.join("notebooks"));
    cache::remove(&class)?;
    let student = student?.remove(0);
    let mut code = game_folder(&student.code, game);
    ensure!(!code.is_empty(), "no src/{game}/game could be read in the zip. {}", student.note());

    let library = Library::as_handed_out(&project.checkout)?;
    let mut package = Package::new(&library, &project.tooling(), folder.join("package"))?;
    // This runs in the student's account, which may have a small disk quota, as on a JupyterHub
    // server. So do without the files that incremental compilation keeps.
    package.is_incremental = false;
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
        "Name Canvas's download or a folder of submissions, as in `cargo mark submissions.zip`.",
    )?;
    ensure!(submissions.exists(), "There is no {}.", submissions.display());
    Ok(Options { submissions, games, out })
}

fn mark_class(project: &Project, options: &Options, folder: &Path) -> Result<()> {
    let mut students = read_class(project, &options.submissions, &folder.join("notebooks"))?;
    // Open the output folder now, so that an unwritable one is reported before the slow marking.
    let out = Folder::open(&options.out, &project.cache)?;
    println!("Students' code will run with your rights. Checking your own solution first.");
    let library = Library::of_checkout(&project.checkout)?;
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let packages = (0..cores.min(MAX_THREADS).min(students.len()))
        .map(|number| Package::new(&library, &project.tooling(), folder.join(number.to_string())))
        .collect::<Result<Vec<_>>>()?;
    let mut marked = Vec::new();
    for game in &options.games {
        let own = Assignment::new(project, &library, &packages[0], game);
        marked.push(own.context("Your own project cannot be checked")?);
    }

    let (total, done) = (students.len(), AtomicUsize::new(0));
    let queue = Mutex::new(students.iter_mut().rev().collect::<Vec<_>>());
    let waiting = || queue.lock().expect("no thread panics");
    let outcomes = side_by_side(&packages, |package| {
        while let Some(student) = { waiting().pop() } {
            // On an error, such as a full disk, empty the queue so that the other threads stop too.
            let scores = mark(student, &marked, package).inspect_err(|_| waiting().clear())?;
            let done = done.fetch_add(1, Ordering::Relaxed) + 1;
            println!("{done} of {total}  {}: {scores}", student.name_and_id());
        }
        Ok(())
    });
    outcomes.into_iter().collect::<Result<()>>().context(MACHINE_FAULT)?;
    output::write(out, &marked, &students)
}

/// Marks each of a student's games, and returns the scores as text, such as "rpsls 4 of 5". An
/// `Err` means that the teacher's computer failed, never that the student's code did.
fn mark(student: &mut Student, marked: &[Assignment], package: &Package) -> Result<String> {
    let mut scores = Vec::new();
    for own in marked {
        let (game, code) = (own.game, game_folder(&student.code, own.game));
        let checker = Checker { package, game, own: &own.code };
        let mut report = if code.is_empty() { Ok(Report::default()) } else { checker.mark(&code) };
        if let Err(why) = &report {
            // The check broke down without a compile error, so this computer may be at fault. Blame
            // the student only if the teacher's solution can still be checked and a retry fails
            // too.
            let is_disk_full = pattern("(?i)space left|enough space|quota exceeded");
            ensure!(!is_disk_full.is_match(&format!("{why:#}")), "{why:#}");
            let own_report = checker.mark(&own.code)?;
            ensure!(!own_report.parts.is_empty(), "your own {game} no longer compiles");
            report = checker.mark(&code);
        }
        if let Err(why) = &report {
            student.notes.push(format!("{game}: {why:#}."));
        }
        student.add(own, report.unwrap_or_default());
        scores.push(format!("{game} {}", student.score_in_words(game)));
    }
    Ok(scores.join(", "))
}

impl Assignment {
    fn new(
        project: &Project,
        library: &Library,
        package: &Package,
        game: &'static str,
    ) -> Result<Self> {
        let notebook = Notebook::read(&project.checkout.join(format!("notebooks/{game}.ipynb")))?;
        let code = library.game(game);
        let Report { parts, errors } = Checker { package, game, own: &code }.mark(&code)?;
        if let Some(error) = errors.first() {
            bail!("it does not compile: {error}");
        }
        for part in parts.iter().filter(|part| !part.has_passed()) {
            println!("Warning: your own {game}::{} is \"{}\".", part.name, part.status);
        }
        Ok(Self { game, code, parts, notebook })
    }

    fn part_names(&self) -> Vec<String> {
        self.parts.iter().map(|part| format!("{}::{}", self.game, part.name)).collect()
    }
}
