//! `cargo submit`: checks the notebooks, and writes the files for Canvas.

mod checks;
mod contents;
mod folder;
mod formulas;
mod markdown;
mod options;
mod page;
mod pdf;
mod rerun;
mod script;
mod wrapping;
mod write;

use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::thread;

use anyhow::{Context, Result, ensure};
use serde_json::json;

pub use checks::faults;
pub use pdf::{BROWSER_VARIABLE, find_browser};
pub use rerun::rerun;

use crate::notebook::{Notebook, text};
use crate::process::step;
use crate::project::Project;
use crate::python::Python;
use crate::setup;
use folder::Folder;
use options::Options;
use page::Page;

const MOST_FAULTS_SHOWN: usize = 5;

/// A notebook as it is to be handed in.
struct Work {
    notebook: Notebook,
    bytes: Vec<u8>,
    /// Each stops the hand-in, unless the student insists.
    faults: Vec<String>,
    warnings: Vec<String>,
}

pub fn run(project: &Project, arguments: &[OsString]) -> Result<()> {
    let checkout = &project.checkout;
    let options = Options::parse(checkout, arguments)?;
    let mut works =
        options.notebooks.iter().map(|path| Work::read(path)).collect::<Result<Vec<_>>>()?;
    check_destination(&works, &options.out)?;
    let python = if options.rerun { setup::run(project)? } else { Python::with_jupyter(project)? };
    for work in &mut works {
        if options.rerun {
            work.rerun(checkout, &python, options.seed)?;
        } else if work.faults.is_empty() {
            work.check_freshness(checkout, &python);
        }
    }
    let faults: String = works.iter().map(Work::report).collect();
    ensure!(
        faults.is_empty() || options.anyway,
        "{faults}Nothing was written. To hand in as it is, add --anyway."
    );

    step("Writing the hand-in");
    let (mut out, mut uploads) = (Folder::open(&options.out, &project.cache)?, Vec::new());
    let pages = pages(checkout, &python, &works);
    for (work, page) in works.iter_mut().zip(pages) {
        work.warnings.extend(checks::warnings(&work.notebook));
        uploads.push(write::notebook(checkout, work, page, &mut out)?);
    }
    let zip = write::zip(checkout, &python, &mut out)?;
    out.finish()?;
    for work in &works {
        for warning in &work.warnings {
            println!("\nWarning for {}: {warning}", work.notebook.name());
        }
    }
    if !faults.is_empty() {
        println!("\n{faults}It was written anyway.");
    }
    println!("\nUpload these to Canvas, from {}:\n{}", options.out.display(), uploads.join("\n"));
    println!("Upload {zip} too: it holds your code in src/, which the grader needs to check it.");
    Ok(())
}

/// Made side by side, since nbconvert takes a while to start.
fn pages(checkout: &Path, python: &Python, works: &[Work]) -> Vec<Result<Page>> {
    thread::scope(|scope| {
        let threads: Vec<_> = (works.iter())
            .map(|work| scope.spawn(|| Page::of(checkout, python, &work.notebook)))
            .collect();
        threads.into_iter().map(|thread| thread.join().expect("no page panics")).collect()
    })
}

impl Work {
    fn read(path: &Path) -> Result<Self> {
        let bytes = fs::read(path).with_context(|| format!("Could not read {}", path.display()))?;
        let notebook = Notebook::parse(path, &bytes)?;
        Ok(Self { faults: checks::faults(&notebook), notebook, bytes, warnings: Vec::new() })
    }

    fn rerun(&mut self, checkout: &Path, python: &Python, seed: Option<u64>) -> Result<()> {
        if let Some(seed) = seed {
            self.notebook = rerun::with_seed(&self.notebook, seed)?;
        }
        self.notebook = rerun(checkout, python, &self.notebook)?;
        self.faults = checks::faults(&self.notebook);
        self.bytes = self.notebook.to_bytes()?;
        Ok(())
    }

    /// Compares the kernel's records with the code. A check that cannot be made is only a warning.
    fn check_freshness(&mut self, checkout: &Path, python: &Python) {
        let mut command = script::command(checkout, python, "freshness.py");
        let reply = script::run(&mut command, &self.notebook)
            .unwrap_or_else(|why| json!({"unchecked": format!("{why:#}")}));
        if let Some(cell) = self.notebook.cells().find(|cell| reply["cell"] == cell.number) {
            let why = text(&reply["why"]);
            self.faults.push(format!("{cell} is out of date: {why}. {}", checks::RUN_ALL));
        }
        if let Some(why) = reply["unchecked"].as_str() {
            self.warnings.push(format!(
                "It could not be checked that the outputs are up to date, since {why}."
            ));
        }
    }

    fn report(&self) -> String {
        if self.faults.is_empty() {
            return String::new();
        }
        let mut report = format!("{} is not ready:\n", self.notebook.name());
        for fault in self.faults.iter().take(MOST_FAULTS_SHOWN) {
            report += &format!("  - {fault}\n");
        }
        if self.faults.len() > MOST_FAULTS_SHOWN {
            report += &format!("  - And {} more.\n", self.faults.len() - MOST_FAULTS_SHOWN);
        }
        report
    }
}

fn check_destination(works: &[Work], out: &Path) -> Result<()> {
    let notebooks: Vec<_> = works.iter().map(|work| &work.notebook).collect();
    ensure!(!out.is_file(), "--out needs a folder, but {} is a file.", out.display());
    for (index, notebook) in notebooks.iter().enumerate() {
        let name = notebook.name();
        ensure!(name.ends_with(".ipynb"), "A notebook's name ends in .ipynb, and {name} does not.");
        ensure!(
            notebooks[..index]
                .iter()
                .all(|earlier| earlier.name().to_lowercase() != name.to_lowercase()),
            "Two of the notebooks are named {name}. Rename one."
        );
        let target = out.join(&name).canonicalize().ok();
        ensure!(
            notebooks.iter().all(|any| any.path.canonicalize().ok() != target),
            "The hand-in would overwrite {name} itself. Name another folder with --out."
        );
    }
    Ok(())
}
