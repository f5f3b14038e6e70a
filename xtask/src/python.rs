//! The Python that runs Jupyter: the project's conda environment, or a private one in the cache.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail, ensure};

use crate::cache;
use crate::process::read;
use crate::project::Project;

/// A set of Python packages, listed in one of the files in `xtask/requirements`.
pub struct Packages {
    file: &'static str,
    /// The name for this set of packages in messages to the user, such as "JupyterLab".
    what: &'static str,
    /// The minor version of the oldest Python that they run on: 9 means Python 3.9.
    oldest_python: u32,
}

pub const JUPYTER: Packages =
    Packages { file: "jupyter.txt", what: "JupyterLab", oldest_python: 9 };
pub const CHECKS: Packages =
    Packages { file: "checks.txt", what: "the Python test tools", oldest_python: 11 };
pub const PEERS: Packages =
    Packages { file: "peers.txt", what: "the benchmark's peers", oldest_python: 11 };
pub const BOTS: Packages =
    Packages { file: "bots.txt", what: "the RoShamBo bots", oldest_python: 11 };

pub struct Python<'a> {
    project: &'a Project,
    program: PathBuf,
}

impl<'a> Python<'a> {
    /// Returns a Python that has Jupyter, installing Jupyter first if that is needed.
    pub fn with_jupyter(project: &'a Project) -> Result<Self> {
        if project.is_shared() || conda_python().is_some() {
            return Ok(Self { project, program: program(project) });
        }
        Self::private(project, &[JUPYTER])
    }

    /// Returns the Python of Parlor's own virtual environment, after installing these packages in
    /// it.
    pub fn private(project: &'a Project, packages: &[Packages]) -> Result<Self> {
        let _lock = project.cache.lock("python.lock")?;
        let folder = project.cache.join("python");
        let python = Self { project, program: private_program(project) };
        let newest = packages.iter().max_by_key(|list| list.oldest_python).unwrap_or(&JUPYTER);
        // After an upgrade of the system's Python, the environment no longer finds its packages.
        // Importing pip detects that, and the environment is then made again.
        let is_fit = format!("import pip; {}", version_check(newest));
        if !folder.join("made").exists() || read(python.command().args(["-c", &is_fit])).is_err() {
            let mut system = system_python(newest)?;
            println!("Making a private Python environment in {}.", folder.display());
            read(system.args(["-m", "venv", "--clear"]).arg(&folder))?;
            cache::write(&folder.join("made"), "")?;
        }
        for Packages { file, what, .. } in packages {
            let wanted = project.checkout.join("xtask/requirements").join(file);
            let list = std::fs::read(&wanted)?;
            if !cache::holds(&folder.join(file), &list) {
                // The padding overwrites set-up's progress line, which may be on the screen.
                println!("\r{:79}", format!("Installing {what}."));
                // `--no-compile` saves time: most modules are never imported, and Python compiles
                // the others when they are first used.
                let options = ["--quiet", "--disable-pip-version-check", "--no-compile"];
                read(python.module("pip").arg("install").args(options).arg("-r").arg(wanted))?;
                cache::write(&folder.join(file), list)?;
            }
        }
        Ok(python)
    }

    /// A command that runs Python so that Jupyter sees Parlor's kernel, and none of the user's own
    /// kernels or settings.
    pub fn command(&self) -> Command {
        let cache = &self.project.cache;
        let mut command = Command::new(&self.program);
        command
            .env("JUPYTER_PATH", self.project.installation.join("jupyter"))
            .env("JUPYTER_DATA_DIR", cache.join("jupyter"))
            .env("JUPYTER_CONFIG_DIR", cache.join("jupyter/config"))
            .env("IPYTHONDIR", cache.join("jupyter/ipython"))
            .env("PYTHONUTF8", "1")
            .env(cache::VARIABLE, cache.parent())
            .env_remove("PYTHONDONTWRITEBYTECODE")
            .env_remove("CARGO_MANIFEST_DIR");
        command
    }

    /// The data folder of the user's own Jupyter, in which it looks for kernels.
    pub fn users_data_folder(&self) -> Result<PathBuf> {
        let mut jupyter = Command::new(&self.program);
        // A terminal inside `cargo lab` inherits Parlor's JUPYTER_DATA_DIR, which is not the
        // user's.
        let is_ours = |folder| Path::new(&folder).starts_with(&self.project.cache.root);
        if std::env::var_os("JUPYTER_DATA_DIR").is_some_and(is_ours) {
            jupyter.env_remove("JUPYTER_DATA_DIR");
        }
        Ok(read(jupyter.args(["-m", "jupyter", "--data-dir"]).env("PYTHONUTF8", "1"))?.into())
    }

    /// Runs the script at this path under `xtask/src/`. It can import the package `proxy`, and it
    /// finds the user's project in `PARLOR_PROJECT`, since the script itself may lie elsewhere.
    pub fn script(&self, path: &str) -> Command {
        let xtask = self.project.tooling().join("xtask");
        let mut command = self.command();
        command.arg(xtask.join("src").join(path)).env("PYTHONPATH", xtask);
        command.env("PARLOR_PROJECT", &self.project.checkout);
        command
    }

    pub fn module(&self, name: &str) -> Command {
        let mut command = self.command();
        command.args(["-m", name]);
        command
    }
}

/// The path of the Python that runs Jupyter. The file may not exist before set-up.
pub fn program(project: &Project) -> PathBuf {
    conda_python().unwrap_or_else(|| private_program(project))
}

fn private_program(project: &Project) -> PathBuf {
    let program = if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" };
    project.installation.join("python").join(program)
}

/// A command for any installed Python, for scripts that need only the standard library.
pub fn any(project: &Project) -> Result<Command> {
    if conda_python().is_some() || project.installation.join("python/made").exists() {
        return Ok(Command::new(program(project)));
    }
    system_python(&JUPYTER)
}

/// The active conda environment's Python, if that environment has the packages in
/// `environment.yml`.
pub fn conda_python() -> Option<PathBuf> {
    let prefix = PathBuf::from(std::env::var_os("CONDA_PREFIX")?);
    let has = |package| {
        !cache::entries(&prefix.join("conda-meta"), |name| name.starts_with(package)).is_empty()
    };
    let program = Path::new(if cfg!(windows) { "python.exe" } else { "bin/python" });
    ["jupyterlab-4", "nbconvert-", "psutil-", "rust-1"]
        .into_iter()
        .all(has)
        .then(|| prefix.join(program))
}

/// Returns a line of Python that raises an error if the interpreter is too old for these packages.
fn version_check(packages: &Packages) -> String {
    format!("import sys; assert sys.version_info >= (3, {})", packages.oldest_python)
}

fn system_python(packages: &Packages) -> Result<Command> {
    let passes = |name: &str, code: &str| read(Command::new(name).args(["-c", code])).is_ok();
    let is_recent = |name: &&str| passes(name, &version_check(packages));
    let Some(name) = ["python3", "python", "py"].into_iter().find(is_recent) else {
        let Packages { what, oldest_python, .. } = packages;
        bail!(
            "Python 3.{oldest_python} or later is needed for {what}, and none was found. Install \
             it from python.org or with your package manager, or use conda with environment.yml."
        );
    };
    ensure!(
        passes(name, "import venv, ensurepip"),
        "Your Python cannot make virtual environments. On Debian and Ubuntu, run\n  \
         sudo apt install python3-venv"
    );
    Ok(Command::new(name))
}
