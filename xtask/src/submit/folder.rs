//! The output folder of `cargo submit` or `cargo mark`. Its files are replaced all together or not
//! at all. A record, `.parlor.json`, lists the files that Parlor wrote, and no others are replaced.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::{Value, json};
use siphasher::sip::SipHasher13;
use tempfile::TempDir;

use crate::cache::{self, Cache};
use crate::notebook::pattern;

const RECORD: &str = ".parlor.json";
/// The prefix of the temporary folder's name. Six random letters or digits follow it.
const TEMPORARY: &str = "parlor-run-";

pub struct Folder {
    pub path: PathBuf,
    /// Where the new files wait until all are finished.
    temporary: TempDir,
    drafts: BTreeSet<String>,
    /// Files from an earlier run that `finish` will delete, although no new file replaces them.
    withdrawn: BTreeSet<String>,
    /// A hash of each file that we wrote, by its name. It shows whether the user has changed it.
    written: BTreeMap<String, u64>,
    /// Maps each notebook's path in the zip to the name of its copy in this output folder, and to
    /// the data files and pictures that the notebook needs.
    pub notebooks: BTreeMap<String, (String, BTreeMap<String, String>)>,
    /// Keeps other commands out of the folder. It is the last field, so that it is dropped last.
    _lock: File,
}

impl Folder {
    /// Opens and locks an output folder, waiting for any other command that is writing to it. If
    /// `.parlor.json` cannot be read, every file there counts as the user's and will not be
    /// replaced.
    pub fn open(path: &Path, cache: &Cache) -> Result<Self> {
        let cannot_write = || format!("Could not write in {}", path.display());
        fs::create_dir_all(path).with_context(cannot_write)?;
        let lock = lock(path, cache)?;
        // We hold the lock, so any temporary folder here was left by Ctrl+C or a crash.
        let temporary_name = pattern(&format!("^{TEMPORARY}[A-Za-z0-9]{{6}}$"));
        for folder in cache::entries(path, |name| temporary_name.is_match(name)) {
            let _ = fs::remove_dir_all(folder);
        }
        let temporary = tempfile::Builder::new().prefix(TEMPORARY).rand_bytes(6).tempdir_in(path);
        let record = fs::read(path.join(RECORD)).unwrap_or_default();
        let record: Value = serde_json::from_slice(&record).unwrap_or_default();
        Ok(Self {
            path: path.into(),
            temporary: temporary.with_context(cannot_write)?,
            drafts: BTreeSet::new(),
            withdrawn: BTreeSet::new(),
            written: serde_json::from_value(record["written"].clone()).unwrap_or_default(),
            notebooks: serde_json::from_value(record["notebooks"].clone()).unwrap_or_default(),
            _lock: lock,
        })
    }

    /// Returns a folder for temporary files, which is deleted when this `Folder` is dropped.
    pub fn scratch(&self) -> &Path {
        self.temporary.path()
    }

    /// Writes a draft, a temporary file that `finish` will move into the output folder. Returns its
    /// final name, which is `wanted` with a number added if the user has a file of that name.
    pub fn draft(&mut self, wanted: &str, bytes: &[u8]) -> Result<String> {
        let name = self.name_for(wanted);
        if name != wanted {
            println!(
                "{wanted} is not as this command left it, so it stays. The new one is {name}."
            );
        }
        cache::make_folder_for(&self.scratch().join(&name))?;
        fs::write(self.scratch().join(&name), bytes)
            .with_context(|| self.failure_to("write", &name))?;
        self.drafts.insert(name.clone());
        self.written.insert(name.clone(), fingerprint(bytes));
        Ok(name)
    }

    /// Marks for deletion by `finish` the file that an earlier run wrote as `wanted`. Returns the
    /// file's actual name, or `None` if there is no such file or the user has changed it.
    pub fn withdraw(&mut self, wanted: &str) -> Option<String> {
        let name = Some(self.name_for(wanted)).filter(|name| self.is_ours(name))?;
        self.withdrawn.insert(name.clone());
        Some(name)
    }

    /// Moves the newly written files into the output folder. The old files are moved out first, so
    /// that the two never mix, and are restored if a move fails, as on Windows for an open PDF.
    pub fn finish(self) -> Result<()> {
        let record = json!({"written": self.written, "notebooks": self.notebooks});
        let (new, old) = (self.scratch(), self.scratch().join("old"));
        fs::create_dir(&old)
            .and_then(|()| fs::write(new.join(RECORD), format!("{record:#}\n")))
            .with_context(|| self.failure_to("write", RECORD))?;

        let coming: Vec<_> =
            [RECORD].into_iter().chain(self.drafts.iter().map(String::as_str)).collect();
        let going = self.withdrawn.iter().map(String::as_str).chain(coming.iter().copied().rev());
        let going = going.filter(|name| self.path.join(name).exists());
        let mut moves: Vec<_> = going.map(|name| (name, &*self.path, &*old)).collect();
        moves.extend(coming.iter().map(|&name| (name, new, &*self.path)));
        for (done, (name, from, to)) in moves.iter().enumerate() {
            let moved = cache::make_folder_for(&to.join(name))
                .and_then(|()| Ok(fs::rename(from.join(name), to.join(name))?));
            if let Err(error) = moved {
                for (name, from, to) in moves[..done].iter().rev() {
                    fs::rename(to.join(name), from.join(name))?;
                }
                return Err(error).context(self.failure_to("replace", name));
            }
        }
        Ok(())
    }

    pub fn failure_to(&self, verb: &str, name: &str) -> String {
        format!("No file was replaced. Could not {verb} {}", self.path.join(name).display())
    }

    /// Whether a file can be written under this name without replacing one of the user's.
    pub fn is_free(&self, name: &str) -> bool {
        self.path.join(name).symlink_metadata().is_err() || self.is_ours(name)
    }

    /// The wanted name, with a number added if the user has a file of that name.
    fn name_for(&self, wanted: &str) -> String {
        let (stem, ending) = wanted.rsplit_once('.').unwrap_or((wanted, ""));
        let is_taken = |name: &String| self.drafts.contains(name) || !self.is_free(name);
        let (mut name, mut number) = (wanted.to_owned(), 1);
        while is_taken(&name) {
            number += 1;
            name = format!("{stem}-{number}.{ending}");
        }
        name
    }

    fn is_ours(&self, name: &str) -> bool {
        let held = || fs::read(self.path.join(name)).ok().map(|bytes| fingerprint(&bytes));
        self.written.get(name).is_some_and(|&written| held() == Some(written))
    }
}

/// Locks a folder. The lock file lies in the cache, since a network drive may not support locks.
fn lock(folder: &Path, cache: &Cache) -> Result<File> {
    let name = fingerprint(folder.canonicalize()?.as_os_str().as_encoded_bytes());
    let path = cache.join(format!("hand-ins/{name:016x}.lock"));
    if let Some(lock) = cache::try_lock(&path)? {
        return Ok(lock);
    }
    println!("Waiting for another hand-in to {} to finish.", folder.display());
    let lock = File::open(&path)?;
    lock.lock()?;
    Ok(lock)
}

/// Hashes a file's contents or a path, using SipHash-1-3 with a key of zeros. These hashes are
/// saved in `.parlor.json` and compared in later runs, so the algorithm must never change.
fn fingerprint(bytes: &[u8]) -> u64 {
    SipHasher13::new().hash(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_drafts(path: &Path, names: &[&str], text: &str) -> Folder {
        let cache = tempfile::tempdir().unwrap();
        let mut folder = Folder::open(path, &Cache::inside(cache.path()).unwrap()).unwrap();
        for name in names {
            folder.draft(name, text.as_bytes()).unwrap();
        }
        folder
    }

    /// Lists each entry of the folder except `.parlor.json`, as "name: contents".
    fn listing(path: &Path) -> Vec<String> {
        let line = |file: &PathBuf| {
            let text = fs::read_to_string(file).unwrap_or("a folder".into());
            format!("{}: {text}", file.file_name().unwrap().display())
        };
        let entries = cache::entries(path, |name| name != RECORD);
        entries.iter().map(line).collect::<BTreeSet<_>>().into_iter().collect()
    }

    #[test]
    fn a_file_of_ours_that_was_changed_since_is_the_users() {
        let out = tempfile::tempdir().unwrap();
        with_drafts(out.path(), &["a.pdf"], "first").finish().unwrap();
        fs::write(out.path().join("a.pdf"), "printed by hand").unwrap();
        assert_eq!(with_drafts(out.path(), &[], "").withdraw("a.pdf"), None);
        fs::create_dir(out.path().join("a-2.pdf")).unwrap();
        with_drafts(out.path(), &["a.pdf"], "second").finish().unwrap();
        let expected = ["a-2.pdf: a folder", "a-3.pdf: second", "a.pdf: printed by hand"];
        assert_eq!(listing(out.path()), expected);
    }

    #[test]
    fn files_are_replaced_together_or_not_at_all() {
        let (out, names) = (tempfile::tempdir().unwrap(), ["a.ipynb", "a.pdf"]);
        with_drafts(out.path(), &names, "old").finish().unwrap();

        drop(with_drafts(out.path(), &names[..1], "never finished"));
        let failing = with_drafts(out.path(), &names, "new");
        fs::remove_file(failing.scratch().join("a.pdf")).unwrap();
        assert!(failing.finish().unwrap_err().to_string().ends_with("a.pdf"));
        assert_eq!(listing(out.path()), ["a.ipynb: old", "a.pdf: old"]);

        with_drafts(out.path(), &names, "new").finish().unwrap();
        assert_eq!(listing(out.path()), ["a.ipynb: new", "a.pdf: new"]);
    }

    #[test]
    fn a_record_of_version_1_is_recognized() {
        let out = tempfile::tempdir().unwrap();
        let record = r#"{"notebooks": {}, "written": {"a.pdf": 12271836512305484382}}"#;
        fs::write(out.path().join(RECORD), record).unwrap();
        fs::write(out.path().join("a.pdf"), "from the last release").unwrap();
        with_drafts(out.path(), &["a.pdf"], "new").finish().unwrap();
        assert_eq!(listing(out.path()), ["a.pdf: new"]);
    }
}
