//! Rock, Paper, Scissors, Spock, Lizard.
//!
//! A **round** is one move from each player. Equal moves tie, and both choose again. A **game** is
//! the rounds up to the first that has a winner. An **initial tie** is a game whose first round
//! tied.

mod game;

#[cfg(feature = "checks")]
mod check;

#[cfg(feature = "full")]
mod players;
#[cfg(feature = "full")]
mod report;
#[cfg(feature = "full")]
mod simulate;

pub use game::moves::Move;
pub use game::one_game::{Game, random_move, self_play};
pub use game::play::{Opponent, Score, play, play_game, play_series};
pub use game::rules::{Outcome, Rule, winner, winner_code};

#[cfg(feature = "checks")]
pub use check::parts::{ASSIGNMENT, check};

#[cfg(feature = "full")]
pub use {
    players::duel::{Duel, DuelResult},
    players::{history::History, matches::Match, player::Player, tournament::Tournament},
    report::charts::{plot_moves, plot_outcomes, plot_seeds},
    report::compare::{test_moves, test_wins, with_exact},
    report::conclusion::conclusion,
    report::diagram::plot_rules,
    report::tables::{all_pairs, first_rounds, summary},
    report::{heat_map::plot_tournament, running_score::plot_score, standings::ranking},
    simulate::builder::{Simulation, replay, replay_row, simulate, tally},
    simulate::tally::{Results, Tally},
};

#[cfg(feature = "full")]
pub(crate) use report::listings::LISTINGS;
