//! The hand-in's folder. It keeps a record of what we wrote there, since only that may be replaced.

use std::collections::BTreeMap;
use std::fs;
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::{Value, json};

use super::contents::Files;
use crate::cache;

const RECORD: &str = ".parlor.json";

pub struct Folder {
    pub path: PathBuf,
    /// A fingerprint for each file's name.
    written: BTreeMap<String, u64>,
    /// By its place in the zip, each notebook's name here and the files that it needs.
    notebooks: BTreeMap<PathBuf, (String, Files)>,
}

impl Folder {
    /// Without a readable record, nothing there counts as ours.
    pub fn open(path: &Path) -> Self {
        let record = fs::read(path.join(RECORD)).unwrap_or_default();
        let record: Value = serde_json::from_slice(&record).unwrap_or_default();
        Self {
            path: path.into(),
            written: serde_json::from_value(record["written"].clone()).unwrap_or_default(),
            notebooks: serde_json::from_value(record["notebooks"].clone()).unwrap_or_default(),
        }
    }

    /// Writes a file whole. Returns its name, which has a number if the user has a file so named.
    pub fn write(&mut self, wanted: &str, bytes: &[u8]) -> Result<String> {
        let (stem, ending) = wanted.rsplit_once('.').unwrap_or((wanted, ""));
        let (mut name, mut number) = (wanted.to_owned(), 1);
        while self.path.join(&name).symlink_metadata().is_ok() && !self.is_ours(&name) {
            number += 1;
            name = format!("{stem}-{number}.{ending}");
        }
        if name != wanted {
            println!(
                "{wanted} is not as this command left it, so it stays. The new one is {name}."
            );
        }
        cache::write(&self.path.join(&name), bytes)?;
        self.written.insert(name.clone(), fingerprint(bytes));
        self.save_record()?;
        Ok(name)
    }

    /// Notes that the notebook with this `place` in the zip is `copy`, and needs these files.
    pub fn note_notebook(&mut self, place: PathBuf, copy: String, files: Files) -> Result<()> {
        self.notebooks.insert(place, (copy, files));
        self.save_record()
    }

    /// All notebooks that were handed in here and not deleted since, with their files.
    pub fn notebooks(&self) -> Files {
        let (mut copies, mut all) = (Files::new(), Files::new());
        for (place, (copy, files)) in &self.notebooks {
            if self.path.join(copy).is_file() {
                copies.insert(place.clone(), self.path.join(copy));
                all.extend(files.clone().into_iter().filter(|(_, file)| file.is_file()));
            }
        }
        all.into_iter().chain(copies).collect()
    }

    fn is_ours(&self, name: &str) -> bool {
        let held = || fs::read(self.path.join(name)).ok().map(|bytes| fingerprint(&bytes));
        self.written.get(name).is_some_and(|&written| held() == Some(written))
    }

    fn save_record(&self) -> Result<()> {
        let notebooks = serde_json::to_value(&self.notebooks)?;
        let record = json!({"written": self.written, "notebooks": notebooks});
        cache::write(&self.path.join(RECORD), format!("{record:#}\n"))
    }
}

fn fingerprint(bytes: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(bytes);
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_we_wrote_is_replaced() {
        let out = tempfile::tempdir().unwrap();
        let write =
            |name, text: &str| Folder::open(out.path()).write(name, text.as_bytes()).unwrap();
        let read = |name| fs::read_to_string(out.path().join(name)).unwrap();
        assert_eq!([write("a.pdf", "first"), write("a.pdf", "second")], ["a.pdf"; 2]);
        assert_eq!(read("a.pdf"), "second");

        fs::write(out.path().join("a.pdf"), "printed by hand").unwrap();
        fs::create_dir(out.path().join("a-2.pdf")).unwrap();
        assert_eq!([write("a.pdf", "third"), write("a.pdf", "fourth")], ["a-3.pdf"; 2]);
        assert_eq!([read("a.pdf"), read("a-3.pdf")], ["printed by hand", "fourth"]);
    }
}
