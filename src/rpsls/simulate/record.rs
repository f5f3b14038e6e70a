//! What a simulation keeps of a game.

use crate::rpsls::game::{
    moves::Move,
    rules::{RULES, winner},
};

#[derive(Clone, Copy)]
pub(crate) struct Record {
    pub(crate) winner: u16,
    pub(crate) rounds: u16,
    /// An index into `RULES`.
    pub(crate) rule: u16,
    pub(crate) player1_moves: [u16; 5],
}

impl Record {
    /// The game that starts with these rounds, if it ends within them.
    pub(crate) fn of(rounds: &[(Move, Move)]) -> Option<Self> {
        let mut player1_moves = [0; 5];
        (1..).zip(rounds).find_map(|(round, &(first, second))| {
            player1_moves[first as usize] += 1;
            let outcome = winner(first, second);
            let rule = outcome.rule()?;
            Some(Self {
                winner: outcome.code() as u16,
                rounds: round,
                rule: RULES.iter().position(|&known| known == rule)? as u16,
                player1_moves,
            })
        })
    }
}
