//! `cargo submit`: checks the notebooks, and writes the files for Canvas.

mod checks;
mod delimiters;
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

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::Path;
use std::{fs, thread};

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

/// A notebook as it is to be handed in.
struct Work {
    notebook: Notebook,
    bytes: Vec<u8>,
    /// Each stops the hand-in, unless the student insists.
    faults: Vec<String>,
    warnings: Vec<String>,
    /// Which of its files to upload, once they are written.
    upload: String,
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
            work.rerun(&python, options.seed)?;
        } else if work.faults.is_empty() {
            work.check_freshness(&python);
        }
    }
    let not_ready = works.iter().filter(|work| !work.faults.is_empty());
    let faults: String = not_ready.map(Work::report).collect();
    ensure!(
        faults.is_empty() || options.anyway,
        "{faults}Nothing was written. To hand in as it is, add --anyway."
    );

    step("Writing the hand-in");
    let (mut out, mut drafted) = (Folder::open(&options.out, &project.cache)?, Vec::new());
    // nbconvert takes a while to start.
    let pages = side_by_side(&works, |work| Page::of(&python, &work.notebook));
    for (work, page) in works.iter_mut().zip(pages) {
        work.warnings.extend(checks::warnings(&work.notebook));
        drafted.push(write::notebook(work, page, &mut out)?);
    }
    let zip = write::zip(&python, &drafted, &mut out)?;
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

/// Does the job for each item, each in a thread of its own.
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
        Ok(Self { notebook, bytes, faults, warnings: Vec::new(), upload: String::new() })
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

    /// Compares the kernel's records with the code. A check that cannot be made is only a warning.
    fn check_freshness(&mut self, python: &Python) {
        let mut command = script::command(python, "freshness.py", self.notebook.folder());
        let reply = script::run(&mut command, &self.notebook.json)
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
        format!("{} is not ready:\n  - {}\n", self.notebook.name(), self.faults.join("\n  - "))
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
