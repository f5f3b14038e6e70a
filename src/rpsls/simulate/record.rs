//! What a simulation keeps of a game, and its columns.

use std::ops::Range;
use std::sync::LazyLock;

use polars::prelude::{
    BooleanChunked, ChunkTake, ChunkedCollectInferIterExt, Column, IdxCa, IntoColumn, StringChunked,
};

use crate::random::seed::Seed;
use crate::rpsls::game::{moves::Move, one_game::rounds_of, rules::winner};
use crate::{error::Result, frame::column};

/// The rule that decides each pair of moves.
static RULE_NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let outcomes = Move::ALL.map(|first| Move::ALL.map(|second| winner(first, second).rule()));
    outcomes
        .concat()
        .iter()
        .map(|rule| rule.map(|rule| rule.to_string()).unwrap_or_default())
        .collect()
});

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Record {
    pub(crate) winner: u8,
    pub(crate) rounds: u16,
    pub(crate) initial_tie: bool,
    /// An index into `RULE_NAMES`.
    last_pair: u8,
    pub(crate) player1_moves: [u16; 5],
}

impl Record {
    /// `rounds` are those of a whole game.
    pub(crate) fn of(rounds: &[(Move, Move)]) -> Self {
        let (opening, (first, second)) = (rounds[0], rounds[rounds.len() - 1]);
        let mut player1_moves = [0; 5];
        rounds.iter().for_each(|&(choice, _)| player1_moves[choice as usize] += 1);
        Self {
            winner: winner(first, second).code() as u8,
            rounds: rounds.len() as u16,
            initial_tie: winner(opening.0, opening.1).code() == 0,
            last_pair: 5 * first as u8 + second as u8,
            player1_moves,
        }
    }

    pub(crate) fn csv_header() -> String {
        format!("winner,rounds,initial_tie,rule,{}", Move::ALL.map(Move::key).join(","))
    }

    pub(crate) fn csv_row(&self) -> String {
        let Self { winner, rounds, initial_tie, player1_moves: [a, b, c, d, e], .. } = self;
        let rule = &RULE_NAMES[usize::from(self.last_pair)];
        format!("{winner},{rounds},{initial_tie},{rule},{a},{b},{c},{d},{e}")
    }
}

/// Plays the games round by round, with the functions that the notebook shows.
pub(crate) fn play_plainly(games: Range<u64>, seed: Seed) -> Result<Vec<Record>> {
    games.map(|game| Ok(Record::of(&rounds_of(game, seed)?))).collect()
}

/// The columns that [`simulate`](crate::rpsls::simulate()) describes, after `seed` and `game`.
pub(crate) fn columns(records: &[Record]) -> Result<Vec<Column>> {
    fn each<T: Into<u32>>(records: &[Record], field: impl Fn(&Record) -> T) -> Vec<u32> {
        records.iter().map(|record| field(record).into()).collect()
    }
    let ties: BooleanChunked =
        records.iter().map(|record| record.initial_tie).collect_ca_trusted("initial_tie".into());
    let rules: StringChunked = RULE_NAMES.iter().map(String::as_str).collect();
    let deciding = IdxCa::from_vec("".into(), each(records, |record| record.last_pair));
    let mut columns = vec![
        column("winner", each(records, |record| record.winner)),
        column("rounds", each(records, |record| record.rounds)),
        ties.into_column(),
        rules.take(&deciding)?.with_name("rule".into()).into_column(),
    ];
    columns.extend(Move::ALL.map(|choice| {
        column(&choice.key(), each(records, |record| record.player1_moves[choice as usize]))
    }));
    Ok(columns)
}
