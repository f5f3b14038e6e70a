//! Trapdoors & Catapults: Chutes & Ladders on a board that is drawn at random.
//!
//! A **turn** is one roll by one player, lost or not. A game's **length** is its turns, all players
//! together. A [`Board`] and the [`Rules`] make a [`Setup`], which play, simulation and the solver
//! all take.

mod game;
mod replay;
mod story;

#[cfg(feature = "checks")]
mod check;

#[cfg(feature = "full")]
mod board_file;
#[cfg(feature = "full")]
mod report;
#[cfg(feature = "full")]
mod simulate;

pub use game::finishes::take_turn_with_finish as take_turn;
pub use game::layout::{Layout, place_catapults, set_up};
pub use game::one_game::{Game, Turn, play_game};
pub use game::play::{ask_names, play};
pub use game::rules::{Finish, Rules, Step, roll_die};
pub use game::setup::board::{Board, Chains, Jump};
pub use game::setup::board_options::BoardOptions;
pub use game::setup::checked::Setup;
pub use replay::replay;

#[cfg(feature = "checks")]
pub use check::parts::{ASSIGNMENT, check};

#[cfg(feature = "full")]
pub use {
    report::board::{plot_board, plot_visits},
    report::charts::{plot_lengths, plot_survey, plot_wins},
    report::compare::{test_lengths, test_wins, with_exact},
    report::conclusion::conclusion,
    report::tables::{length_table, summary},
    report::{convergence::plot_convergence, race::plot_race},
    simulate::builder::{Simulation, replay_row, simulate, tally},
    simulate::exact::{Exact, shortest_game, solve},
    simulate::survey::{Survey, survey},
    simulate::tally::{Results, Tally},
};

#[cfg(feature = "full")]
pub(crate) use report::listings::LISTINGS;
