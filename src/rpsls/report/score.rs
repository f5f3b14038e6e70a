//! Displays a person's score against the computer in a notebook cell.

use crate::console::kernel::{self, shows_in_cell};
use crate::rpsls::game::play::Score;

shows_in_cell!(Score, |score: &Score| {
    kernel::show_prose(&score.to_string());
    if score.wins + score.losses == 0 {
        kernel::warn_at_hand_in("No game was finished. Run the cell and play to the end.");
    }
});
