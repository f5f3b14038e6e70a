//! `cargo submit`: checks the notebooks, and writes the files for Canvas.

mod checks;
mod count;
mod delimiters;
pub mod folder;
mod formulas;
mod freshness;
pub mod markdown;
mod options;
mod page;
mod pdf;
mod rerun;
mod script;
mod wrapping;
mod write;

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::Path;
use std::{fs, thread};

use anyhow::{Context, Result, ensure};

pub use checks::faults;
pub use freshness::Freshness;
pub use pdf::{BROWSER_VARIABLE, find_browser};
pub use rerun::rerun;

use crate::notebook::Notebook;
use crate::process::step;
use crate::project::Project;
use crate::python::Python;
use crate::setup;
use folder::Folder;
use options::Options;
use page::Page;

/// A notebook as it is to be handed in.
struct Work {
    notebook: Notebook,
    bytes: Vec<u8>,
    freshness: Freshness,
    /// Problems that stop the hand-in, unless the student passes `--anyway`.
    faults: Vec<String>,
    warnings: Vec<String>,
    /// The text that tells the student which files to upload. It is set once they are written.
    upload: String,
}

pub fn run(project: &Project, arguments: &[OsString]) -> Result<()> {
    let options = Options::parse(&project.checkout, arguments)?;
    let mut works =
        options.notebooks.iter().map(|path| Work::read(path)).collect::<Result<Vec<_>>>()?;
    check_destination(&works, &options.out)?;
    let python = if options.rerun { setup::run(project)? } else { Python::with_jupyter(project)? };
    for work in &mut works {
        if options.rerun {
            work.rerun(&python, options.seed)?;
        } else {
            work.check_freshness(&python);
        }
    }

    let mut faults: String = works.iter().map(Work::report).collect();
    let to_export = if faults.is_empty() || options.anyway { &works[..] } else { &[] };
    // Export the notebooks to HTML while the code is being checked, since both take a second or
    // two.
    let pages = thread::scope(|scope| {
        let page_of = |work: &Work| Page::of(&python, &work.notebook, &work.freshness);
        let pages = scope.spawn(move || side_by_side(to_export, page_of));
        faults += &check_code(project, &python, &works);
        pages.join().expect("making a page does not panic")
    });
    ensure!(
        faults.is_empty() || options.anyway,
        "{faults}Nothing was written. To hand in as it is, add --anyway."
    );

    step("Writing the hand-in");
    let (mut out, mut drafted) = (Folder::open(&options.out, &project.cache)?, Vec::new());
    for (work, page) in works.iter_mut().zip(pages) {
        work.warnings.extend(checks::warnings(&work.notebook));
        drafted.push(write::notebook(&python, work, page, &mut out)?);
    }
    let zip = write::zip(&python, &drafted, &mut out)?;
    warn_of_earlier_notebooks(project, &python, &works, &out);
    out.finish()?;
    for work in &works {
        for warning in &work.warnings {
            println!("\nWarning for {}: {warning}", work.notebook.name());
        }
    }
    if !faults.is_empty() {
        println!("\n{faults}It was written anyway.");
    }
    println!("\nUpload these to Canvas, from {}:", options.out.display());
    for work in &works {
        println!("  {}", work.upload);
    }
    println!("Upload {zip} too: it holds your code in src/, which the grader needs to check it.");
    Ok(())
}

/// Warns if a notebook from an earlier `cargo submit` is now out of date. The new zip still
/// includes such a notebook, but with the current code, which may give other outputs.
fn warn_of_earlier_notebooks(project: &Project, python: &Python, works: &[Work], out: &Folder) {
    for (place, (copy, _)) in &out.notebooks {
        let original = project.checkout.join(place);
        let is_new = works.iter().any(|work| original.ends_with(work.notebook.name()));
        if !is_new
            && original.exists()
            && let Ok(bytes) = fs::read(out.path.join(copy))
            && let Ok(notebook) = Notebook::parse(&original, &bytes)
            && let Ok(freshness) = Freshness::of(python, &notebook)
            && let Some((_, why)) = freshness.stale.first()
        {
            println!(
                "\nWarning: {copy}, which was handed in before, is now out of date: {why}. The new \
                 zip has your code as it is now, so run that notebook and hand it in again too."
            );
        }
    }
}

/// Prints how many of each game's graded functions pass, and returns a report of any compile
/// errors.
fn check_code(project: &Project, python: &Python, works: &[Work]) -> String {
    let games: BTreeSet<_> =
        works.iter().flat_map(|work| count::games_of(&work.notebook)).collect();
    let mut reports = String::new();
    for game in games {
        step(&format!("Checking your {game} code as the marker will"));
        let count = count::of(project, python, game);
        println!("{}", count.summary);
        reports += &report(&format!("Your {game} code"), &count.faults);
    }
    reports
}

fn report(subject: &str, faults: &[String]) -> String {
    if faults.is_empty() {
        return String::new();
    }
    format!("{subject} is not ready:\n  - {}\n", faults.join("\n  - "))
}

/// Runs `job` on every item at once, with a thread for each, and returns the results in order.
pub fn side_by_side<T: Sync, R: Send>(items: &[T], job: impl Fn(&T) -> R + Sync) -> Vec<R> {
    thread::scope(|scope| {
        let threads: Vec<_> = items.iter().map(|item| scope.spawn(|| job(item))).collect();
        threads.into_iter().map(|thread| thread.join().expect("no job panics")).collect()
    })
}

impl Work {
    fn read(path: &Path) -> Result<Self> {
        let bytes = fs::read(path).with_context(|| format!("Could not read {}", path.display()))?;
        let notebook = Notebook::parse(path, &bytes)?;
        let faults = checks::faults(&notebook);
        let (freshness, warnings, upload) = Default::default();
        Ok(Self { notebook, bytes, freshness, faults, warnings, upload })
    }

    fn rerun(&mut self, python: &Python, seed: Option<u64>) -> Result<()> {
        if let Some(seed) = seed {
            rerun::set_seed(&mut self.notebook, seed)?;
        }
        self.notebook = rerun(python, &self.notebook)?;
        self.faults = checks::faults(&self.notebook);
        self.bytes = self.notebook.to_bytes()?;
        Ok(())
    }

    fn check_freshness(&mut self, python: &Python) {
        let unchecked = "It could not be checked that the outputs are up to date";
        match Freshness::of(python, &self.notebook) {
            Ok(freshness) => self.freshness = freshness,
            Err(why) => self.faults.push(format!("{unchecked}: {why:#}")),
        }
        self.faults.extend(self.freshness.faults(&self.notebook));
        if let Some(why) = &self.freshness.unchecked {
            self.warnings.push(format!("{unchecked}, since {why}."));
        }
    }

    /// Returns a list of the notebook's faults with advice on fixing them, or "" if it has none.
    fn report(&self) -> String {
        let advice = checks::advice(&self.notebook, &self.freshness);
        let advice = advice.map(|advice| format!("{advice}\n")).unwrap_or_default();
        report(&self.notebook.name(), &self.faults) + &advice
    }
}

fn check_destination(works: &[Work], out: &Path) -> Result<()> {
    ensure!(!out.is_file(), "--out needs a folder, but {} is a file.", out.display());
    let mut names = BTreeSet::new();
    for name in works.iter().map(|work| work.notebook.name()) {
        ensure!(name.ends_with(".ipynb"), "A notebook's name ends in .ipynb, and {name} does not.");
        let is_first = names.insert(name.to_lowercase());
        ensure!(is_first, "Two of the notebooks are named {name}. Rename one.");
        let target = out.join(&name).canonicalize().ok();
        ensure!(
            works.iter().all(|work| work.notebook.path.canonicalize().ok() != target),
            "The hand-in would overwrite {name} itself. Name another folder with --out."
        );
    }
    Ok(())
}
