//! Makes cargo recompile parlor whenever the contents of its files change.
//!
//! cargo compares file dates, so it misses an older file that replaces a newer one. But it does
//! recompile a crate when an environment variable that the crate reads has changed. So we put a
//! hash of the files in a variable that parlor's `lib.rs` reads.

use std::fs;
use std::path::Path;

use walkdir::{DirEntry, WalkDir};

/// The environment variable that holds the [`digest`].
pub const VARIABLE: &str = "PARLOR_SOURCES";

/// Returns a hash of all the files that are compiled into the crate at `root`.
pub fn digest(root: &Path) -> String {
    // Editors and file managers leave hidden files, such as copies in `.ipynb_checkpoints`.
    let is_visible = |entry: &DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
    let all = WalkDir::new(root.join("src")).follow_links(true).sort_by_file_name();
    let files = (all.into_iter().filter_entry(is_visible).flatten().map(DirEntry::into_path))
        .filter(|file| file.extension().is_some_and(|extension| extension == "rs"))
        .chain([root.join("boards/classic.csv")])
        .map(|file| (fs::read(&file).ok(), put_in_place(&file)));
    crate::key(files.collect::<Vec<_>>())
}

/// Returns the time at which a file was put in its folder, which a restored backup cannot fake.
///
/// A kernel without the cargo wrapper computes the digest only at its start, and compiles later
/// edits under that same digest. If the files are then restored, their contents alone would give
/// that digest again, and cargo would keep the edited build.
fn put_in_place(file: &Path) -> Option<impl std::hash::Hash + use<>> {
    let metadata = fs::metadata(file).ok()?;
    #[cfg(unix)]
    return Some(std::os::unix::fs::MetadataExt::ctime(&metadata));
    #[cfg(not(unix))]
    metadata.created().ok()
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use super::*;

    #[test]
    fn other_content_of_the_same_size_and_date_is_noticed() {
        let root = tempfile::tempdir().unwrap();
        let file = root.path().join("src/game/rules.rs");
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        let digest_with = |text| {
            fs::write(&file, text).unwrap();
            let written = fs::File::options().write(true).open(&file).unwrap();
            written.set_modified(SystemTime::UNIX_EPOCH).unwrap();
            digest(root.path())
        };
        let (first, second) = (digest_with("zaps"), digest_with("hugs"));
        assert_ne!(first, second);
        fs::create_dir(root.path().join("src/.ipynb_checkpoints")).unwrap();
        for name in ["README.md", "src/.DS_Store", "src/Thumbs.db", "src/.ipynb_checkpoints/a.rs"] {
            fs::write(root.path().join(name), "Not compiled").unwrap();
        }
        assert_eq!(digest(root.path()), second);
    }
}
