//! The program behind `cargo lab`, `cargo submit` and Parlor's other commands. Jupyter also runs a
//! copy of it to start each kernel. It does not depend on polars, so it compiles quickly.

mod bench;
mod cache;
mod kernel;
mod lab;
mod mark;
mod notebook;
mod process;
mod project;
mod python;
mod refresh;
mod setup;
mod shared;
mod starter;
mod submit;
mod toolchain;
mod verify;

use std::env;
use std::ffi::OsString;
use std::process::ExitCode;

use anyhow::{Result, bail};

use project::Project;

const HELP: &str = "\
cargo lab                   sets up whatever is missing, then opens JupyterLab
    --setup-only            stops before JupyterLab
    --register              instead adds the kernel to your own JupyterLab and VS Code
    --remove                removes all that set-up made
    --shared DIR            instead installs into DIR, for all the users of a JupyterHub (Linux)
    (other options, such as --no-browser or --port=9999, go to JupyterLab)

cargo submit [NOTEBOOK...]  checks the notebooks and writes the files for Canvas
                            (default: notebooks/rpsls.ipynb and notebooks/trapdoors.ipynb)
    --rerun                 first runs every cell once, in the notebook's folder, with scripted answers
    --seed N                sets the seed of that run
    --out DIR               where the files go (default: hand-in)
    --anyway                writes them even if a check fails, and lists what was wrong

cargo starter DIR           writes the project to a new folder, with the graded functions blank

cargo mark SUBMISSIONS [rpsls|trapdoors]
                            checks a class's work: Canvas's download, or a folder with a zip or a
                            folder for each student.
                            It runs the students' code with your rights on this computer.
    --out DIR               where the marks, review.html and feedback/ go (default: marks)

cargo verify                sets up, then runs the checks and tests
    --quick                 only the checks and tests that need no kernel
    (other arguments go to pytest, which then runs alone, as in `cargo verify -k submit`)
cargo xtask refresh         runs the notebooks in notebooks/ and saves their outputs
cargo xtask bench games     times simulation beside Python, NumPy and Numba
cargo xtask bench roshambo  scores the learner beside Greenberg and Iocaine Powder
cargo xtask bench notebook  times the notebook beside Python (and `bare`, `lazy`, `plain` or `stock`)";

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    if let Err(error) = wrappers::run_by_name().unwrap_or_else(|| run(&arguments)) {
        let text = format!("{error:#}");
        eprintln!("\n{text}");
        // Errors from cargo and Python arrive as plain text, so detect a full disk by its wording.
        if text.contains("No space left on device") || text.contains("Disk quota exceeded") {
            eprintln!("Your disk or your quota is full. Delete files that you do not need.");
        }
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

/// Returns the help text. On a JupyterHub server, a student's only command is `parlor-submit`, so
/// only its help is shown there.
fn help() -> String {
    let command = project::submit_command();
    match HELP.split("\n\n").find(|paragraph| paragraph.starts_with("cargo submit")) {
        Some(paragraph) if command != "cargo submit" => paragraph.replace("cargo submit", command),
        _ => HELP.into(),
    }
}

fn run(arguments: &[OsString]) -> Result<()> {
    let wants_help = arguments.iter().any(|argument| argument == "--help" || argument == "-h");
    let Some((task, rest)) = arguments.split_first().filter(|_| !wants_help) else {
        println!("{}", help());
        return Ok(());
    };
    if let (Some("kernel"), [connection_file, checkout, cache]) = (task.to_str(), rest) {
        let project = Project::of_kernel(checkout.as_ref(), cache.as_ref())?;
        return kernel::start(&project, connection_file);
    }
    let project = Project::find()?;
    match (task.to_str(), rest) {
        (Some("lab"), _) => lab::run(&project, rest),
        (Some("submit"), _) => submit::run(&project, rest),
        (Some("starter"), _) => starter::run(&project, rest),
        (Some("mark"), _) => mark::run(&project, rest),
        (Some("verify"), _) => verify::run(&project, rest),
        (Some("refresh"), []) => refresh::save(&project),
        (Some("bench"), [which, rest @ ..]) => bench::run(&project, which, rest),
        _ => bail!("That is not one of the tasks:\n\n{HELP}"),
    }
}
