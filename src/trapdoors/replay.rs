//! Replays a single game from its seed and its number, without running the whole simulation.

use crate::error::Result;
use crate::random::{seed::Seed, stream::check_game_number};
use crate::trapdoors::game::{one_game::Game, setup::checked::Setup};

/// Plays one simulated game again, turn by turn.
pub fn replay(setup: &Setup, game: u64, seed: Seed) -> Result<Game> {
    check_game_number(game)?;
    Game::play(setup, game, seed)
}
