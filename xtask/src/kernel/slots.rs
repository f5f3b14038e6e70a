//! A folder for each running kernel, since two in one folder break each other.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::cache;
use crate::project::Project;

pub struct Slot {
    pub number: u32,
    pub path: PathBuf,
    /// Keeps the folder ours.
    pub lock: File,
}

/// The first folder that is free.
pub fn claim(project: &Project) -> Result<Slot> {
    let home = home(project)?;
    let mut number = 0;
    loop {
        let path = home.join(number.to_string());
        if let Some(lock) = cache::try_lock(&path.with_extension("lock"))? {
            return Ok(Slot { number, path, lock });
        }
        number += 1;
    }
}

/// Removes the folders that no kernel is using, and returns whether that was all of them.
pub fn clear(project: &Project) -> Result<bool> {
    let mut all_free = true;
    for lock in cache::entries(&home(project)?, |name| name.ends_with(".lock")) {
        match cache::try_lock(&lock)? {
            Some(_held) => cache::remove(&lock.with_extension(""))?,
            None => all_free = false,
        }
    }
    Ok(all_free)
}

pub fn remove_all(project: &Project) -> Result<()> {
    ensure!(clear(project)?, "A notebook is still running. Stop JupyterLab first.");
    cache::remove(&home(project)?)
}

/// Where the folders are. The kernel cannot load a cell from a path with a space in it, so a cache
/// with one gets a private folder in a temporary place, and a note of where that is.
fn home(project: &Project) -> Result<PathBuf> {
    let has_no_space =
        |path: &Path| path.canonicalize().is_ok_and(|path| !path.to_string_lossy().contains(' '));
    if has_no_space(&project.cache.root) {
        return Ok(project.cache.join("kernels"));
    }
    let note = project.cache.join("kernels-are-in");
    if let Ok(home) = fs::read_to_string(&note).map(PathBuf::from)
        && has_same_owner(&home, &note)
    {
        return Ok(home);
    }
    // /var/tmp is on disk and outlasts a reboot, where /tmp often is not and does not.
    let places = [
        Some("/var/tmp".into()),
        Some(std::env::temp_dir()),
        std::env::var_os("ProgramData").map(PathBuf::from),
    ];
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    let home = (places.into_iter().flatten().filter(|place| has_no_space(place)))
        .find_map(|place| builder.prefix("parlor-kernels-").tempdir_in(place).ok())
        .with_context(|| {
            format!(
                "The kernel needs a folder with no space in its path. Name one in {}.",
                cache::VARIABLE
            )
        })?
        .keep();
    cache::write(&note, home.to_string_lossy().as_bytes())?;
    Ok(home)
}

/// In a shared place, someone else may have made a folder of the same name since ours was cleared.
fn has_same_owner(folder: &Path, own_file: &Path) -> bool {
    #[cfg(unix)]
    let owner = |metadata: fs::Metadata| std::os::unix::fs::MetadataExt::uid(&metadata);
    #[cfg(not(unix))]
    let owner = |_: fs::Metadata| ();
    let [folder, file] = [folder, own_file].map(|path| fs::symlink_metadata(path).map(owner).ok());
    folder.is_some() && folder == file
}
