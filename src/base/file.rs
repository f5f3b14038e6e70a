//! Reading text files, and writing files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result, refuse};
use crate::text::file_name;

/// Calls `write` on a temporary file, and then renames that to `path`. So if `write` fails, an old
/// file stays as it is. A program that is killed meanwhile leaves a `.part` file beside it.
///
/// ```no_run
/// # use parlor::prelude::*;
/// let simulation = rpsls::Simulation::new(1000, Seed::new(2026));
/// parlor::write_file("games.csv", |file| simulation.write_csv(file))?;
/// # Ok::<(), parlor::Error>(())
/// ```
pub fn write_file<T>(
    path: impl AsRef<Path>,
    write: impl FnOnce(&mut File) -> Result<T>,
) -> Result<T> {
    let path = path.as_ref();
    let failed = |cause| cannot_write(path, cause);
    let mut permissions = None;
    if path.exists() {
        // Open the old file first, so that a read-only file is refused before any work is done.
        let mut old = File::options().append(true).open(path).map_err(failed)?;
        // A pipe or a device cannot be replaced by another file, so it is written directly.
        if !path.is_file() {
            return write(&mut old);
        }
        permissions = Some(old.metadata().map_err(failed)?.permissions());
    }
    let target = behind_links(path).map_err(failed)?;
    let name = format!("parlor-{}.part", rand::random::<u32>());
    let draft = Draft(target.with_file_name(name));
    let mut file = File::create_new(&draft.0).map_err(failed)?;
    if let Some(permissions) = permissions {
        // Ignore a failure: FAT file systems have no permissions.
        let _ = file.set_permissions(permissions);
    }
    let value = write(&mut file)?;
    // Some file systems do not rename a file that is open.
    drop(file);
    fs::rename(&draft.0, target).map_err(failed)?;
    Ok(value)
}

/// A temporary file, which is removed unless it has been renamed.
struct Draft(PathBuf);

impl Drop for Draft {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.0);
    }
}

/// Follows symbolic links, so that saving replaces the file that a link points to and not the link
/// itself. The target file need not exist yet.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    match (path.canonicalize(), path.read_link()) {
        (Ok(target), _) => Ok(target),
        (Err(_), Err(_)) => Ok(path.into()),
        (Err(cause), Ok(next)) if cause.kind() == io::ErrorKind::NotFound => {
            behind_links(&path.with_file_name(next))
        }
        // The link cannot be followed, as when links point to each other in a circle.
        (Err(cause), Ok(_)) => Err(cause),
    }
}

/// Calls [`write_file`] with contents that are already in memory.
pub(crate) fn save(path: &Path, contents: &[u8]) -> Result<()> {
    write_file(path, |file| file.write_all(contents).map_err(|cause| cannot_write(path, cause)))
}

fn cannot_write(path: &Path, cause: io::Error) -> Error {
    Error::io(&format!("write {}", file_name(path)), cause)
}

/// Reads a text file, and refuses one of more than `most_bytes`. That limit must be a whole number
/// of MiB, because the error message states it in MiB.
pub(crate) fn read_text(path: &Path, most_bytes: u64) -> Result<String> {
    let (name, mut bytes) = (file_name(path), Vec::new());
    File::open(path)
        .and_then(|file| file.take(most_bytes + 1).read_to_end(&mut bytes))
        .map_err(|cause| Error::io(&format!("read {name}"), cause))?;
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    if bytes.len() as u64 > most_bytes {
        refuse!("{name} is larger than {} MiB, which is the limit.", most_bytes >> 20);
    } else if text.contains('\0') {
        refuse!("{name} is not a text file. In a spreadsheet, use Save As and choose CSV.");
    }
    Ok(text.into())
}
