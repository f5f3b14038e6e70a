//! Parlor's folder in the user's cache folder, and helpers that lock, write and remove files.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

/// The environment variable that names a folder to use in place of the user's cache folder.
pub const VARIABLE: &str = "PARLOR_CACHE";

/// The lock file that set-up holds. It is created first and removed last, so its presence also
/// shows that Parlor made the folder.
pub const SETUP_LOCK: &str = "setup.lock";

pub struct Cache {
    pub root: PathBuf,
}

impl Cache {
    pub fn find() -> Result<Self> {
        Self::inside(&users_cache_folder()?)
    }

    /// Returns the cache folder for a user of a shared installation, as on a JupyterHub server. It
    /// has its own name, so that it does not disturb a set-up that the same user made with `cargo
    /// lab`.
    pub fn for_shared_installation() -> Result<Self> {
        let root = std::path::absolute(users_cache_folder()?)?.join("parlor-shared");
        let mut folder = fs::DirBuilder::new();
        // Builds contain the student's code, so other users must not be able to read them.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        (folder.recursive(true).create(&root))
            .with_context(|| format!("Could not make {}", root.display()))?;
        open_lock(&root.join(SETUP_LOCK))?;
        Ok(Self { root })
    }

    pub fn inside(parent: &Path) -> Result<Self> {
        let root = std::path::absolute(parent)?.join("parlor");
        // Refuse a folder that Parlor did not make. A clone of the project is also named `parlor`,
        // and `cargo lab --remove` would delete it.
        ensure!(
            entries(&root, |_| true).is_empty() || root.join(SETUP_LOCK).exists(),
            "Set-up would keep its files in {}, but that holds files that it did not make. Name \
             another place in {VARIABLE}.",
            root.display()
        );
        open_lock(&root.join(SETUP_LOCK))?;
        Ok(Self { root })
    }

    pub fn remove(&self) -> Result<()> {
        remove_entries(&self.root, |name| name != SETUP_LOCK)?;
        remove(&self.root)
    }

    /// Returns the folder that contains this cache folder. Another process will use the same cache
    /// if [`VARIABLE`] is set to this path.
    pub fn parent(&self) -> &Path {
        self.root.parent().unwrap_or(&self.root)
    }

    pub fn join(&self, name: impl AsRef<Path>) -> PathBuf {
        self.root.join(name)
    }

    /// Takes the lock with this name, waiting if another process has it. Dropping the file unlocks
    /// it.
    pub fn lock(&self, name: &str) -> Result<File> {
        let path = self.join(name);
        try_lock(&path)?.map(Ok).unwrap_or_else(|| {
            println!("Waiting for another set-up to finish.");
            lock(&path)
        })
    }
}

fn users_cache_folder() -> Result<PathBuf> {
    let chosen = std::env::var_os(VARIABLE).filter(|folder| !folder.is_empty());
    (chosen.map(PathBuf::from).or_else(dirs::cache_dir))
        .with_context(|| format!("There is no cache folder. Name one in {VARIABLE}."))
}

fn open_lock(path: &Path) -> Result<File> {
    make_folder_for(path)?;
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path);
    file.with_context(|| format!("Could not open {}", path.display()))
}

/// Waits for an exclusive lock on the file. The operating system releases the lock when the process
/// ends, even in a crash, so no stale lock is ever left.
fn lock(path: &Path) -> Result<File> {
    let file = open_lock(path)?;
    file.lock().with_context(|| format!("Could not lock {}", path.display()))?;
    Ok(file)
}

/// Takes an exclusive lock on the file, or returns `None` at once if it is locked already.
pub fn try_lock(path: &Path) -> Result<Option<File>> {
    let file = open_lock(path)?;
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(error) => Err(error).with_context(|| format!("Could not lock {}", path.display())),
    }
}

pub fn make_folder_for(path: &Path) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).with_context(|| format!("Could not make {}", folder.display()))
}

/// Writes a file atomically, by renaming a temporary one. A file that already has these contents is
/// left alone, so that its modification time does not make cargo rebuild.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    if holds(path, &contents) {
        return Ok(());
    }
    make_folder_for(path)?;
    let draft = path.with_added_extension(format!("{}.part", std::process::id()));
    fs::write(&draft, contents)
        .and_then(|()| fs::rename(&draft, path))
        .with_context(|| format!("Could not write {}", path.display()))
}

/// Copies an executable atomically, unless the destination already has the same contents.
pub fn copy_program(from: &Path, to: &Path) -> Result<()> {
    let program = fs::read(from)?;
    if holds(to, &program) {
        return Ok(());
    }
    make_folder_for(to)?;
    let draft = to.with_extension("part");
    // `fs::copy` would keep the quarantine flag that macOS puts on a downloaded file, and the
    // system would then refuse to run the copy.
    remove(&draft)?;
    fs::write(&draft, program).with_context(|| format!("Could not write {}", draft.display()))?;
    fs::set_permissions(&draft, fs::metadata(from)?.permissions())?;
    match fs::rename(draft, to) {
        // Windows cannot replace a running program. Keep the old copy; a later set-up replaces it.
        Err(_) if cfg!(windows) && to.exists() => Ok(()),
        renamed => renamed.with_context(|| format!("Could not write {}", to.display())),
    }
}

/// Whether the file exists and has exactly these contents.
pub fn holds(path: &Path, contents: impl AsRef<[u8]>) -> bool {
    fs::read(path).is_ok_and(|held| held == contents.as_ref())
}

/// Removes a file or a folder, if it is there.
pub fn remove(path: &Path) -> Result<()> {
    let removed = if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
    match removed {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        removed => removed.with_context(|| format!("Could not remove {}", path.display())),
    }
}

/// Lists the entries of a folder whose names `wanted` accepts. A missing folder gives an empty
/// list.
pub fn entries(folder: &Path, wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let all = fs::read_dir(folder).into_iter().flatten().flatten();
    all.filter(|entry| wanted(&entry.file_name().to_string_lossy()))
        .map(|entry| entry.path())
        .collect()
}

pub fn remove_entries(folder: &Path, unwanted: impl Fn(&str) -> bool) -> Result<()> {
    entries(folder, unwanted).iter().try_for_each(|path| remove(path))
}
