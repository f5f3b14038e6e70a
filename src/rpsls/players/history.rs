//! What a computer player knows when it chooses a move: the earlier rounds of its match.

use crate::error::{Result, refuse};
use crate::rpsls::game::moves::Move;
use crate::rpsls::game::rules::{Outcome, winner};
use crate::text::quoted;

/// The rounds so far, oldest first, as one player saw them.
#[derive(Clone, Debug)]
pub struct History {
    moves: &'static [Move],
    /// Whether this is Player 2's history. That matters only because a student's edit to `winner`
    /// may treat the two players differently.
    pub(super) is_second: bool,
    mine: Vec<Move>,
    theirs: Vec<Move>,
}

impl History {
    /// This player's moves.
    pub fn mine(&self) -> &[Move] {
        &self.mine
    }

    /// The other player's moves.
    pub fn theirs(&self) -> &[Move] {
        &self.theirs
    }

    /// The last round, as this player's move and the other's. `None` before the first.
    pub fn last(&self) -> Option<(Move, Move)> {
        self.rounds().next_back()
    }

    /// The moves in play: all of them, or only the first three.
    pub fn moves(&self) -> &'static [Move] {
        self.moves
    }

    /// The moves in play that do best against `choice`: those that beat it.
    pub fn best_against(&self, choice: Move) -> Vec<Move> {
        let points = |&reply: &Move| self.points(reply, choice);
        let best = self.moves.iter().map(points).max();
        self.moves.iter().copied().filter(|reply| Some(points(reply)) == best).collect()
    }

    /// An empty history, for a game with this many different moves.
    pub(super) fn new(moves: usize) -> Result<Self> {
        let all = Move::ALL.len();
        if moves != all && moves != all.min(3) {
            let classic = if all > 3 { ", or the classic 3" } else { "" };
            refuse!("The game has {all} moves{classic}, not {moves}.");
        }
        Ok(Self {
            moves: &Move::ALL[..moves],
            is_second: false,
            mine: Vec::new(),
            theirs: Vec::new(),
        })
    }

    /// This player's score for a round: 1, 0 or -1.
    pub(super) fn points(&self, mine: Move, theirs: Move) -> i32 {
        if self.is_second { -points(theirs, mine) } else { points(mine, theirs) }
    }

    pub(super) fn add(&mut self, mine: Move, theirs: Move) {
        self.mine.push(mine);
        self.theirs.push(theirs);
    }

    pub(super) fn rounds(&self) -> impl DoubleEndedIterator<Item = (Move, Move)> {
        self.mine.iter().copied().zip(self.theirs.iter().copied())
    }

    /// The move `steps` further down the list of moves in play, wrapping around at its end.
    pub(super) fn after(&self, choice: Move, steps: usize) -> Move {
        self.moves[(choice as usize + steps) % self.moves.len()]
    }

    /// Lists the moves in play, as in "1 rock, 2 paper, 3 scissors".
    pub(super) fn menu(&self) -> String {
        let entries = self.moves.iter().map(|choice| format!("{} {choice}", choice.number()));
        entries.collect::<Vec<_>>().join(", ")
    }

    /// Parses a move's name or number, and refuses a move that this match does not use.
    pub(super) fn read(&self, text: &str) -> Result<Move> {
        // A move may be abbreviated. In the three-move game, which has no Spock, "s" is scissors.
        let has_prefix = |choice: &&Move| choice.key().starts_with(&text.to_lowercase());
        match (text.parse(), &self.moves.iter().filter(has_prefix).collect::<Vec<_>>()[..]) {
            (Ok(choice), _) if self.moves.contains(&choice) => Ok(choice),
            (Err(why), _) if self.moves == Move::ALL => Err(why),
            (Err(_), &[&only]) => Ok(only),
            _ => refuse!("{} is not a move here. The moves are {}.", quoted(text), self.menu()),
        }
    }
}

/// 1 if the first move wins, -1 if it loses and 0 for a tie.
pub(super) fn points(first: Move, second: Move) -> i32 {
    match winner(first, second) {
        Outcome::FirstWins(_) => 1,
        Outcome::SecondWins(_) => -1,
        Outcome::Tie(_) => 0,
    }
}
