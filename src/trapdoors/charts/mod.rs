//! The board, the games and their results as charts.

mod board;
mod convergence;
mod counts;
mod race;

pub use board::{plot_board, plot_visits};
pub use convergence::plot_convergence;
pub use counts::{plot_lengths, plot_survey, plot_wins};
pub use race::plot_race;
