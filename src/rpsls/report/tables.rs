//! The rules and the results as tables.

use std::fmt;

use polars::df;
use polars::prelude::{Column, DataFrame};

use crate::console::kernel::shows_in_cell;
use crate::error::Result;
use crate::rpsls::game::{moves::Move, rules::winner};
use crate::rpsls::simulate::exact::{MOVE_CHANCE, mean_rounds, round_chance, win_chance};
use crate::rpsls::simulate::tally::{Results, Tally};
use crate::show::table::Table;
use crate::text::{commas, count};

/// What [`winner`] says of all 25 pairs of moves.
pub fn all_pairs() -> Result<Table> {
    let mut columns = vec![Column::new("Player 1".into(), Move::ALL.map(Move::name))];
    columns.extend(Move::ALL.map(|second| {
        let cells = Move::ALL.map(|first| winner(first, second)).map(|outcome| {
            let reason = outcome.rule().map_or("tie".into(), |rule| rule.to_string());
            format!("{}: {reason}", outcome.code())
        });
        Column::new(format!("against {second}").into(), cells)
    }));
    let subtitle = "1 means that Player 1 wins, 2 that Player 2 wins, and 0 a tie";
    Ok(Table::new(DataFrame::new_infer_height(columns)?, "All 25 pairs", subtitle.into()))
}

/// How the first rounds ended: three counts that add up to the number of games.
pub fn first_rounds(results: &impl Results) -> Result<Table> {
    tabulate_first_rounds(&results.to_tally()?)
}

fn tabulate_first_rounds(tally: &Tally) -> Result<Table> {
    let (at_once, wins, ties) = (tally.first_round_wins(), tally.wins(), tally.initial_ties());
    let games = [at_once[0], at_once[1], ties];
    let mut frame = df!(
        "first_round" => ["Player 1 wins", "Player 2 wins", "tie"],
        "games" => games,
        "share" => games.map(|games| games as f64 / tally.games() as f64),
    )?;
    if tally.shows_exact {
        frame.with_column(Column::new("exact_share".into(), [1, 2, 0].map(round_chance)))?;
    }
    let note = format!(
        "Of the {}, Player 1 went on to win {} and Player 2 won {}, which brings their wins to {} and {}.",
        count(ties, "initial tie"),
        commas(wins[0] - at_once[0]),
        commas(wins[1] - at_once[1]),
        commas(wins[0]),
        commas(wins[1]),
    );
    let table = Table::new(frame, "First rounds only", tally.caption());
    Ok(table.with_percentages(&["share", "exact_share"]).with_note(note))
}

/// The shares of wins, initial ties and moves, and the mean number of rounds.
pub fn summary(results: &impl Results) -> Result<Table> {
    Ok(results.to_tally()?.summary())
}

impl Tally {
    fn summary(&self) -> Table {
        let a_game = |total: u64| total as f64 / self.games() as f64;
        let mut rows = vec![
            ("share of games won by Player 1".to_string(), a_game(self.wins()[0]), win_chance(1)),
            ("share of games won by Player 2".into(), a_game(self.wins()[1]), win_chance(2)),
            (
                "share of games with an initial tie".into(),
                a_game(self.initial_ties()),
                round_chance(0),
            ),
            ("mean rounds a game".into(), a_game(self.rounds()), mean_rounds()),
        ];
        rows.extend(Move::ALL.map(|choice| {
            let share = self.player1_chose(choice) as f64 / self.rounds() as f64;
            (format!("share of {choice} in Player 1's moves"), share, MOVE_CHANCE)
        }));
        let names = rows.iter().map(|row| row.0.clone()).collect();
        let mut columns = vec![("simulated", rows.iter().map(|row| Some(row.1)).collect())];
        if self.shows_exact {
            columns.push(("exact", rows.iter().map(|row| Some(row.2)).collect()));
        }
        Table::of_measures("Summary", self.caption(), names, columns)
    }
}

shows_in_cell!(Tally, |tally: &Tally| tally.summary().evcxr_display());

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.summary().fmt(f)
    }
}
