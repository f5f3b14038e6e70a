//! The results as charts.

use crate::error::{Result, refuse};
use crate::random::seed::Seed;
use crate::rpsls::game::moves::Move;
use crate::rpsls::simulate::exact::{MOVE_CHANCE, round_chance, win_chance};
use crate::rpsls::simulate::simulation::Simulation;
use crate::rpsls::simulate::tally::Results;
use crate::show::bars::{Bar, BarChart};
use crate::show::figure::{Figure, Page};
use crate::show::histogram::binned;
use crate::show::theme::{BLUE, GREY, PALETTE};
use crate::stats::{
    bins::{self, Bin},
    distributions::Binomial,
};
use crate::text::{commas, count};

const MOST_SEEDS: u64 = 10_000;
const MOST_GAMES_A_SEED: u64 = 1_000_000;

/// The histogram of the moves that Player 1 chose, in every round.
pub fn plot_moves(results: &impl Results) -> Result<Figure> {
    let tally = results.to_tally()?;
    let trials = tally.rounds();
    let bars = Move::ALL.map(|choice| Bar {
        label: choice.to_string(),
        count: tally.player1_chose(choice),
        colour: BLUE,
        exact: tally.shows_exact.then_some(Binomial { trials, chance: MOVE_CHANCE }),
    });
    let subtitle =
        format!("{}: {}, replayed ties included", tally.caption(), count(trials, "round"));
    BarChart::of_categories(["move", "rounds"], bars)
        .draw(Page::new("Moves that Player 1 chose", &subtitle))
}

/// The histogram of each player's wins, with the initial ties beside them.
pub fn plot_outcomes(results: &impl Results) -> Result<Figure> {
    let tally = results.to_tally()?;
    let bar = |label: &str, count, colour, chance| Bar {
        label: label.into(),
        count,
        colour,
        exact: tally.shows_exact.then_some(Binomial { trials: tally.games(), chance }),
    };
    let bars = [
        bar("Player 1 wins", tally.wins()[0], PALETTE[0], win_chance(1)),
        bar("Player 2 wins", tally.wins()[1], PALETTE[1], win_chance(2)),
        bar("initial ties", tally.initial_ties(), GREY, round_chance(0)),
    ];
    let subtitle =
        format!("{}: ties are replayed, so every game also counts as a win", tally.caption());
    BarChart::of_categories(["outcome", "games"], bars)
        .draw(Page::new("Wins and initial ties", &subtitle))
}

/// How much a run of `games` varies: Player 1's wins under each of `seeds` seeds, from `first` on.
///
/// Takes up to 10,000 seeds of up to a million games each.
pub fn plot_seeds(seeds: u64, games: u64, first: Seed) -> Result<Figure> {
    if !(1..=MOST_SEEDS).contains(&seeds) || !(1..=MOST_GAMES_A_SEED).contains(&games) {
        refuse!(
            "This chart takes 1 to {} seeds of 1 to {} games each, not {} of {}.",
            commas(MOST_SEEDS),
            commas(MOST_GAMES_A_SEED),
            commas(seeds),
            commas(games)
        );
    }
    let wins = (0..seeds).map(|offset| {
        let seed = Seed::new(first.number().wrapping_add(offset));
        Ok(Simulation::new(games, seed).quiet().tally()?.wins()[0])
    });
    let wins = bins::frequencies(wins.collect::<Result<Vec<_>>>()?);
    let exact = Binomial { trials: games, chance: win_chance(1) };
    let (low, high) = exact.band();
    let inside = Bin { first: low, last: Some(high) }.count(&wins);
    let subtitle = format!(
        "{} each under {} from seed {first}: {} in the 95% band, {} to {} wins",
        count(games, "game"),
        count(seeds, "seed"),
        commas(inside),
        commas(low),
        commas(high)
    );
    let (fewest, most) =
        (bins::quantile(&wins, 0.0).min(low), bins::quantile(&wins, 1.0).max(high));
    let chance = |bin: Bin| Some(bin.chance(|wins| exact.at_most(wins)));
    binned(["Player 1's wins", "seeds"], &wins, &bins::spanning(fewest, most, most), chance)
        .draw(Page::new("How much one run varies", &subtitle))
}
