//! Rock, Paper, Scissors, Spock, Lizard.
//!
//! A **round** is one move from each player. Equal moves tie, and both choose again. A **game** is
//! the rounds up to the first that has a winner. An **initial tie** is a game whose first round
//! tied.

mod charts;
mod diagram;
mod exact;
mod fast;
mod game;
mod moves;
mod play;
mod rules;
mod simulate;
mod tables;
mod tally;

pub use charts::{plot_moves, plot_outcomes, plot_seeds};
pub use diagram::plot_rules;
pub use exact::{test_moves, test_wins, with_exact};
pub use game::Game;
pub use moves::Move;
pub use play::{Opponent, Score, play, play_series};
pub use rules::{Outcome, Rule, winner, winner_code};
pub use simulate::{Simulation, replay, replay_row, simulate, tally};
pub use tables::{all_pairs, first_rounds, summary};
pub use tally::{Results, Tally};
