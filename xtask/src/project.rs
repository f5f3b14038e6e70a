//! The three folders that every task works with: the project, the *installation* (the tools and
//! compiled libraries that set-up makes) and the cache.
//!
//! On a laptop, the installation and the cache are one folder. On a JupyterHub, all users read one
//! shared installation (see `shared/`), and each writes to a cache of their own.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::cache::Cache;

pub const ASSIGNMENTS: [&str; 2] = ["notebooks/rpsls.ipynb", "notebooks/trapdoors.ipynb"];

/// The environment variable that names the shared installation in use. It is unset on a laptop.
pub const SHARED: &str = "PARLOR_SHARED";

/// The folder in a shared installation that holds its copy of the project.
pub const SHARED_PROJECT: &str = "project";

pub struct Project {
    /// The user's copy of the project, with their notebooks and their `src/`.
    pub checkout: PathBuf,
    /// The folder with the programs that set-up installed: Python, the evcxr kernel, its proxy, and
    /// the wrappers for cargo and rustc. Only set-up may write here.
    pub installation: PathBuf,
    /// The folder for everything that Parlor writes while the user works, such as builds and locks.
    pub cache: Cache,
    /// Whether this user ran set-up in this copy of the project, and so trusts its code. Only then
    /// may a kernel compile it in advance, before any cell is run.
    pub is_set_up: bool,
}

impl Project {
    /// Finds the project from `CARGO_MANIFEST_DIR`, which cargo sets when it runs xtask. A shared
    /// installation runs xtask without cargo, and uses the project around the current folder.
    pub fn find() -> Result<Self> {
        if let Some(installation) = shared_installation() {
            let checkout = checkout_around(&env::current_dir()?).context(
                "This folder is not in a Parlor project. Use `cd` to go to the folder that holds \
                 your notebooks/ and src/, and run the command there.",
            )?;
            return Self::of_student(checkout, installation);
        }
        // The variable is read at run time, and not with `env!`, so that a moved project is found.
        let checkout = env::var_os("CARGO_MANIFEST_DIR")
            .and_then(|xtask| Some(PathBuf::from(xtask).parent()?.to_owned()))
            .context("Start this through cargo, as in `cargo lab`.")?;
        Ok(Self::with_own_installation(checkout, Cache::find()?))
    }

    /// Finds the project of a kernel, which Jupyter starts in its notebook's folder. For a notebook
    /// outside any project, it uses `set_up`, the project in which set-up was run.
    pub fn of_kernel(set_up: &Path, cache_parent: &Path) -> Result<Self> {
        let checkout = checkout_around(&env::current_dir()?).unwrap_or(set_up.into());
        if let Some(installation) = shared_installation() {
            return Self::of_student(checkout, installation);
        }
        let is_set_up = checkout.canonicalize().ok() == set_up.canonicalize().ok();
        Ok(Self {
            is_set_up,
            ..Self::with_own_installation(checkout, Cache::inside(cache_parent)?)
        })
    }

    pub fn with_own_installation(checkout: PathBuf, cache: Cache) -> Self {
        Self { checkout, installation: cache.root.clone(), cache, is_set_up: true }
    }

    fn of_student(checkout: PathBuf, installation: PathBuf) -> Result<Self> {
        let cache = Cache::for_shared_installation()?;
        Ok(Self { checkout, installation, cache, is_set_up: false })
    }

    /// Whether an administrator set up Parlor's tools for all users, so this user can only read
    /// them.
    pub fn is_shared(&self) -> bool {
        self.installation != self.cache.root
    }

    /// Returns the folder of the project that this program was built from. Its `xtask/` scripts and
    /// `Cargo.lock` match the installed programs, while a student's own copy may be older.
    pub fn tooling(&self) -> PathBuf {
        match self.is_shared() {
            true => self.installation.join(SHARED_PROJECT),
            false => self.checkout.clone(),
        }
    }
}

/// The command that this user types to hand in, for use in messages.
pub fn submit_command() -> &'static str {
    if shared_installation().is_some() { "parlor-submit" } else { "cargo submit" }
}

fn shared_installation() -> Option<PathBuf> {
    env::var_os(SHARED).filter(|folder| !folder.is_empty()).map(PathBuf::from)
}

fn checkout_around(folder: &Path) -> Option<PathBuf> {
    let is_checkout = |folder: &&Path| folder.join("xtask/requirements/jupyter.txt").exists();
    folder.ancestors().find(is_checkout).map(PathBuf::from)
}
