//! One game, turn by turn.

use super::finishes::take_turn_with_finish as take_turn; // your `take_turn`, plus two finishes
use super::rules::roll_die;
use super::setup::board::{Board, Jump};
use super::setup::checked::Setup;
use crate::error::{Error, Result, refuse};
use crate::random::stream::{Purpose, Stream};
use crate::random::{generator::Random, seed::Seed};
use crate::text::count;

/// A game that has no winner after this many turns is given up. That is 50 times the mean turns
/// that one player needs on the slowest board that `Setup` accepts.
const MAX_TURNS: u32 = 5_000_000;

/// After this many rolls in a row that move nobody, an error message reports a player as stuck.
const LOST_ROLLS_WHEN_STUCK: u32 = 10_000;

/// Plays a game, calls `tell` with each turn, and returns the winner: the first to reach the goal.
#[inline]
pub fn play_game(setup: &Setup, dice: &mut [Random], mut tell: impl FnMut(Turn)) -> Option<u32> {
    let board = setup.board();
    let mut positions = vec![board.start(); dice.len()]; // one for each seat
    let mut seat = 0;
    for _ in 0..MAX_TURNS {
        let player = seat as u32 + 1;
        let from = positions[seat];
        let roll = roll_die(setup.die(), &mut dice[seat]);
        let step = take_turn(board, setup.finish(), from, roll);
        let to = step.to;
        positions[seat] = to;
        tell(Turn { player, from, roll, landed: step.landed, to });

        if to >= board.goal() {
            return Some(player);
        }
        seat = if seat + 1 < dice.len() { seat + 1 } else { 0 };
    }
    None
}

/// Plays game number `game` of the simulation with this seed, and returns its winner.
#[inline(always)]
pub(crate) fn play_seeded(
    setup: &Setup,
    game: u64,
    seed: Seed,
    tell: impl FnMut(Turn),
) -> Result<u32> {
    match play_game(setup, &mut dice_of(setup, game, seed), tell) {
        Some(winner) => check_player(winner, setup),
        None => Err(why_nobody_won(setup, game, seed)),
    }
}

/// Refuses a player's number that is out of range, as when `play_game` counts players from 0.
fn check_player(player: u32, setup: &Setup) -> Result<u32> {
    let players = setup.players();
    if player < 1 || player > players {
        refuse!("`play_game` named Player {player}, but the players are numbered 1 to {players}.");
    }
    Ok(player)
}

/// Returns a random number generator for each player's rolls in game number `game` of this seed.
#[inline]
fn dice_of(setup: &Setup, game: u64, seed: Seed) -> Vec<Random> {
    let mut dice = Vec::with_capacity(setup.players() as usize);
    for seat in 0..setup.players() {
        dice.push(Random::new(Stream::new(seed, Purpose::Rolls, seat.into()), game));
    }
    dice
}

/// Replays a game that had no winner, and returns an error that explains why.
#[cold]
fn why_nobody_won(setup: &Setup, game: u64, seed: Seed) -> Error {
    let (mut turns, mut lost_in_a_row, mut space) = (0, 0, 0);
    play_game(setup, &mut dice_of(setup, game, seed), |turn| {
        turns += 1;
        lost_in_a_row = if turn.landed.is_none() { lost_in_a_row + 1 } else { 0 };
        space = turn.to;
    });
    let no_winner = format!("A game had no winner after {}", count(turns, "turn"));
    if lost_in_a_row >= LOST_ROLLS_WHEN_STUCK {
        return Error::new(format!(
            "{no_winner}: a player is stuck on space {space}, where every roll would pass the \
             goal, {}, and is lost. Choose another finish, with \
             `Rules::new().finish(Finish::Overshoot)` or --finish overshoot.",
            setup.board().goal()
        ));
    }
    Error::new(format!(
        "{no_winner}. Check your edits to `roll_die`, `take_turn` and `play_game`: a player must \
         be able to reach the goal."
    ))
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
        match self.landed {
            Some(from) if from != self.to => Some(Jump { from, to: self.to }),
            _ => None,
        }
    }
}

/// A finished game. A notebook displays it with one line for each turn.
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
        for turn in &turns {
            check_player(turn.player, setup)?;
        }
        let title = format!("Game {game} of seed {seed}");
        Ok(Self { winner, ..Self::new(&title, setup.board(), setup.players(), turns) })
    }

    /// A game with these turns, in which Player 1 counts as the winner.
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
