//! The counts that every table, chart and test is made from.

use polars::prelude::DataFrame;

use super::edits::{assumption, self_play_fails};
use super::record::{MOVES, Record};
use crate::batch::coverage::Coverage;
use crate::error::{Result, refuse};
use crate::random::seed::Seed;
use crate::rpsls::game::moves::Move;
use crate::stats::frame;
use crate::text;

/// The totals of many games. A notebook displays it as its [`summary`](crate::rpsls::summary)
/// table.
#[derive(Clone, PartialEq, Eq)]
pub struct Tally {
    seed: Option<Seed>,
    wins: [u64; 2],
    /// How many first rounds each player won. If a student's `self_play` plays on after such a win,
    /// a `DataFrame` does not show who won round 1, so that game is not counted here.
    pub(crate) first_round_wins: [u64; 2],
    /// The games that each player won after an initial tie.
    pub(crate) wins_after_a_tie: [u64; 2],
    player1_moves: [u64; MOVES],
    pub(crate) coverage: Coverage,
    /// Whether the games come from a match in which only three moves were in play.
    pub(crate) lacks_moves: bool,
    pub(crate) shows_exact: bool,
}

impl Tally {
    /// How many games were played.
    pub fn games(&self) -> u64 {
        self.wins.iter().sum()
    }

    /// How many rounds the games took in all, ties included.
    pub fn rounds(&self) -> u64 {
        self.player1_moves.iter().sum()
    }

    /// The games won by Player 1 and by Player 2.
    pub fn wins(&self) -> &[u64] {
        &self.wins
    }

    /// The games whose first round tied.
    pub fn initial_ties(&self) -> u64 {
        self.wins_after_a_tie.iter().sum()
    }

    /// The rounds in which Player 1 chose this move, ties included.
    pub fn player1_chose(&self, choice: Move) -> u64 {
        self.player1_moves.get(choice as usize).copied().unwrap_or(0)
    }

    pub(crate) fn empty(seed: Option<Seed>) -> Self {
        Self {
            seed,
            wins: [0; 2],
            first_round_wins: [0; 2],
            wins_after_a_tie: [0; 2],
            player1_moves: [0; MOVES],
            coverage: Coverage::Whole,
            lacks_moves: false,
            shows_exact: false,
        }
    }

    pub(crate) fn count(&mut self, record: Record, times: u64) {
        let seat = usize::from(record.winner) - 1;
        self.wins[seat] += times;
        match record.first_round {
            0 => self.wins_after_a_tie[seat] += times,
            player => self.first_round_wins[usize::from(player) - 1] += times,
        }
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
        add(&mut self.wins_after_a_tie, &other.wins_after_a_tie);
        add(&mut self.player1_moves, &other.player1_moves);
    }

    pub(crate) fn caption(&self) -> String {
        text::caption(self.games(), self.seed) + self.coverage.remark(self.shows_exact)
    }

    /// Returns a chart's or table's subtitle. If calculated probabilities are shown, it adds what
    /// they assume, such as fair random choices.
    pub(crate) fn with_assumption(&self, subtitle: String) -> String {
        if self.shows_exact { assumption().after_simulated(&subtitle) } else { subtitle }
    }
}

/// Games to tabulate, chart or test: a [`Tally`], or the `DataFrame` that
/// [`simulate`](crate::rpsls::simulate()) returns, filtered or not.
pub trait Results {
    /// Counts the games.
    fn to_tally(&self) -> Result<Tally>;

    /// Returns the results as a `DataFrame`, or `None` if they are a `Tally`, which has no rows.
    #[doc(hidden)]
    fn as_frame(&self) -> Option<&DataFrame> {
        None
    }
}

impl Results for Tally {
    fn to_tally(&self) -> Result<Tally> {
        Ok(self.clone())
    }
}

impl Results for DataFrame {
    fn as_frame(&self) -> Option<&DataFrame> {
        Some(self)
    }

    fn to_tally(&self) -> Result<Tally> {
        let mut tally = Tally::empty(frame::seed_of(self));
        let seats = frame::winning_seats(self, 2)?;
        let ties = initial_ties(self)?;
        let mut rounds = vec![0u32; self.height()];
        for choice in Move::ALL {
            for (rounds, times) in rounds.iter_mut().zip(frame::counts(self, &choice.key())?) {
                *rounds = rounds.saturating_add(times);
                tally.player1_moves[choice as usize] += u64::from(times);
            }
        }
        for ((seat, is_initial_tie), rounds) in seats.zip(ties).zip(rounds) {
            tally.wins[seat] += 1;
            if is_initial_tie {
                tally.wins_after_a_tie[seat] += 1;
            } else if rounds <= 1 {
                tally.first_round_wins[seat] += 1;
            }
        }
        tally.coverage = Coverage::of(self);
        tally.lacks_moves =
            frame::number_at(self, "moves", 0).is_ok_and(|moves| moves < MOVES as u64);
        Ok(tally)
    }
}

/// Whether each row's game began with a tie.
pub(crate) fn initial_ties(rows: &DataFrame) -> Result<Vec<bool>> {
    if let Some(Ok(ties)) = frame::find(rows, "initial_tie").map(|ties| ties.bool()) {
        return Ok(ties.iter().map(|tie| tie == Some(true)).collect());
    }
    if frame::find(rows, "rounds").is_none() || self_play_fails() {
        refuse!(
            "To count the initial ties, the DataFrame needs the column \"initial_tie\", of true \
             and false. The column \"rounds\" will do only while one win ends a game."
        );
    }
    Ok(frame::counts(rows, "rounds")?.iter().map(|&rounds| rounds > 1).collect())
}
