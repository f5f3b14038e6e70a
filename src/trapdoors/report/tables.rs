//! Game lengths as tables.

use std::fmt;

use polars::df;
use polars::prelude::Column;

use crate::console::kernel::shows_in_cell;
use crate::error::Result;
use crate::show::table::Table;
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
        let chance = |bin: Bin| bin.chance(|turns| exact.chance_within(turns));
        frame.with_column(Column::new("exact_share".into(), each(&chance)))?;
        frame
            .with_column(Column::new("exact_cumulative".into(), each(&|bin| chance(up_to(bin)))))?;
    }
    let table = Table::new(frame, "Games by length", tally.with_assumption(tally.caption()));
    Ok(table.with_percentages(&["share", "cumulative", "exact_share", "exact_cumulative"]))
}

const MEASURES: [&str; 7] = [
    "mean turns",
    "standard deviation",
    "shortest",
    "lower quartile",
    "median",
    "upper quartile",
    "longest",
];

fn names(measures: &[&str], for_each_player: &str, players: usize) -> Vec<String> {
    let players = (1..=players).map(|player| format!("{for_each_player} Player {player}"));
    measures.iter().map(|&measure| measure.into()).chain(players).collect()
}

impl Tally {
    fn summary(&self) -> Table {
        let mut simulated = vec![Some(self.mean_turns()), self.std_turns()];
        let quantile = |share| Some(bins::quantile(&self.lengths, share) as f64);
        simulated.extend([0.0, 0.25, 0.5, 0.75, 1.0].map(quantile));
        simulated.extend(self.wins().iter().map(|&wins| Some(wins as f64 / self.games() as f64)));
        let mut columns = vec![("simulated", simulated)];
        if let Some(exact) = &self.exact {
            let mut values = [exact.mean_turns(), exact.std_turns(), exact.min_turns() as f64]
                .map(Some)
                .to_vec();
            values.extend([0.25, 0.5, 0.75].map(|share| Some(exact.quantile(share) as f64)));
            // With bad enough luck, most games can go on for any length.
            values.push(None);
            values.extend(exact.win_probability().iter().copied().map(Some));
            columns.push(("exact", values));
        }
        let names = names(&MEASURES, "share won by", self.wins().len());
        Table::of_measures(
            "Game lengths and wins",
            self.with_assumption(self.caption()),
            names,
            columns,
        )
    }
}

shows_in_cell!(Tally, |tally: &Tally| tally.summary().evcxr_display());

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.summary().fmt(f)
    }
}

impl Exact {
    fn summary(&self) -> Table {
        let mut values = vec![self.mean_turns(), self.std_turns()];
        values.extend([self.median_turns(), self.mode_turns(), self.min_turns()].map(|n| n as f64));
        values.extend(self.win_probability());
        let measures = ["mean turns", "standard deviation", "median", "mode", "shortest"];
        let names = names(&measures, "chance of a win for", self.win_probability().len());
        let columns = vec![("exact", values.into_iter().map(Some).collect())];
        Table::of_measures("Exact lengths and wins", self.describe(), names, columns)
            .with_decimals(9)
    }
}

shows_in_cell!(Exact, |exact: &Exact| exact.summary().evcxr_display());

impl fmt::Display for Exact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.summary().fmt(f)
    }
}
