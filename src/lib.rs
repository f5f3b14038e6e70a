//! Two classic programming assignments, for Jupyter notebooks and the terminal:
//! [Rock, Paper, Scissors, Spock, Lizard](rpsls) and [Trapdoors & Catapults](trapdoors).
//!
//! Who wins a round?
//!
//! ```
//! use parlor::prelude::*;
//!
//! let outcome = rpsls::winner(Move::Spock, Move::Rock);
//! assert_eq!(outcome.to_string(), "Player 1 wins: Spock vaporizes rock");
//! ```
//!
//! A thousand games, as a polars `DataFrame` and as a chart:
//!
//! ```
//! # use parlor::prelude::*;
//! let results = rpsls::simulate(1000, Seed::new(2026))?;
//! println!("{}", table(&results));
//! assert!(rpsls::plot_moves(&results)?.png().starts_with(b"\x89PNG"));
//! # Ok::<(), parlor::Error>(())
//! ```
//!
//! A simulation beside the exact answer:
//!
//! ```
//! # use parlor::prelude::*;
//! let setup = Setup::new(&Board::classic(), Rules::new().players(1))?;
//! let totals = trapdoors::tally(&setup, 100_000, Seed::new(2026))?;
//! let exact = trapdoors::solve(&setup)?;
//! assert!((totals.mean_turns() - exact.mean_turns()).abs() < 0.5);
//! # Ok::<(), parlor::Error>(())
//! ```
//!
//! A [`Table`], a [`Figure`], a replayed game and the other results show themselves when they end a
//! notebook cell, and print with `{}` anywhere else.
//!
//! With `default-features = false`, the crate is only the two games. The feature `checks` adds
//! `rpsls::check` and `trapdoors::check`, and the default feature `full` adds everything else.

// Without the feature `full`, some shared helpers have no callers, so they would get warnings.
#![cfg_attr(not(feature = "full"), allow(dead_code))]

// cargo recompiles a crate when an environment variable that it reads changes, so the notebook's
// kernel puts a hash of src/ in `PARLOR_SOURCES`. Otherwise cargo, which goes by file dates, would
// not notice when a file is replaced by an older one.
const _: Option<&str> = option_env!("PARLOR_SOURCES");

// `base` comes first, because the printing macros that it defines apply to the modules below it.
#[macro_use]
mod base;
// Nearly every file imports these four, so they get short paths, such as `crate::error`.
use base::{console, error, random, text};

pub mod rpsls;
pub mod trapdoors;

#[cfg(feature = "checks")]
mod grading;

#[cfg(feature = "full")]
mod batch;
#[cfg(feature = "full")]
mod show;
#[cfg(feature = "full")]
mod stats;

pub use console::ask::ask;
pub use error::{Error, Result};
pub use rand;
pub use random::{generator::Random, seed::Seed};

#[cfg(feature = "checks")]
pub use grading::checklist::Checklist;

#[cfg(feature = "full")]
pub use {
    base::file::write_file,
    plotters, polars,
    show::bar_chart::bar_chart,
    show::canvas::{Area, Canvas},
    show::conclusion::Conclusion,
    show::figure::{Figure, figure},
    show::histogram::histogram,
    show::source::Source,
    show::table::{Table, table},
    show::theme::PALETTE,
    show::verdict::Verdict,
    stats::frame::copy_of,
};

/// Returns the source code of the named functions or constants, to show in a cell. `names` is a
/// comma-separated list, such as `"rpsls::winner, trapdoors::take_turn"`.
#[cfg(feature = "full")]
pub fn source(names: &str) -> Result<Source> {
    show::source::find(names, &[rpsls::LISTINGS, trapdoors::LISTINGS].concat())
}

/// What a notebook needs: `use parlor::prelude::*;`.
pub mod prelude {
    pub use crate::rpsls::{self, Move};
    pub use crate::trapdoors::{self, Board, Finish, Layout, Rules, Setup};
    pub use crate::{Seed, ask};
    pub use rand::{RngExt, seq::IndexedRandom};

    #[cfg(feature = "full")]
    pub use {
        crate::{PALETTE, bar_chart, copy_of, figure, histogram, plotters, polars, source, table},
        polars::df,
        polars::prelude::{
            ChunkAgg, ChunkCompareEq, ChunkCompareIneq, DataFrame, SortMultipleOptions,
        },
    };

    #[cfg(feature = "lazy")]
    pub use polars::prelude::{IntoLazy, col, len, lit};
}
