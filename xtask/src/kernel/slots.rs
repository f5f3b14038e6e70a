//! A folder for each running kernel, since two in one folder break each other.

use std::fs::File;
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

/// Where the folders are. The kernel cannot load a cell from a path with a space in it.
pub fn home(project: &Project) -> Result<PathBuf> {
    if has_no_space(&project.cache.root) {
        return Ok(project.cache.join("kernels"));
    }
    home_without_a_space(project)?.with_context(|| {
        let example = if cfg!(windows) { r"C:\parlor-cache" } else { "/opt/parlor-cache" };
        format!(
            "The kernel needs a folder with no space in its path, and {} has one. Name another in \
             the environment variable {}, such as {example}.",
            project.cache.root.display(),
            cache::VARIABLE
        )
    })
}

fn has_no_space(path: &Path) -> bool {
    // cargo reports the path behind a link, but on Windows it keeps a short name as it is.
    let reported = if cfg!(windows) { Ok(path.into()) } else { path.canonicalize() };
    reported.is_ok_and(|path| !path.to_string_lossy().contains(' '))
}

/// The cache itself, by the short name that Windows also has for it, as in `C:\Users\ANNLEE~1`.
#[cfg(windows)]
fn home_without_a_space(project: &Project) -> Result<Option<PathBuf>> {
    use std::os::windows::process::CommandExt;

    let mut shell = std::process::Command::new("cmd");
    // /u asks for UTF-16, whatever the user's code page is.
    shell
        .env("FOLDER", &project.cache.root)
        .raw_arg(r#"/d /u /c for %I in ("%FOLDER%") do @echo %~sI"#);
    let printed = shell.output().context("Could not start `cmd`")?.stdout;
    let units: Vec<_> = printed.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect();
    let short = PathBuf::from(String::from_utf16_lossy(&units).trim());
    let is_usable = has_no_space(&short) && short.join(cache::SETUP_LOCK).exists();
    Ok(is_usable.then(|| short.join("kernels")))
}

/// A private folder in a temporary place, of which the cache keeps a note.
#[cfg(unix)]
fn home_without_a_space(project: &Project) -> Result<Option<PathBuf>> {
    use std::fs;
    use std::os::unix::fs::{MetadataExt, PermissionsExt};

    let note = project.cache.join("kernels-are-in");
    // Someone else may have made a folder of the same name since ours was cleared away.
    let owner = |path: &Path| fs::symlink_metadata(path).map(|metadata| metadata.uid()).ok();
    if let Ok(home) = fs::read_to_string(&note).map(PathBuf::from)
        && owner(&home) == owner(&note)
    {
        return Ok(Some(home));
    }
    let mut builder = tempfile::Builder::new();
    builder.prefix("parlor-kernels-").permissions(fs::Permissions::from_mode(0o700));
    // /var/tmp is on disk and outlasts a reboot, where /tmp often is not and does not.
    let places = ["/var/tmp".into(), std::env::temp_dir()];
    let mut places = places.into_iter().filter(|place| has_no_space(place));
    let Some(home) = places.find_map(|place| builder.tempdir_in(place).ok()) else {
        return Ok(None);
    };
    cache::write(&note, home.path().to_string_lossy().as_bytes())?;
    Ok(Some(home.keep()))
}
