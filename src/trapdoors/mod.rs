//! Trapdoors & Catapults: Chutes & Ladders on a board that is drawn at random.
//!
//! A **turn** is one roll by one player, lost or not. A game's **length** is its turns, all players
//! together. A [`Board`] and the [`Rules`] make a [`Setup`], which play, simulation and the solver
//! all take.

mod board_file;
mod check;
mod game;
mod report;
mod simulate;

pub use check::parts::{ASSIGNMENT, check};
pub use game::finishes::take_turn_with_finish as take_turn;
pub use game::layout::{Layout, place_catapults, set_up};
pub use game::one_game::{Game, Turn, play_game};
pub use game::play::{ask_names, play};
pub use game::rules::{Finish, Rules, Step, roll_die};
pub use game::setup::board::{Board, Chains, Jump};
pub use game::setup::board_options::BoardOptions;
pub use game::setup::checked::Setup;
pub use report::board::{plot_board, plot_visits};
pub use report::charts::{plot_lengths, plot_survey, plot_wins};
pub use report::compare::{test_lengths, test_wins, with_exact};
pub use report::conclusion::conclusion;
pub use report::tables::{length_table, summary};
pub use report::{convergence::plot_convergence, race::plot_race};
pub use simulate::exact::{Exact, shortest_game, solve};
pub use simulate::simulation::{Simulation, replay, replay_row, simulate, tally};
pub use simulate::survey::{Survey, survey};
pub use simulate::tally::{Results, Tally};
