//! Reading text files, and writing files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result, refuse};
use crate::text::file_name;

/// Makes a file of what `write` writes. If that fails or is interrupted, an old file stays as it is.
/// A program that is killed meanwhile leaves a file that ends in `.part` beside it.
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
        // Opening it shows whether it may be written, before any work is done.
        let mut old = File::options().append(true).open(path).map_err(failed)?;
        // A pipe or a device cannot be replaced.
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
        // FAT has none to set.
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

/// Where a path leads, so that a link stays a link. The file there need not exist yet.
fn behind_links(path: &Path) -> io::Result<PathBuf> {
    match (path.canonicalize(), path.read_link()) {
        (Ok(target), _) => Ok(target),
        (Err(_), Err(_)) => Ok(path.into()),
        (Err(cause), Ok(next)) if cause.kind() == io::ErrorKind::NotFound => {
            behind_links(&path.with_file_name(next))
        }
        // Such as links that lead in a circle.
        (Err(cause), Ok(_)) => Err(cause),
    }
}

/// [`write_file`] for contents that are at hand.
pub(crate) fn save(path: &Path, contents: &[u8]) -> Result<()> {
    write_file(path, |file| file.write_all(contents).map_err(|cause| cannot_write(path, cause)))
}

fn cannot_write(path: &Path, cause: io::Error) -> Error {
    Error::io(&format!("write {}", file_name(path)), cause)
}

/// The text of a file, whose limit is a whole number of MiB.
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
