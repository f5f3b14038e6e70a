//! One game, turn by turn.

use super::{
    board::{Board, Jump},
    rules::{MAX_PLAYERS, Step, take_turn},
    setup::Setup,
};
use crate::random::{
    seed::Seed,
    stream::{Purpose, Random, Stream},
};

/// Plays a game. The players roll in order, and the first to land on the goal wins.
pub(crate) fn play_game(setup: &Setup, dice: &mut [Random], mut tell: impl FnMut(Turn)) {
    let (board, rules) = (setup.board(), setup.rules());
    let mut positions = [0; MAX_PLAYERS as usize]; // by seat, since names may be equal
    loop {
        for (seat, die) in dice.iter_mut().enumerate() {
            let roll = 1 + die.digit(rules.die);
            let step = take_turn(board, rules.finish, positions[seat], roll);
            tell(Turn::new(seat, positions[seat], roll, &step));
            positions[seat] = step.to;

            if positions[seat] == board.goal() {
                return; // this player wins
            }
        }
    }
}

/// Where a seat's rolls come from.
pub(crate) fn rolls_of(seat: u32, seed: Seed) -> Stream {
    Stream::new(seed, Purpose::Rolls, seat)
}

/// Each seat's die for one game.
pub(crate) fn dice(game: u64, seed: Seed, players: u32) -> Vec<Random> {
    (0..players).map(|seat| rolls_of(seat, seed).game(game)).collect()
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
    pub(crate) fn new(seat: usize, from: u32, roll: u32, step: &Step) -> Self {
        Self { player: seat as u32 + 1, from, roll, landed: step.landed, to: step.to }
    }

    /// The trapdoor or catapult that the player took, if any.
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
}

impl Game {
    pub(crate) fn play(setup: &Setup, game: u64, seed: Seed) -> Self {
        let mut turns = Vec::new();
        play_game(setup, &mut dice(game, seed, setup.players()), |turn| turns.push(turn));
        Self::new(&format!("Game {game} of seed {seed}"), setup.board(), setup.players(), turns)
    }

    pub(crate) fn new(title: &str, board: &Board, players: u32, turns: Vec<Turn>) -> Self {
        Self {
            heading: format!("{title}, on {}", board.name()),
            board: board.clone(),
            names: (1..=players).map(seat_name).collect(),
            turns,
        }
    }

    /// Every turn, in order. The last one wins.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// The player who won, counted from 1.
    pub fn winner(&self) -> u32 {
        self.turns.last().map_or(0, |turn| turn.player)
    }
}

pub(crate) fn seat_name(player: u32) -> String {
    format!("Player {player}")
}
