//! One game, turn by turn.

use super::rules::{MAX_PLAYERS, Step, roll_die, take_turn};
use super::setup::board::{Board, Jump};
use super::setup::checked::Setup;
use crate::error::{Result, refuse};
use crate::random::stream::{Purpose, Stream};
use crate::random::{generator::Random, seed::Seed};
use crate::text::commas;

/// A game that has no winner after this many turns is given up. On the slowest board that a
/// `Setup` allows, that is 50 times the mean.
const MAX_TURNS: u32 = 5_000_000;

#[inline(always)]
/// Plays a game, telling each turn, and gives the winner: the first to reach the goal.
fn play_game(setup: &Setup, dice: &mut [Random], mut tell: impl FnMut(Turn)) -> Option<u32> {
    let board = setup.board();
    let mut positions = [board.start(); MAX_PLAYERS as usize]; // by seat, as names may be equal
    for _round in 0..MAX_TURNS / setup.players() {
        for (seat, die) in dice.iter_mut().enumerate() {
            let (player, from) = (seat as u32 + 1, positions[seat]);
            let roll = roll_die(setup.die(), die);
            let Step { landed, to } = take_turn(board, setup.finish(), from, roll);
            tell(Turn { player, from, roll, landed, to });
            positions[seat] = to;

            if to >= board.goal() {
                return Some(player); // this player wins
            }
        }
    }
    None
}

/// Plays one of a seed's games, and gives its winner.
#[inline(always)]
pub(crate) fn play_seeded(
    setup: &Setup,
    game: u64,
    seed: Seed,
    tell: impl FnMut(Turn),
) -> Result<u32> {
    let die = |seat: u32| Random::new(Stream::new(seed, Purpose::Rolls, seat.into()), game);
    let mut dice: Vec<_> = (0..setup.players()).map(die).collect();
    let Some(winner) = play_game(setup, &mut dice, tell) else {
        refuse!(
            "A game had no winner after {} turns. Check your edits to `roll_die`, `take_turn` and \
             `play_game`: a player must be able to reach the goal.",
            commas(MAX_TURNS)
        );
    };
    Ok(winner)
}

/// One roll by one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Turn {
    /// Who rolled, counted from 1.
    pub player: u32,
    /// The space where the turn began.
    pub from: u32,
    /// What the die showed.
    pub roll: u32,
    /// The space that the roll led to, or `None` if the roll was lost.
    pub landed: Option<u32>,
    /// The space where the turn ended, after any jump.
    pub to: u32,
}

impl Turn {
    /// The trapdoor or catapult that the player took, if any. A chain of them counts as one.
    pub fn jump(self) -> Option<Jump> {
        self.landed.filter(|&from| from != self.to).map(|from| Jump { from, to: self.to })
    }
}

/// A finished game. It shows as its story, one line a turn.
#[derive(Clone, PartialEq, Eq)]
pub struct Game {
    pub(crate) heading: String,
    pub(crate) board: Board,
    pub(crate) names: Vec<String>,
    pub(crate) turns: Vec<Turn>,
    winner: u32,
}

impl Game {
    pub(crate) fn play(setup: &Setup, game: u64, seed: Seed) -> Result<Self> {
        let mut turns = Vec::new();
        let winner = play_seeded(setup, game, seed, |turn| turns.push(turn))?;
        let title = format!("Game {game} of seed {seed}");
        Ok(Self { winner, ..Self::new(&title, setup.board(), setup.players(), turns) })
    }

    /// A game that Player 1 wins.
    pub(crate) fn new(title: &str, board: &Board, players: u32, turns: Vec<Turn>) -> Self {
        let heading = format!("{title}, on {}", board.name());
        let names = (1..=players).map(seat_name).collect();
        Self { heading, board: board.clone(), names, turns, winner: 1 }
    }

    /// Every turn, in order. The last one wins.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// The player who won, counted from 1.
    pub fn winner(&self) -> u32 {
        self.winner
    }
}

pub(crate) fn seat_name(player: u32) -> String {
    format!("Player {player}")
}
