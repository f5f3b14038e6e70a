//! The summary that a simulation keeps of each game, and the `DataFrame` columns made from it.

use std::fmt::Write;
use std::sync::LazyLock;

use polars::prelude::{
    BooleanChunked, ChunkTake, ChunkedCollectInferIterExt, Column, IdxCa, IntoColumn, StringChunked,
};

use super::exact::pairs;
use crate::error::Result;
use crate::rpsls::game::{moves::Move, rules::winner};
use crate::stats::frame::column;
use crate::text::csv_field;

pub(super) const MOVES: usize = Move::ALL.len();

// Arrays of counts are indexed by `choice as usize`, so this checks at compile time that
// `Move::ALL` is in that order.
const _: () = {
    let mut place = 0;
    while place < MOVES {
        assert!(
            Move::ALL[place] as usize == place,
            "`Move::ALL` must list the moves in the order of `enum Move`, with none left out"
        );
        place += 1;
    }
};

/// The text of the deciding rule for each pair of moves, in the order of `pairs()`. A tie's is
/// empty.
static RULE_NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
    let name = |(first, second)| winner(first, second).rule().map(|rule| rule.to_string());
    pairs().into_iter().map(|pair| name(pair).unwrap_or_default()).collect()
});

/// `RULE_NAMES`, each quoted as a field of a CSV row.
static RULE_FIELDS: LazyLock<Vec<String>> =
    LazyLock::new(|| RULE_NAMES.iter().map(|name| csv_field(name).into()).collect());

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Record {
    pub(crate) winner: u8,
    /// Who won round 1, or 0 for an initial tie.
    pub(crate) first_round: u8,
    pub(crate) rounds: u16,
    /// The last round's two moves as one number, which indexes the rule texts in `RULE_NAMES`.
    last_pair: u16,
    pub(crate) player1_moves: [u16; MOVES],
}

impl Record {
    /// Summarizes a whole game from its rounds.
    pub(crate) fn of(rounds: &[(Move, Move)]) -> Self {
        let (opening, (first, second)) = (rounds[0], rounds[rounds.len() - 1]);
        let mut player1_moves = [0; MOVES];
        rounds.iter().for_each(|&(choice, _)| player1_moves[choice as usize] += 1);
        Self {
            winner: winner(first, second).code() as u8,
            first_round: winner(opening.0, opening.1).code() as u8,
            rounds: rounds.len() as u16,
            last_pair: MOVES as u16 * first as u16 + second as u16,
            player1_moves,
        }
    }

    #[inline]
    fn is_initial_tie(&self) -> bool {
        self.first_round == 0
    }

    pub(crate) fn csv_header() -> String {
        let moves = Move::ALL.map(|choice| csv_field(&choice.key()).into_owned());
        format!("winner,rounds,initial_tie,rule,{}", moves.join(","))
    }

    pub(crate) fn csv_row(&self) -> String {
        let rule = &RULE_FIELDS[usize::from(self.last_pair)];
        let mut row = format!("{},{},{},{rule}", self.winner, self.rounds, self.is_initial_tie());
        for times in self.player1_moves {
            write!(row, ",{times}").expect("writing to a string cannot fail");
        }
        row
    }
}

/// The columns that [`simulate`](crate::rpsls::simulate()) describes, after `seed` and `game`.
pub(crate) fn columns(records: &[Record]) -> Result<Vec<Column>> {
    fn each<T: Into<u32>>(records: &[Record], field: impl Fn(&Record) -> T) -> Vec<u32> {
        records.iter().map(|record| field(record).into()).collect()
    }
    let ties: BooleanChunked =
        records.iter().map(Record::is_initial_tie).collect_ca_trusted("initial_tie".into());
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
