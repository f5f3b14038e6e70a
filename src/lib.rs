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

// cargo compiles a crate again when a variable that it reads changes. `cargo lab` puts a digest of
// src/ in this one, so that an old file put in place of a newer one is noticed too.
const _: Option<&str> = option_env!("PARLOR_SOURCES");

pub mod rpsls;
pub mod trapdoors;

mod arrays;
mod checking;
mod console;
mod environment;
mod error;
mod file;
mod frame;
mod hook;
mod random;
mod show;
mod simulation;
mod stats;
mod text;
mod tokens;

pub use checking::checklist::Checklist;
pub use console::ask::ask;
pub use error::{Error, Result};
pub use file::write_file;
pub use frame::copy_of;
pub use random::{generator::Random, seed::Seed};
pub use show::canvas::{Area, Canvas};
pub use show::conclusion::Conclusion;
pub use show::source::{Source, source};
pub use show::table::{Table, table};
pub use show::{bar_chart::bar_chart, figure::Figure, freehand::figure};
pub use show::{histogram::histogram, theme::PALETTE, verdict::Verdict};
pub use {plotters, polars, rand};

/// What a notebook needs: `use parlor::prelude::*;`.
pub mod prelude {
    pub use crate::rpsls::{self, Move};
    pub use crate::trapdoors::{self, Board, Finish, Layout, Rules, Setup};
    pub use crate::{
        PALETTE, Seed, ask, bar_chart, copy_of, figure, histogram, plotters, polars, source, table,
    };
    pub use polars::df;
    pub use polars::prelude::{
        ChunkAgg, ChunkCompareEq, ChunkCompareIneq, DataFrame, SortMultipleOptions,
    };
    #[cfg(feature = "lazy")]
    pub use polars::prelude::{IntoLazy, col, len, lit};
    pub use rand::{RngExt, seq::IndexedRandom};
}
