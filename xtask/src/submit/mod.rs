//! `cargo submit`: checks the notebooks, and writes the files for Canvas.

mod archive;
mod checks;
mod contents;
mod folder;
mod formulas;
mod markdown;
mod options;
mod outcome;
mod page;
mod parameters;
mod pdf;
mod remedies;
mod replay;
mod workshop;
mod wrapping;
mod write;

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

pub use outcome::Outcome;
pub use pdf::{BROWSER_VARIABLE, find_browser};
pub use replay::rerun;

use crate::notebook::Notebook;
use crate::process::step;
use crate::project::Project;
use crate::python::Python;
use crate::setup;
use folder::Folder;
use options::Options;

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
    if options.rerun {
        let python = setup::run(project)?;
        for work in &mut works {
            work.rerun(checkout, &python, options.seed)?;
        }
    } else if options.anyway || works.iter().all(|work| work.faults.is_empty()) {
        let python = setup::existing(project);
        for work in &mut works {
            work.check_in_kernel(checkout, python.as_ref());
        }
    }
    let faults: String = works.iter().map(Work::report).collect();
    ensure!(
        faults.is_empty() || options.anyway,
        "{faults}Nothing was written. To hand in as it is, add --anyway."
    );

    let python = Python::with_jupyter(project)?;
    step("Writing the hand-in");
    let (mut out, mut uploads) = (Folder::open(&options.out)?, Vec::new());
    for work in &mut works {
        work.warnings.extend(checks::warnings(&work.notebook));
        uploads.push(write::notebook(checkout, &python, work, &mut out)?);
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
    println!("Add {zip} if the grader wants your code in src/, to check it or re-run a notebook.");
    Ok(())
}

impl Work {
    fn read(path: &Path) -> Result<Self> {
        let bytes = fs::read(path).with_context(|| format!("Could not read {}", path.display()))?;
        let notebook = Notebook::parse(path, &bytes)?;
        Ok(Self { faults: checks::faults(&notebook), notebook, bytes, warnings: Vec::new() })
    }

    fn rerun(&mut self, checkout: &Path, python: &Python, seed: Option<u64>) -> Result<()> {
        if let Some(seed) = seed {
            self.notebook = parameters::with_seed(&self.notebook, seed)?;
        }
        (self.notebook, self.faults) = rerun(checkout, python, &self.notebook)?;
        self.bytes = self.notebook.to_bytes()?;
        Ok(())
    }

    /// A check that cannot be made is no reason to refuse. Nor is one needed after a fault.
    fn check_in_kernel(&mut self, checkout: &Path, python: Option<&Python>) {
        if !self.faults.is_empty() {
            return;
        }
        let python = python.context("no kernel is set up; `cargo lab --setup-only` makes one");
        match python.and_then(|python| replay::first_stale(checkout, python, &self.notebook)) {
            Ok(fault) => self.faults.extend(fault),
            Err(why) => self.warnings.push(format!(
                "The check that the saved outputs are up to date was left out, in whole or in \
                 part: {why:#}."
            )),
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
