//! Rock, Paper, Scissors, Spock, Lizard.
//!
//! A **round** is one move from each player. Equal moves tie, and both choose again. A **game** is
//! the rounds up to the first that has a winner. An **initial tie** is a game whose first round
//! tied.

mod check;
mod game;
mod players;
mod report;
mod simulate;

pub use check::parts::{ASSIGNMENT, check};
pub use game::moves::Move;
pub use game::one_game::{Game, random_move, self_play};
pub use game::play::{Opponent, Score, play, play_game, play_series};
pub use game::rules::{Outcome, Rule, winner, winner_code};
pub use players::duel::{Duel, DuelResult};
pub use players::{history::History, matches::Match, player::Player, tournament::Tournament};
pub use report::charts::{plot_moves, plot_outcomes, plot_seeds};
pub use report::compare::{test_moves, test_wins, with_exact};
pub use report::conclusion::conclusion;
pub use report::diagram::plot_rules;
pub use report::tables::{all_pairs, first_rounds, summary};
pub use report::{heat_map::plot_tournament, running_score::plot_score, standings::ranking};
pub use simulate::simulation::{Simulation, replay, replay_row, simulate, tally};
pub use simulate::tally::{Results, Tally};
