//! Parlor's set-up, kernel start, hand-in and checks. It builds in seconds, without polars.

mod bench;
mod cache;
mod kernel;
mod lab;
mod notebook;
mod process;
mod python;
mod refresh;
mod submit;
mod toolchain;
mod verify;

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};

use cache::Cache;

const HELP: &str = "\
cargo lab                   sets up whatever is missing, then opens JupyterLab
    --setup-only            stops before JupyterLab
    --remove                removes all that set-up made
    (other options, such as --no-browser or --port=9999, go to JupyterLab)

cargo submit [NOTEBOOK...]  checks the notebooks and writes the files for Canvas
                            (default: notebooks/rpsls.ipynb and notebooks/trapdoors.ipynb)
    --rerun                 first runs a copy in a fresh kernel, with scripted answers
    --seed N                sets that copy's seed
    --out DIR               where the files go (default: hand-in)
    --anyway                writes them even if a check fails, and lists what was wrong

cargo verify [ARGUMENT...]  sets up, then runs every check and test
                            (with arguments: only pytest, as in `cargo verify -k submit`)
cargo xtask refresh         runs the notebooks in notebooks/ and saves their outputs
cargo xtask bench games     times simulation beside Python, NumPy and Numba
cargo xtask bench notebook  times the notebook beside stock and Python kernels";

/// Tells the kernels that JupyterLab starts which checkout they belong to.
const CHECKOUT_VARIABLE: &str = "PARLOR_CHECKOUT";

/// The two places that every task works in.
struct Project {
    checkout: PathBuf,
    cache: Cache,
}

impl Project {
    fn find() -> Result<Self> {
        // Read when running, not when compiling, so that a moved checkout is found.
        let beside_xtask = env::var_os("CARGO_MANIFEST_DIR")
            .and_then(|xtask| Some(PathBuf::from(xtask).parent()?.to_owned()));
        let checkout = (beside_xtask.or_else(|| env::var_os(CHECKOUT_VARIABLE).map(PathBuf::from)))
            .context("Start this through cargo, as in `cargo lab`.")?;
        Ok(Self { checkout, cache: Cache::find()? })
    }
}

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    if let Err(error) = run(&arguments) {
        eprintln!("\n{error:#}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn run(arguments: &[OsString]) -> Result<()> {
    if kernel::is_cargo_call() {
        return kernel::wrap_cargo(arguments);
    }
    if kernel::is_rustc_call(arguments) {
        return kernel::wrap_rustc(arguments);
    }
    let wants_help = arguments.iter().any(|argument| argument == "--help" || argument == "-h");
    let Some((task, rest)) = arguments.split_first().filter(|_| !wants_help) else {
        println!("{HELP}");
        return Ok(());
    };
    let project = Project::find()?;
    match (task.to_str(), rest) {
        (Some("lab"), _) => lab::run(&project, rest),
        (Some("submit"), _) => submit::run(&project, rest),
        (Some("verify"), _) => verify::run(&project, rest),
        (Some("refresh"), []) => refresh::save(&project),
        (Some("bench"), [which, rest @ ..]) => bench::run(&project, which, rest),
        (Some("kernel"), [connection_file]) => kernel::start(&project, connection_file),
        _ => bail!("That is not one of the tasks:\n\n{HELP}"),
    }
}
