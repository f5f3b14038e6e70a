//! Slots: numbered working folders, one for each running kernel. Two evcxr processes in one folder
//! would overwrite each other's files.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::cache;
use crate::project::Project;

pub struct Slot {
    pub number: u32,
    pub path: PathBuf,
    /// A lock file. While it is open, no other kernel can claim this working folder.
    pub lock: File,
}

/// Locks and returns the first numbered working folder that no running kernel is using.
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

/// Removes the working folders that no kernel is using. Returns true if no kernel is running.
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

/// Returns the parent of the kernels' working folders. It is normally in the cache, but evcxr
/// cannot load a cell from a path with a space, so then it goes elsewhere and a file records where.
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
    // Test the path as cargo will report it: with symbolic links resolved, but on Windows with
    // short names such as `ANNLEE~1` left unexpanded.
    let reported = if cfg!(windows) { Ok(path.into()) } else { path.canonicalize() };
    reported.is_ok_and(|path| !path.to_string_lossy().contains(' '))
}

/// Returns a folder in the cache, spelled with Windows' short names, as in `C:\Users\ANNLEE~1`.
#[cfg(windows)]
fn place_without_a_space(project: &Project) -> Option<PathBuf> {
    // Python makes the Windows API call, because in Rust it would need unsafe code.
    const ASK: &str = "import ctypes, sys; short = ctypes.create_unicode_buffer(1000); \
        ctypes.windll.kernel32.GetShortPathNameW(sys.argv[1], short, 1000); print(short.value)";
    let mut python = crate::python::any(project).ok()?;
    python.args(["-X", "utf8", "-c", ASK]).arg(&project.cache.root);
    let home = Path::new(&crate::process::read(&mut python).ok()?).join("kernels");
    (has_no_space(&home) && is_still_ours(&home, project)).then_some(home)
}

/// Whether `home`, the saved path of the kernels' working folders, still leads into the cache. It
/// uses Windows' short names, which may change if the cache is moved.
#[cfg(windows)]
fn is_still_ours(home: &Path, project: &Project) -> bool {
    home.with_file_name("").canonicalize().ok() == project.cache.root.canonicalize().ok()
}

/// Creates a folder that only this user can open, in a temporary directory.
#[cfg(unix)]
fn place_without_a_space(_: &Project) -> Option<PathBuf> {
    use std::os::unix::fs::PermissionsExt;

    let mut builder = tempfile::Builder::new();
    builder.prefix("parlor-kernels-").permissions(fs::Permissions::from_mode(0o700));
    // Prefer /var/tmp, since /tmp is often held in memory and emptied at each reboot.
    let places = ["/var/tmp".into(), std::env::temp_dir()];
    let mut places = places.into_iter().filter(|place| has_no_space(place));
    places.find_map(|place| Some(builder.tempdir_in(place).ok()?.keep()))
}

/// Whether this user still owns `home`, the temporary folder for the kernels' working files. The
/// system may have deleted it, and another user may then have made one with the same name.
#[cfg(unix)]
fn is_still_ours(home: &Path, project: &Project) -> bool {
    use std::os::unix::fs::MetadataExt;

    let owner = |path: &Path| fs::symlink_metadata(path).map(|metadata| metadata.uid()).ok();
    owner(home) == owner(&project.cache.join(cache::SETUP_LOCK))
}
