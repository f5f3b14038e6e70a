//! The two places that every task works in: the project's folder, and the cache.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::cache::Cache;

pub const ASSIGNMENTS: [&str; 2] = ["notebooks/rpsls.ipynb", "notebooks/trapdoors.ipynb"];

pub struct Project {
    pub checkout: PathBuf,
    pub cache: Cache,
}

impl Project {
    /// For a task that cargo started.
    pub fn find() -> Result<Self> {
        // Read when running, not when compiling, so that a moved checkout is found.
        let checkout = env::var_os("CARGO_MANIFEST_DIR")
            .and_then(|xtask| Some(PathBuf::from(xtask).parent()?.to_owned()))
            .context("Start this through cargo, as in `cargo lab`.")?;
        Ok(Self { checkout, cache: Cache::find()? })
    }

    /// For a kernel, which Jupyter starts in its notebook's folder: the checkout around that
    /// folder, or else the one that was set up.
    pub fn of_kernel(set_up: &Path, cache_parent: &Path) -> Result<Self> {
        let here = env::current_dir()?;
        let is_checkout = |folder: &&Path| folder.join("xtask/requirements/jupyter.txt").exists();
        let checkout = here.ancestors().find(is_checkout).unwrap_or(set_up).into();
        Ok(Self { checkout, cache: Cache::inside(cache_parent)? })
    }
}
