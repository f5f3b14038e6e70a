//! The number that fixes every random choice.

use std::sync::atomic::{AtomicU64, Ordering};
use std::{fmt, str::FromStr};

use crate::base::environment::scripted_seed;
use crate::base::hook;
use crate::error::{Error, Result};
use crate::text::quoted;

/// Fixes every board, move and roll: one seed gives the same games everywhere.
///
/// ```
/// # use parlor::prelude::*;
/// let seed = Seed::new(2026);
/// assert_eq!(rpsls::simulate(10, seed)?, rpsls::simulate(1000, seed)?.head(Some(10)));
/// # Ok::<(), parlor::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Seed(u64);

impl Seed {
    /// The seed with this number.
    pub const fn new(number: u64) -> Self {
        Self(number)
    }

    /// An unpredictable seed of six digits, short enough to retype.
    pub fn fresh() -> Self {
        static DRAWN: AtomicU64 = AtomicU64::new(0);
        if let Some(number) = hook::fresh_seed() {
            return Self(number);
        }
        match scripted_seed() {
            Some(first) => Self(first.wrapping_add(DRAWN.fetch_add(1, Ordering::Relaxed))),
            None => Self(rand::random_range(100_000..1_000_000)),
        }
    }

    /// The seed's number.
    pub const fn number(self) -> u64 {
        self.0
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Seed {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.trim().parse().map(Self).map_err(|_| {
            let (text, most) = (quoted(text), u64::MAX);
            Error::new(format!("A seed is a whole number from 0 to {most}, not {text}."))
        })
    }
}
