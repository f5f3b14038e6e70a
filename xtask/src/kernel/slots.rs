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
/// with one gets another place, and a note of where that is.
pub fn home(project: &Project) -> Result<PathBuf> {
    if has_no_space(&project.cache.root) {
        return Ok(project.cache.join("kernels"));
    }
    let note = project.cache.join("kernels-are-in");
    if let Ok(home) = fs::read_to_string(&note).map(PathBuf::from)
        && is_still_ours(&home, project)
    {
        return Ok(home);
    }
    let home = place_without_a_space(project).with_context(|| {
        format!(
            "The kernel needs a folder with no space in its path, and {} has one. Name another in \
             the environment variable {}.",
            project.cache.root.display(),
            cache::VARIABLE
        )
    })?;
    cache::write(&note, home.to_string_lossy().as_bytes())?;
    Ok(home)
}

fn has_no_space(path: &Path) -> bool {
    // cargo reports the path behind a link, but on Windows it keeps a short name as it is.
    let reported = if cfg!(windows) { Ok(path.into()) } else { path.canonicalize() };
    reported.is_ok_and(|path| !path.to_string_lossy().contains(' '))
}

/// In the cache itself, by the short name that Windows also has for it, as in `C:\Users\ANNLEE~1`.
#[cfg(windows)]
fn place_without_a_space(project: &Project) -> Option<PathBuf> {
    // Python asks Windows for us, since that takes unsafe code in Rust.
    const ASK: &str = "import ctypes, sys; short = ctypes.create_unicode_buffer(1000); \
        ctypes.windll.kernel32.GetShortPathNameW(sys.argv[1], short, 1000); print(short.value)";
    let mut python = crate::python::any(project).ok()?;
    python.args(["-X", "utf8", "-c", ASK]).arg(&project.cache.root);
    let home = Path::new(&crate::process::read(&mut python).ok()?).join("kernels");
    (has_no_space(&home) && is_still_ours(&home, project)).then_some(home)
}

/// A cache that was moved or restored may have another short name.
#[cfg(windows)]
fn is_still_ours(home: &Path, project: &Project) -> bool {
    home.with_file_name("").canonicalize().ok() == project.cache.root.canonicalize().ok()
}

/// A new private folder in a temporary place.
#[cfg(unix)]
fn place_without_a_space(_: &Project) -> Option<PathBuf> {
    use std::os::unix::fs::PermissionsExt;

    let mut builder = tempfile::Builder::new();
    builder.prefix("parlor-kernels-").permissions(fs::Permissions::from_mode(0o700));
    // /var/tmp is on disk and outlasts a reboot, where /tmp often is not and does not.
    let places = ["/var/tmp".into(), std::env::temp_dir()];
    let mut places = places.into_iter().filter(|place| has_no_space(place));
    places.find_map(|place| Some(builder.tempdir_in(place).ok()?.keep()))
}

/// In a shared place, someone else may have made a folder of the same name since ours was cleared.
#[cfg(unix)]
fn is_still_ours(home: &Path, project: &Project) -> bool {
    use std::os::unix::fs::MetadataExt;

    let owner = |path: &Path| fs::symlink_metadata(path).map(|metadata| metadata.uid()).ok();
    owner(home) == owner(&project.cache.join(cache::SETUP_LOCK))
}
