//! Trapdoors & Catapults: Chutes & Ladders on a board that is drawn at random.
//!
//! A **turn** is one roll by one player, lost or not. A game's **length** is its turns, all players
//! together. A [`Board`] and the [`Rules`] make a [`Setup`], which play, simulation and the solver
//! all take.

mod board;
mod board_file;
mod charts;
mod compare;
mod exact;
mod fast;
mod game;
mod layout;
mod play;
mod rules;
mod setup;
mod simulate;
mod story;
mod survey;
mod tables;
mod tally;

pub use board::{Board, Jump, MAX_GOAL};
pub use board_file::MAX_FILE_BYTES;
pub use charts::{
    plot_board, plot_convergence, plot_lengths, plot_race, plot_survey, plot_visits, plot_wins,
};
pub use compare::{test_lengths, test_wins, with_exact};
pub use exact::{Exact, shortest_game, solve};
pub use game::{Game, Turn};
pub use layout::Layout;
pub use play::{ask_names, play};
pub use rules::{Finish, MAX_DIE, MAX_PLAYERS, Rules};
pub use setup::{MAX_MEAN_TURNS, Setup};
pub use simulate::{Simulation, replay, replay_row, simulate, tally};
pub use survey::{Survey, survey};
pub use tables::{length_table, summary};
pub use tally::{Results, Tally};
