//! The rules and the results as tables.

use polars::df;
use polars::prelude::{Column, DataFrame};

use crate::error::Result;
use crate::rpsls::game::{moves::Move, rules::winner};
use crate::rpsls::simulate::exact::{MOVE_CHANCE, mean_rounds, round_chance, win_chance};
use crate::rpsls::simulate::tally::{Results, Tally};
use crate::show::table::{Table, shows_as_summary};
use crate::text::{commas, count};

/// What [`winner`] says of every pair of moves.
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
    let title = format!("All {} pairs", Move::ALL.len().pow(2));
    Ok(Table::new(DataFrame::new_infer_height(columns)?, &title, subtitle.into()))
}

/// How the first rounds ended: three counts that add up to the number of games.
pub fn first_rounds(results: &impl Results) -> Result<Table> {
    tabulate_first_rounds(&results.to_tally()?)
}

fn tabulate_first_rounds(tally: &Tally) -> Result<Table> {
    let (won, ties) = (tally.first_round_wins, tally.initial_ties());
    let unknown = tally.games() - won[0] - won[1] - ties;
    let games = match unknown {
        0 => [Some(won[0]), Some(won[1]), Some(ties)],
        _ => [None, None, Some(ties)],
    };
    let mut frame = df!(
        "first_round" => ["Player 1 wins", "Player 2 wins", "tie"],
        "games" => games,
        "share" => games.map(|games| games.map(|games| games as f64 / tally.games() as f64)),
    )?;
    if tally.shows_exact {
        frame.with_column(Column::new("exact_share".into(), [1, 2, 0].map(round_chance)))?;
    }
    let table = Table::new(frame, "First rounds only", tally.with_assumption(tally.caption()));
    Ok(table.with_percentages(&["share", "exact_share"]).with_note(reconcile(tally, unknown)))
}

/// Returns the note that explains how the first-round counts add up to the total wins. `unknown`
/// counts the games whose rows do not show who won round 1.
fn reconcile(tally: &Tally, unknown: u64) -> String {
    let (won, later, wins) = (tally.first_round_wins, tally.wins_after_a_tie, tally.wins());
    let after_ties = format!(
        "Of the {}, Player 1 went on to win {} and Player 2 won {}",
        count(tally.initial_ties(), "initial tie"),
        commas(later[0]),
        commas(later[1]),
    );
    let totals = format!("{} and {}", commas(wins[0]), commas(wins[1]));
    if unknown > 0 {
        format!(
            "{after_ties}. The columns cannot tell who won round 1, since {} went on after that \
             win. `rpsls::tally` counts it.",
            count(unknown, "game")
        )
    } else if wins == [won[0] + later[0], won[1] + later[1]] {
        format!("{after_ties}, which brings their wins to {totals}.")
    } else {
        format!("{after_ties}. A win in round 1 did not always decide: in all they won {totals}.")
    }
}

/// The shares of wins, initial ties and moves, and the mean number of rounds.
pub fn summary(results: &impl Results) -> Result<Table> {
    Ok(results.to_tally()?.summary())
}

impl Tally {
    fn summary(&self) -> Table {
        let per_game = |total: u64| total as f64 / self.games() as f64;
        let row = |name: &str, simulated, exact| {
            (name.to_string(), Some(simulated), self.shows_exact.then_some(exact))
        };
        let ties = per_game(self.initial_ties());
        let mut rows = vec![
            row("share of games won by Player 1", per_game(self.wins()[0]), win_chance(1)),
            row("share of games won by Player 2", per_game(self.wins()[1]), win_chance(2)),
            row("share of games with an initial tie", ties, round_chance(0)),
            row("mean rounds a game", per_game(self.rounds()), mean_rounds()),
        ];
        for choice in Move::ALL {
            let share = self.player1_chose(choice) as f64 / self.rounds() as f64;
            rows.push(row(&format!("share of {choice} in Player 1's moves"), share, MOVE_CHANCE));
        }
        Table::of_measures("Summary", self.with_assumption(self.caption()), &rows)
    }
}

shows_as_summary!(Tally);
