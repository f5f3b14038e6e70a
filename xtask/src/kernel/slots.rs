//! A build folder for each running kernel, since two on one folder break each other. A folder is
//! kept for the next kernel, with any other crates that were compiled in it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::build_folder::{self, BuildFolder};
use super::template;
use crate::toolchain::Toolchain;
use crate::{Project, cache};

/// Folders beyond these are removed when free.
const KEPT_SLOTS: usize = 4;

/// The first free folder, up to date, and the lock that keeps it ours.
pub(super) fn claim(project: &Project, toolchain: &Toolchain) -> Result<(BuildFolder, File)> {
    let (template, _lock) = template::lock(project, toolchain)?;
    let (home, key) = (home(project)?, build_folder::key(toolchain));
    let mut number = 0;
    loop {
        let path = home.join(format!("{key}-{number}"));
        if let Some(lock) = cache::try_lock(&path.with_extension("lock"))? {
            let slot = BuildFolder::new(path, toolchain)?;
            template::copy_if_newer(&template, &slot)?;
            return Ok((slot, lock));
        }
        number += 1;
    }
}

/// Removes the folders that no kernel is using, but for the first few with the key to `keep`.
/// Returns whether none was in use.
pub fn remove_build_folders(project: &Project, keep: Option<&str>) -> Result<bool> {
    let home = home(project)?;
    let is_kept = |name: &str| {
        keep.is_some_and(|key| (0..KEPT_SLOTS).any(|n| name == format!("{key}-{n}.lock")))
    };
    let mut all_free = true;
    for lock in cache::entries(&home, |name| name.ends_with(".lock") && !is_kept(name)) {
        if let Some(held) = cache::try_lock(&lock)? {
            cache::remove(&lock.with_extension(""))?;
            drop(held);
            cache::remove(&lock)?;
        } else {
            all_free = false;
        }
    }
    if keep.is_none() && all_free {
        cache::remove(&home)?;
    }
    Ok(all_free)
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
