//! Reading text files, and writing files that appear whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use crate::error::{Error, Result, refuse};
use crate::text::file_name;

/// Makes a file of what `write` writes. If that fails or is interrupted, an old file stays as it is.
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
    let old = path.exists().then(|| File::options().append(true).open(path));
    let old = old.transpose().map_err(failed)?;
    if let Some(pipe) = old.as_ref().filter(|_| !path.is_file()) {
        return write(&mut pipe.try_clone().map_err(failed)?);
    }
    let target = behind_links(path).map_err(failed)?;
    let part = target.with_file_name(format!(".parlor-{}.part", rand::random::<u32>()));
    // The draft has no name, so even a killed run leaves nothing behind.
    let mut draft = File::create_new(&part).map_err(failed)?;
    fs::remove_file(&part).map_err(failed)?;
    let value = write(&mut draft)?;
    let published = publish(draft, old, &part, &target).inspect_err(|_| _ = fs::remove_file(&part));
    published.map(|()| value).map_err(failed)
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

fn publish(mut draft: File, old: Option<File>, part: &Path, target: &Path) -> io::Result<()> {
    let mut copy = File::create_new(part)?;
    if let Some(old) = old {
        copy.set_permissions(old.metadata()?.permissions())?;
    }
    draft.rewind()?;
    io::copy(&mut draft, &mut copy)?;
    fs::rename(part, target)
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
    } else if text.contains("\0\0") {
        refuse!("{name} is not a text file. In a spreadsheet, use Save As and choose CSV.");
    }
    Ok(text.into())
}
