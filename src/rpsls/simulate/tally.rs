//! The counts that every table, chart and test is made from.

use polars::prelude::DataFrame;

use super::record::Record;
use crate::random::seed::Seed;
use crate::rpsls::game::moves::Move;
use crate::{error::Result, frame, text};

/// What a number of games add up to. It shows as its [`summary`](crate::rpsls::summary).
#[derive(Clone, PartialEq, Eq)]
pub struct Tally {
    seed: Option<Seed>,
    wins: [u64; 2],
    first_round_wins: [u64; 2],
    player1_moves: [u64; 5],
    pub(crate) shows_exact: bool,
}

impl Tally {
    /// How many games were played.
    pub fn games(&self) -> u64 {
        self.wins.iter().sum()
    }

    /// How many rounds they took, ties included.
    pub fn rounds(&self) -> u64 {
        self.player1_moves.iter().sum()
    }

    /// The games won by Player 1 and by Player 2.
    pub fn wins(&self) -> &[u64] {
        &self.wins
    }

    /// The games that each player won in the first round.
    pub fn first_round_wins(&self) -> &[u64] {
        &self.first_round_wins
    }

    /// The games whose first round tied.
    pub fn initial_ties(&self) -> u64 {
        self.games() - self.first_round_wins.iter().sum::<u64>()
    }

    /// The rounds in which Player 1 chose this move, ties included.
    pub fn player1_chose(&self, choice: Move) -> u64 {
        self.player1_moves[choice as usize]
    }

    pub(crate) fn empty(seed: Option<Seed>) -> Self {
        Self {
            seed,
            wins: [0; 2],
            first_round_wins: [0; 2],
            player1_moves: [0; 5],
            shows_exact: false,
        }
    }

    pub(crate) fn count(&mut self, record: Record, times: u64) {
        let seat = usize::from(record.winner) - 1;
        self.wins[seat] += times;
        self.first_round_wins[seat] += times * u64::from(!record.initial_tie);
        for (total, chosen) in self.player1_moves.iter_mut().zip(record.player1_moves) {
            *total += times * u64::from(chosen);
        }
    }

    pub(crate) fn add(&mut self, other: &Self) {
        let add = |totals: &mut [u64], more: &[u64]| {
            totals.iter_mut().zip(more).for_each(|(total, more)| *total += more);
        };
        add(&mut self.wins, &other.wins);
        add(&mut self.first_round_wins, &other.first_round_wins);
        add(&mut self.player1_moves, &other.player1_moves);
    }

    pub(crate) fn caption(&self) -> String {
        text::caption(self.games(), self.seed)
    }
}

/// Games to tabulate, chart or test: a [`Tally`], or the `DataFrame` that
/// [`simulate`](crate::rpsls::simulate()) gives, filtered or not.
pub trait Results: crate::frame::Sealed {
    /// Counts the games.
    fn to_tally(&self) -> Result<Tally>;
}

impl crate::frame::Sealed for Tally {}

impl Results for Tally {
    fn to_tally(&self) -> Result<Tally> {
        Ok(self.clone())
    }
}

impl Results for DataFrame {
    fn to_tally(&self) -> Result<Tally> {
        let mut tally = Tally::empty(frame::seed_of(self));
        let seats = frame::winning_seats(self, 2)?;
        let ties: Vec<_> = match frame::find(self, "initial_tie").map(|ties| ties.bool()) {
            Some(Ok(ties)) => ties.iter().map(|tie| tie == Some(true)).collect(),
            _ => frame::counts(self, "rounds")?.iter().map(|&rounds| rounds != 1).collect(),
        };
        for (seat, initial_tie) in seats.zip(ties) {
            tally.wins[seat] += 1;
            tally.first_round_wins[seat] += u64::from(!initial_tie);
        }
        for choice in Move::ALL {
            let chosen = frame::counts(self, &choice.key())?;
            tally.player1_moves[choice as usize] = chosen.into_iter().map(u64::from).sum();
        }
        Ok(tally)
    }
}
