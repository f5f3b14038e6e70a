//! `cargo submit`: checks the notebooks, and writes the files for Canvas.

mod archive;
mod checks;
mod export;
mod parameters;
mod warnings;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use lexopt::{Arg, ValueExt};

pub use export::{BROWSER_VARIABLE, find_browser};
use parameters::Parameters;

use crate::notebook::Notebook;
use crate::process::step;
use crate::python::Python;
use crate::{Project, cache, lab};

pub const ASSIGNMENTS: [&str; 2] = ["notebooks/rpsls.ipynb", "notebooks/trapdoors.ipynb"];
const MOST_FAULTS_SHOWN: usize = 5;

struct Options {
    notebooks: Vec<PathBuf>,
    rerun: bool,
    seed: Option<u64>,
    out: PathBuf,
}

impl Options {
    fn parse(project: &Project, arguments: &[OsString]) -> Result<Self> {
        let out = project.checkout.join("hand-in");
        let mut options = Self { notebooks: Vec::new(), rerun: false, seed: None, out };
        let mut parser = lexopt::Parser::from_args(arguments);
        while let Some(argument) = parser.next()? {
            match argument {
                Arg::Long("rerun") => options.rerun = true,
                Arg::Long("seed") => {
                    options.seed =
                        Some(parser.value()?.parse().context("--seed takes a whole number")?);
                }
                Arg::Long("out") => options.out = std::path::absolute(parser.value()?)?,
                Arg::Value(name) => {
                    let (typed, usual) =
                        (PathBuf::from(&name), project.checkout.join("notebooks").join(name));
                    options.notebooks.push(if !typed.exists() && usual.exists() {
                        usual
                    } else {
                        typed
                    });
                }
                other => bail!("{}. See `cargo submit --help`.", other.unexpected()),
            }
        }
        ensure!(
            options.rerun || options.seed.is_none(),
            "--seed needs --rerun: saved results keep their seed."
        );
        if options.notebooks.is_empty() {
            options.notebooks = ASSIGNMENTS.map(|path| project.checkout.join(path)).into();
        }
        Ok(options)
    }
}

pub fn run(project: &Project, arguments: &[OsString]) -> Result<()> {
    let options = Options::parse(project, arguments)?;
    let saved =
        options.notebooks.iter().map(|path| Notebook::read(path)).collect::<Result<Vec<_>>>()?;
    check_destination(&saved, &options.out)?;
    let mut notebooks = Vec::new();
    if options.rerun {
        let python = lab::set_up(project)?;
        for notebook in &saved {
            let copy = rerun(notebook, &python, options.seed)?;
            let bytes = copy.to_bytes()?;
            notebooks.push((copy, bytes));
        }
    } else {
        for notebook in saved {
            let bytes = std::fs::read(&notebook.path)?;
            notebooks.push((notebook, bytes));
        }
    }
    refuse_faulty(notebooks.iter().map(|(notebook, _)| notebook))?;
    let written = write_files(project, &notebooks, &options.out)?;

    for (notebook, _) in &notebooks {
        for warning in warnings::warnings(notebook) {
            println!("\nWarning for {}: {warning}", notebook.name());
        }
    }
    println!("\nUpload these to Canvas, from {}:\n{}", options.out.display(), written.join("\n"));
    println!(
        "Add parlor.zip if the grader wants to run them: a notebook needs the zip only to be re-run."
    );
    Ok(())
}

/// A copy of the notebook, run in a fresh kernel.
pub fn rerun(notebook: &Notebook, python: &Python, seed: Option<u64>) -> Result<Notebook> {
    let prepare = || {
        let copy = seed
            .map_or_else(|| Ok(notebook.clone()), |seed| parameters::with_seed(notebook, seed))?;
        anyhow::Ok((Parameters::of(&copy)?.seed, copy))
    };
    let (seed, copy) = prepare().with_context(|| notebook.name())?;
    step(&format!("Running a copy of {} with seed {seed} (under a minute)", notebook.name()));
    copy.rerun(python, seed)
}

pub fn refuse_faulty<'a>(notebooks: impl IntoIterator<Item = &'a Notebook>) -> Result<()> {
    let mut report = String::new();
    for notebook in notebooks {
        let mut faults = checks::faults(notebook);
        if faults.len() > MOST_FAULTS_SHOWN {
            let rest = faults.split_off(MOST_FAULTS_SHOWN);
            faults.push(format!("And {} more.", rest.len()));
        }
        if !faults.is_empty() {
            report +=
                &format!("{} is not ready:\n  - {}\n", notebook.name(), faults.join("\n  - "));
        }
    }
    ensure!(report.is_empty(), "{report}Nothing was written.");
    Ok(())
}

fn check_destination(notebooks: &[Notebook], out: &Path) -> Result<()> {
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

/// Returns a line for each notebook that says which of its files to upload.
fn write_files(
    project: &Project,
    notebooks: &[(Notebook, Vec<u8>)],
    out: &Path,
) -> Result<Vec<String>> {
    let python = Python::with_jupyter(project)?;
    step("Writing the hand-in");
    let browser = find_browser();
    if browser.is_none() {
        println!(
            "No Chrome, Chromium or Edge was found, so there is no PDF. Print the HTML file from \
             any browser, or give a browser's path in {BROWSER_VARIABLE}."
        );
    }
    let mut lines = Vec::new();
    for (notebook, bytes) in notebooks {
        let copy = out.join(notebook.name());
        let [page, pdf] = ["html", "pdf"].map(|ending| copy.with_extension(ending));
        cache::write(&page, export::html(notebook, &python)?)?;
        cache::write(&copy, bytes)?;
        // An earlier PDF must not pass for this one.
        cache::remove(&pdf)?;
        if let Some(Err(error)) = browser.as_ref().map(|browser| export::pdf(browser, &page, &pdf))
        {
            println!(
                "There is no PDF of {}: {error:#}. Print its HTML file instead.",
                notebook.name()
            );
        }
        let readable = if pdf.exists() { pdf } else { page };
        let readable = readable.file_name().unwrap_or_default().display();
        lines.push(format!("  {}, and {readable} for reading without Jupyter", notebook.name()));
    }
    cache::write(&out.join("parlor.zip"), archive::zip(&project.checkout, notebooks)?)?;
    Ok(lines)
}
