//! The command line of `cargo submit`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use lexopt::{Arg, ValueExt};

use crate::project::ASSIGNMENTS;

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
                Arg::Value(name) => {
                    let (typed, usual) =
                        (PathBuf::from(&name), checkout.join("notebooks").join(name));
                    options.notebooks.push(if !typed.exists() && usual.exists() {
                        usual
                    } else {
                        typed
                    });
                }
                other => bail!("{}. See `cargo submit --help`.", other.unexpected()),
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
