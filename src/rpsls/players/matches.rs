//! Two players against each other.

use std::sync::Mutex;

use polars::prelude::{Column, DataFrame, PlSmallStr, Scalar};

use super::history::points;
use super::player::{Player, Seat};
use crate::batch::run::{Run, check_count};
use crate::console::output::remark;
use crate::error::{Result, refuse};
use crate::random::seed::Seed;
use crate::rpsls::game::{moves::Move, one_game::MAX_ROUNDS, rules::winner};
use crate::rpsls::simulate::edits::{refuse_chance, self_play_fails};
use crate::rpsls::simulate::record::{Record, columns};
use crate::stats::frame::column;
use crate::text::commas;

pub(super) const DEFAULT_ROUNDS: u64 = 1000;
const MAX_MATCH_ROUNDS: u64 = 1_000_000;
pub(super) const MAX_MATCHES: u64 = 10_000;
const GAMES_PER_BATCH: u64 = 1 << 14;

/// A match between two players, of a fixed number of rounds. Ties are not replayed. See [`Player`]
/// for an example.
#[derive(Clone, Debug)]
pub struct Match {
    players: [Player; 2],
    seed: Seed,
    number: u64,
    rounds: u64,
    moves: usize,
}

impl Match {
    /// Creates a match of 1000 rounds with all the moves. It is the same as these two players'
    /// first match in a tournament with this seed.
    pub fn new(player1: &Player, player2: &Player, seed: Seed) -> Self {
        let players = [player1.clone(), player2.clone()];
        Self { players, seed, number: 1, rounds: DEFAULT_ROUNDS, moves: Move::ALL.len() }
    }

    /// Plays this many rounds, up to a million.
    #[must_use]
    pub fn rounds(self, rounds: u64) -> Self {
        Self { rounds, ..self }
    }

    /// Sets how many moves are in play. With 3, they are only rock, paper and scissors.
    #[must_use]
    pub fn moves(self, moves: usize) -> Self {
        Self { moves, ..self }
    }

    /// Sets the match's number, counted from 1. With the same players and seed, each number gives
    /// different random choices.
    #[must_use]
    pub fn number(self, number: u64) -> Self {
        Self { number, ..self }
    }

    /// Plays the match, and returns one row a round.
    ///
    /// | column | holds |
    /// |---|---|
    /// | `seed`, `match`, `round` | which round it is |
    /// | `player1`, `player2` | the names |
    /// | `move1`, `move2` | their moves, in lower case |
    /// | `winner` | 1 or 2, or 0 for a tie |
    /// | `score` | Player 1's wins minus losses so far |
    pub fn frame(&self) -> Result<DataFrame> {
        let rounds = self.play()?;
        let same = |name: &str, value: Scalar| Column::new_scalar(name.into(), value, rounds.len());
        let [name1, name2] = self.players.each_ref().map(|player| PlSmallStr::from(player.name()));
        let keys = Move::ALL.map(Move::key);
        let key = |choice: Move| keys[choice as usize].as_str();
        let (moves1, moves2): (Vec<_>, Vec<_>) =
            rounds.iter().map(|&(first, second)| (key(first), key(second))).unzip();
        let winners = rounds.iter().map(|&(first, second)| winner(first, second).code());
        let scores = rounds.iter().scan(0, |score, &(first, second)| {
            *score += points(first, second);
            Some(*score)
        });
        Ok(DataFrame::new_infer_height(vec![
            same("seed", self.seed.number().into()),
            same("match", (self.number as u32).into()),
            column("round", (1..=rounds.len() as u32).collect()),
            same("player1", name1.into()),
            same("player2", name2.into()),
            Column::new("move1".into(), moves1),
            Column::new("move2".into(), moves2),
            column("winner", winners.collect()),
            column("score", scores.collect()),
        ])?)
    }

    /// Plays the assignment's games in place of a fixed number of rounds: ties are replayed, and
    /// the columns are those of [`simulate`](crate::rpsls::simulate()). The players remember the
    /// earlier games. If only three moves are in play, a last column, `moves`, says so.
    pub fn games(&self, games: u64) -> Result<DataFrame> {
        let seats = Mutex::new(self.seats()?);
        if self_play_fails() {
            remark("One win ends each of these games: players do not use your edited `self_play`.");
        }
        // One thread plays all the games, since the players remember the earlier ones.
        let run = Run { threads: 1, ..Run::new(games, self.seed) };
        run.frame(GAMES_PER_BATCH, |batch| {
            let mut seats = seats.lock().expect("the run ends at a panic");
            let records: Vec<_> =
                batch.map(|game| play_game(&mut seats, game)).collect::<Result<_>>()?;
            let mut columns = columns(&records)?;
            if self.moves < Move::ALL.len() {
                columns.push(column("moves", vec![self.moves as u32; records.len()]));
            }
            Ok(columns)
        })
    }

    pub(super) fn play(&self) -> Result<Vec<(Move, Move)>> {
        check_count("rounds", self.rounds, MAX_MATCH_ROUNDS)?;
        let mut seats = self.seats()?;
        (0..self.rounds).map(|_| play_round(&mut seats)).collect()
    }

    fn seats(&self) -> Result<[Seat; 2]> {
        let Self { players: [first, second], seed, number, moves, .. } = self;
        if !(1..=MAX_MATCHES).contains(number) {
            refuse!("Matches are numbered from 1 to {}, not {number}.", commas(MAX_MATCHES));
        }
        refuse_chance()?;
        // Each player's random numbers depend on its own and its opponent's names. If the names are
        // equal, a line break (which no name can hold) is added to one, so that the numbers differ.
        let suffix = if first.name() == second.name() { "\n" } else { "" };
        let first_name = format!("{}{suffix}", first.name());
        Ok([
            first.start_match(second.name(), *number, *moves, *seed)?,
            second.start_match(&first_name, *number, *moves, *seed)?.second(),
        ])
    }
}

/// Plays one round. Both players choose before either learns the other's move.
fn play_round([first, second]: &mut [Seat; 2]) -> Result<(Move, Move)> {
    let (move1, move2) = (first.choose()?, second.choose()?);
    first.history.add(move1, move2);
    second.history.add(move2, move1);
    Ok((move1, move2))
}

fn play_game(seats: &mut [Seat; 2], game: u64) -> Result<Record> {
    let mut rounds = Vec::new();
    while rounds.len() < MAX_ROUNDS {
        let (first, second) = play_round(seats)?;
        rounds.push((first, second));
        if points(first, second) != 0 {
            return Ok(Record::of(&rounds));
        }
    }
    refuse!(
        "The players {} and {} tied {} times in a row in game {game}, so it may never end. In a \
         match of a fixed number of rounds, ties stand.",
        seats[0].name,
        seats[1].name,
        commas(MAX_ROUNDS as u64)
    )
}
