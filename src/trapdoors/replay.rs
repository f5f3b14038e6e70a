//! One numbered game of a seed, without a simulation around it.

use crate::error::Result;
use crate::random::{seed::Seed, stream::check_game_number};
use crate::trapdoors::game::{one_game::Game, setup::checked::Setup};

/// Plays one simulated game again, turn by turn.
pub fn replay(setup: &Setup, game: u64, seed: Seed) -> Result<Game> {
    check_game_number(game)?;
    Game::play(setup, game, seed)
}
