//! Every player against every other.

use polars::prelude::{Column, DataFrame};

use super::built_in::find;
use super::history::points;
use super::matches::{DEFAULT_ROUNDS, MAX_MATCHES, Match};
use super::player::Player;
use crate::batch::run::{Run, check_count};
use crate::error::{Result, refuse};
use crate::random::seed::Seed;
use crate::rpsls::game::moves::Move;
use crate::stats::frame::column;
use crate::text::quoted;

const MAX_PLAYERS: usize = 50;

/// A round robin: every pair plays several [`Match`]es, each begun with no memory.
///
/// ```
/// # use parlor::prelude::*;
/// use parlor::rpsls::{Player, Tournament};
///
/// let results = Tournament::new(&Player::built_in(), Seed::new(2026)).rounds(100).frame()?;
/// assert_eq!(rpsls::ranking(&results)?.frame()["player"].str()?.first(), Some("learner"));
/// # Ok::<(), parlor::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tournament {
    players: Vec<Player>,
    matches: u64,
    rounds: u64,
    moves: usize,
    run: Run,
}

impl Tournament {
    /// Creates a tournament of 2 to 50 players. Each pair plays 20 matches of 1000 rounds, with all
    /// the moves.
    pub fn new(players: &[Player], seed: Seed) -> Self {
        let run = Run { noun: "matches", ..Run::new(0, seed) };
        let (rounds, moves) = (DEFAULT_ROUNDS, Move::ALL.len());
        Self { players: players.into(), matches: 20, rounds, moves, run }
    }

    /// Enters one more player.
    #[must_use]
    pub fn with(mut self, player: &Player) -> Self {
        self.players.push(player.clone());
        self
    }

    /// Each pair plays this many matches, up to 10,000. The ranking needs at least ten to give
    /// confidence intervals.
    #[must_use]
    pub fn matches(self, matches: u64) -> Self {
        Self { matches, ..self }
    }

    /// Each match has this many rounds, up to a million.
    #[must_use]
    pub fn rounds(self, rounds: u64) -> Self {
        Self { rounds, ..self }
    }

    /// Sets how many moves are in play. With 3, they are only rock, paper and scissors.
    #[must_use]
    pub fn moves(self, moves: usize) -> Self {
        Self { moves, ..self }
    }

    /// Plays on this many threads, instead of one for each core. The results are the same.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.run.threads = threads;
        self
    }

    /// The first match of the two players named, to see round by round.
    pub fn pair(&self, player1: &str, player2: &str) -> Result<Match> {
        Ok(self.match_of(find(&self.players, player1)?, find(&self.players, player2)?))
    }

    /// Plays the tournament, and returns one row a match.
    ///
    /// | column | holds |
    /// |---|---|
    /// | `seed`, `moves` | the seed, and how many moves were in play |
    /// | `player1`, `player2`, `match` | the pair, and which of its matches this is |
    /// | `wins`, `losses`, `ties` | Player 1's rounds |
    /// | `score` | Player 1's wins minus losses |
    pub fn frame(&self) -> Result<DataFrame> {
        let pairs = self.pairs()?;
        check_count("matches", self.matches, MAX_MATCHES)?;
        // Every pair plays its first match before any plays its second. That finds a faulty player
        // early, and spreads slow players over the run, which steadies the estimate of time left.
        let pair_in = |row: usize| pairs[row % pairs.len()];
        let number_in = |row: usize| (row / pairs.len()) as u32 + 1;
        let play = |row: usize| {
            let (first, second) = pair_in(row);
            let mut counts = [0u32; 3]; // Player 1's losses, ties and wins
            for (move1, move2) in
                self.match_of(first, second).number(number_in(row).into()).play()?
            {
                counts[(points(move1, move2) + 1) as usize] += 1;
            }
            Ok(counts)
        };
        let rows = self.matches as usize * pairs.len();
        let run = Run { games: rows as u64, ..self.run.clone() };
        let counts = run.map(1, |game| play(game as usize - 1))?;
        let (names1, names2): (Vec<_>, Vec<_>) =
            (0..rows).map(pair_in).map(|(first, second)| (first.name(), second.name())).unzip();
        Ok(DataFrame::new_infer_height(vec![
            Column::new_scalar("seed".into(), run.seed.number().into(), rows),
            Column::new_scalar("moves".into(), (self.moves as u32).into(), rows),
            Column::new("player1".into(), names1),
            Column::new("player2".into(), names2),
            column("match", (0..rows).map(number_in).collect()),
            column("wins", counts.iter().map(|&[_, _, won]| won).collect()),
            column("losses", counts.iter().map(|&[lost, _, _]| lost).collect()),
            column("ties", counts.iter().map(|&[_, tied, _]| tied).collect()),
            column(
                "score",
                counts.iter().map(|&[lost, _, won]| won as i32 - lost as i32).collect(),
            ),
        ])?)
    }

    fn match_of(&self, first: &Player, second: &Player) -> Match {
        Match::new(first, second, self.run.seed).rounds(self.rounds).moves(self.moves)
    }

    fn pairs(&self) -> Result<Vec<(&Player, &Player)>> {
        let entered = self.players.len();
        if !(2..=MAX_PLAYERS).contains(&entered) {
            refuse!("A tournament takes 2 to {MAX_PLAYERS} players, not {entered}.");
        }
        let mut pairs = Vec::new();
        for (index, first) in self.players.iter().enumerate() {
            pairs.extend(self.players[index + 1..].iter().map(|second| (first, second)));
        }
        if let Some((player, _)) = pairs.iter().find(|(one, other)| one.name() == other.name()) {
            refuse!("Two players are called {}. Give each its own name.", quoted(player.name()));
        }
        Ok(pairs)
    }
}
