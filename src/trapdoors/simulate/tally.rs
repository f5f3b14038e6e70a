//! The counts that every table, chart and test is made from.

use polars::prelude::DataFrame;

use super::{edits::assumption, exact::Exact, origin::Origin};
use crate::batch::coverage::Coverage;
use crate::error::{Result, refuse};
use crate::random::seed::Seed;
use crate::stats::bins::{self, Bin, Frequencies};
use crate::stats::frame;
use crate::text;
use crate::trapdoors::game::rules::Rules;

/// The totals of many games. A notebook displays it as its [`summary`](crate::trapdoors::summary)
/// table.
#[derive(Clone)]
pub struct Tally {
    seed: Option<Seed>,
    wins: Vec<u64>,
    pub(crate) origin: Origin,
    pub(crate) lengths: Frequencies,
    pub(crate) exact: Option<Exact>,
}

/// Tallies with equal counts are equal, wherever their games came from.
impl PartialEq for Tally {
    fn eq(&self, other: &Self) -> bool {
        (self.seed, &self.wins, &self.lengths, &self.exact)
            == (other.seed, &other.wins, &other.lengths, &other.exact)
    }
}

impl Tally {
    /// How many games were played.
    pub fn games(&self) -> u64 {
        self.wins.iter().sum()
    }

    /// The games won by each player, in the order of the seats.
    pub fn wins(&self) -> &[u64] {
        &self.wins
    }

    /// Each length that came up, shortest first, with its number of games.
    pub fn lengths(&self) -> Vec<(u64, u64)> {
        self.lengths.clone().into_iter().collect()
    }

    /// The mean length.
    pub fn mean_turns(&self) -> f64 {
        let turns =
            self.lengths.iter().map(|(&turns, &games)| u128::from(turns) * u128::from(games));
        turns.sum::<u128>() as f64 / self.games() as f64
    }

    /// The sample standard deviation of the game lengths, or `None` with fewer than two games.
    pub fn std_turns(&self) -> Option<f64> {
        let mean = self.mean_turns();
        let square = |(&turns, &games): (&u64, &u64)| games as f64 * (turns as f64 - mean).powi(2);
        let squares: f64 = self.lengths.iter().map(square).sum();
        (self.games() > 1).then(|| (squares / (self.games() - 1) as f64).sqrt())
    }

    pub(super) fn empty(seed: Option<Seed>, players: u32, origin: Origin) -> Self {
        let wins = vec![0; players as usize];
        Self { seed, wins, origin, lengths: Frequencies::new(), exact: None }
    }

    pub(crate) fn count(&mut self, winning_seat: usize, turns: u64, times: u64) {
        self.wins[winning_seat] += times;
        *self.lengths.entry(turns).or_default() += times;
    }

    pub(crate) fn add(&mut self, other: &Self) {
        self.wins.iter_mut().zip(&other.wins).for_each(|(total, more)| *total += more);
        for (&turns, games) in &other.lengths {
            *self.lengths.entry(turns).or_default() += games;
        }
    }

    pub(crate) fn caption(&self) -> String {
        text::caption(self.games(), self.seed) + self.origin.remark(self.exact.is_some())
    }

    /// Returns a chart's or table's subtitle. If calculated probabilities are shown, it adds what
    /// they assume, such as fair random choices.
    pub(crate) fn with_assumption(&self, subtitle: String) -> String {
        if self.exact.is_some() { assumption().after_simulated(&subtitle) } else { subtitle }
    }

    /// The ranges of lengths that the frequency table and the histogram share.
    pub(crate) fn bins(&self) -> Vec<Bin> {
        if self.origin.coverage != Coverage::Whole {
            return bins::fitting(&self.lengths, bins::spacing([self.lengths.keys().copied()]));
        }
        bins::open_ended(&self.lengths, self.exact.as_ref().map(Exact::min_turns))
    }
}

/// Games to tabulate, chart or test: a [`Tally`], or the `DataFrame` that
/// [`simulate`](crate::trapdoors::simulate()) returns, filtered or not.
pub trait Results {
    /// Counts the games.
    fn to_tally(&self) -> Result<Tally>;
}

impl Results for Tally {
    fn to_tally(&self) -> Result<Tally> {
        Ok(self.clone())
    }
}

impl Results for DataFrame {
    fn to_tally(&self) -> Result<Tally> {
        let counts = frame::counts(self, "players")?;
        let players = counts[0];
        if let Some(other) = counts.iter().find(|&&other| other != players) {
            refuse!(
                "The DataFrame mixes games of {players} and of {other} players, whose lengths and \
                 wins cannot be added up. Filter it by the column \"players\"."
            );
        }
        Rules::new().players(players).check()?;
        let mut tally =
            Tally::empty(frame::seed_of(self), players, Origin::of_rows(self, players)?);
        for (seat, turns) in frame::winning_seats(self, players)?.zip(frame::counts(self, "turns")?)
        {
            tally.count(seat, turns.into(), 1);
        }
        Ok(tally)
    }
}
