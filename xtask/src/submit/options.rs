//! The command line of `cargo submit`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use lexopt::{Arg, ValueExt};

use crate::cache;
use crate::project::{ASSIGNMENTS, submit_command};

#[derive(Default)]
pub struct Options {
    pub notebooks: Vec<PathBuf>,
    pub rerun: bool,
    pub seed: Option<u64>,
    pub out: PathBuf,
    pub anyway: bool,
}

impl Options {
    pub fn parse(checkout: &Path, arguments: &[OsString]) -> Result<Self> {
        let mut options = Self { out: checkout.join("hand-in"), ..Self::default() };
        let mut parser = lexopt::Parser::from_args(arguments);
        while let Some(argument) = parser.next()? {
            match argument {
                Arg::Long("rerun") => options.rerun = true,
                Arg::Long("anyway") => options.anyway = true,
                Arg::Long("seed") => {
                    options.seed =
                        Some(parser.value()?.parse().context("--seed takes a whole number")?);
                }
                Arg::Long("out") => options.out = std::path::absolute(parser.value()?)?,
                Arg::Value(name) => options.notebooks.push(find(checkout, name.as_ref())?),
                other => bail!("{}. See `{} --help`.", other.unexpected(), submit_command()),
            }
        }
        ensure!(
            options.rerun || options.seed.is_none(),
            "--seed needs --rerun: saved results keep their seed."
        );
        if options.notebooks.is_empty() {
            options.notebooks = ASSIGNMENTS.map(|path| checkout.join(path)).into();
        }
        Ok(options)
    }
}

/// Finds the notebook that the user named. They may leave out `.ipynb`, and also `notebooks/`.
fn find(checkout: &Path, typed: &Path) -> Result<PathBuf> {
    let folder = checkout.join("notebooks");
    let places = [typed.to_owned(), folder.join(typed)];
    let mut files = places.into_iter().flat_map(|path| [path.with_added_extension("ipynb"), path]);
    files.find(|file| file.is_file()).with_context(|| {
        let there = cache::entries(&folder, |name| name.ends_with(".ipynb"));
        let mut names: Vec<_> =
            there.iter().filter_map(|file| file.file_stem()?.to_str()).collect();
        names.sort();
        format!(
            "There is no notebook {}, here or in notebooks/. That folder has: {}.",
            typed.display(),
            names.join(", ")
        )
    })
}
