//! Game lengths as tables.

use polars::df;
use polars::prelude::Column;

use crate::error::Result;
use crate::show::table::{Table, shows_as_summary};
use crate::stats::bins::{self, Bin};
use crate::trapdoors::simulate::exact::Exact;
use crate::trapdoors::simulate::tally::{Results, Tally};

/// The mean, spread, quartiles and extremes of the lengths, and each player's share of the wins.
pub fn summary(results: &impl Results) -> Result<Table> {
    Ok(results.to_tally()?.summary())
}

/// How many games fell in each range of lengths, with shares and cumulative shares.
pub fn length_table(results: &impl Results) -> Result<Table> {
    tabulate_lengths(&results.to_tally()?)
}

fn tabulate_lengths(tally: &Tally) -> Result<Table> {
    let bins = tally.bins();
    let each = |value: &dyn Fn(Bin) -> f64| bins.iter().copied().map(value).collect::<Vec<_>>();
    let up_to = |bin: Bin| Bin { first: 0, ..bin };
    let share = |bin: Bin| bin.count(&tally.lengths) as f64 / tally.games() as f64;
    let mut frame = df!(
        "turns" => bins.iter().map(|bin| bin.label()).collect::<Vec<_>>(),
        "games" => bins.iter().map(|bin| bin.count(&tally.lengths)).collect::<Vec<_>>(),
        "share" => each(&share),
        "cumulative" => each(&|bin| share(up_to(bin))),
    )?;
    if let Some(exact) = &tally.exact {
        let shares = each(&|bin| exact.chance_in(bin));
        let totals = each(&|bin| exact.chance_in(up_to(bin)));
        frame.with_column(Column::new("exact_share".into(), shares))?;
        frame.with_column(Column::new("exact_cumulative".into(), totals))?;
    }
    let table = Table::new(frame, "Games by length", tally.with_assumption(tally.caption()));
    Ok(table.with_percentages(&["share", "cumulative", "exact_share", "exact_cumulative"]))
}

impl Tally {
    fn summary(&self) -> Table {
        let exact = self.exact.as_ref();
        let quantile = |share| Some(bins::quantile(&self.lengths, share) as f64);
        let exact_quantile = |share| exact.map(|exact| exact.quantile(share) as f64);
        let mut rows = vec![
            ("mean turns".into(), Some(self.mean_turns()), exact.map(Exact::mean_turns)),
            ("standard deviation".into(), self.std_turns(), exact.map(Exact::std_turns)),
            ("shortest".into(), quantile(0.0), exact.map(|exact| exact.min_turns() as f64)),
            ("lower quartile".into(), quantile(0.25), exact_quantile(0.25)),
            ("median".into(), quantile(0.5), exact_quantile(0.5)),
            ("upper quartile".into(), quantile(0.75), exact_quantile(0.75)),
            // The longest game has no exact value, because on most boards a game can last any
            // number of turns.
            ("longest".into(), quantile(1.0), None),
        ];
        for (seat, &wins) in self.wins().iter().enumerate() {
            let share = wins as f64 / self.games() as f64;
            let chance = exact.map(|exact| exact.win_probability()[seat]);
            rows.push((format!("share won by Player {}", seat + 1), Some(share), chance));
        }
        Table::of_measures("Game lengths and wins", self.with_assumption(self.caption()), &rows)
    }
}

shows_as_summary!(Tally);

impl Exact {
    fn summary(&self) -> Table {
        let mut rows = vec![
            ("mean turns".into(), None, Some(self.mean_turns())),
            ("standard deviation".into(), None, Some(self.std_turns())),
            ("median".into(), None, Some(self.median_turns() as f64)),
            ("mode".into(), None, Some(self.mode_turns() as f64)),
            ("shortest".into(), None, Some(self.min_turns() as f64)),
        ];
        for (player, &chance) in (1..).zip(self.win_probability()) {
            rows.push((format!("chance of a win for Player {player}"), None, Some(chance)));
        }
        Table::of_measures("Exact lengths and wins", self.describe(), &rows).with_decimals(9)
    }
}

shows_as_summary!(Exact);
