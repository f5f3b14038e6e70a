//! A temporary folder. If Ctrl+C or a crash leaves it behind, the next one beside it clears it away.

use std::fs::{self, File};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::cache;
use crate::notebook::pattern;

const PREFIX: &str = "parlor-run-";
/// A file that is locked while its workshop is in use. The system frees it however we end.
const LOCK: &str = "in-use";
/// A workshop without that file is just being made, or belongs to an earlier release.
const PATIENCE: Duration = Duration::from_hours(1);

pub struct Workshop {
    /// Ahead of the folder, so that it is closed before that is removed.
    _lock: File,
    folder: TempDir,
}

impl Workshop {
    /// In the system's temporary folder.
    pub fn new() -> Result<Self> {
        Self::inside(&std::env::temp_dir())
    }

    pub fn inside(parent: &Path) -> Result<Self> {
        let our_names = pattern(&format!("^{PREFIX}[A-Za-z0-9]{{6}}$"));
        for folder in cache::entries(parent, |name| our_names.is_match(name)) {
            if is_abandoned(&folder) {
                // What cannot be removed, such as another user's, is in nobody's way.
                let _ = fs::remove_dir_all(folder);
            }
        }
        Self::make(parent).with_context(|| format!("Could not write in {}", parent.display()))
    }

    fn make(parent: &Path) -> Result<Self> {
        fs::create_dir_all(parent)?;
        let folder = tempfile::Builder::new().prefix(PREFIX).rand_bytes(6).tempdir_in(parent)?;
        // It gets its name once it is locked, or another run might find it free.
        let unnamed = folder.path().join("lock");
        let lock = File::create(&unnamed)?;
        // Some network drives have no locks. There `PATIENCE` has to do.
        if lock.try_lock().is_ok() {
            fs::rename(unnamed, folder.path().join(LOCK))?;
        }
        Ok(Self { _lock: lock, folder })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

fn is_abandoned(folder: &Path) -> bool {
    if let Ok(lock) = File::open(folder.join(LOCK)) {
        return lock.try_lock().is_ok();
    }
    let age = || folder.metadata().ok()?.modified().ok()?.elapsed().ok();
    age().is_some_and(|age| age > PATIENCE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_abandoned_workshops_are_cleared_away() {
        let parent = tempfile::tempdir().unwrap();
        let in_use = Workshop::inside(parent.path()).unwrap();
        let files =
            ["parlor-run-killed/in-use", "parlor-run-recent/lock", "parlor-run-my-notes/in-use"];
        let files = files.map(|file| parent.path().join(file));
        files.iter().for_each(|file| cache::write(file, "").unwrap());

        drop(Workshop::inside(parent.path()).unwrap());
        assert_eq!(files.map(|file| file.exists()), [false, true, true]);
        assert!(in_use.path().exists());
        assert_eq!(cache::entries(parent.path(), |_| true).len(), 3);
    }

    #[cfg(unix)]
    #[test]
    fn an_old_workshop_without_a_lock_is_abandoned() {
        let folder = tempfile::tempdir().unwrap();
        let long_ago = std::time::SystemTime::now() - 2 * PATIENCE;
        File::open(folder.path()).unwrap().set_modified(long_ago).unwrap();
        assert!(is_abandoned(folder.path()));
    }
}
