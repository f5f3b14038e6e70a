//! The results as charts.

use polars::prelude::DataFrame;

use crate::error::{Result, refuse};
use crate::random::seed::Seed;
use crate::rpsls::game::moves::Move;
use crate::rpsls::simulate::builder::Simulation;
use crate::rpsls::simulate::edits::assumption;
use crate::rpsls::simulate::exact::{MOVE_CHANCE, round_chance, win_chance};
use crate::rpsls::simulate::tally::{Results, Tally, initial_ties};
use crate::show::bars::{Bar, Bars};
use crate::show::figure::{Figure, Page};
use crate::show::histogram::binned;
use crate::show::theme::{GREY, PALETTE};
use crate::stats::bins::{self, Bin};
use crate::stats::distributions::Binomial;
use crate::stats::frame;
use crate::text::{caption, commas, count};

const MAX_SEEDS: u64 = 10_000;
const MAX_GAMES_PER_SEED: u64 = 1_000_000;
const HOW_BARS_ADD_UP: &str =
    "the two win bars add up to the games, and initial ties are counted beside them";

/// The histogram of the moves that Player 1 chose, in every round.
pub fn plot_moves(results: &impl Results) -> Result<Figure> {
    draw_moves(&results.to_tally()?)
}

fn draw_moves(tally: &Tally) -> Result<Figure> {
    let trials = tally.rounds();
    let exact = tally.shows_exact.then_some(Binomial { trials, chance: MOVE_CHANCE });
    let bar =
        |choice: Move| Bar::new(choice.name(), tally.player1_chose(choice) as f64).expecting(exact);
    let subtitle =
        format!("{}: {}, replayed ties included", tally.caption(), count(trials, "round"));
    let page = Page::new("Moves that Player 1 chose", &tally.with_assumption(subtitle));
    Bars::new(Move::ALL.map(bar)).draw(page.axis_names("move", "rounds"))
}

/// The histogram of each player's wins, with the initial ties beside them.
///
/// A `DataFrame` of your own needs only a `winner` column, in which 0 is a tie.
pub fn plot_outcomes(results: &impl Results) -> Result<Figure> {
    match results.as_frame() {
        Some(rows) => plot_outcomes_of_rows(rows),
        None => plot_outcomes_of_tally(&results.to_tally()?),
    }
}

fn plot_outcomes_of_tally(tally: &Tally) -> Result<Figure> {
    let exact = [win_chance(1), win_chance(2), round_chance(0)]
        .map(|chance| tally.shows_exact.then_some(Binomial { trials: tally.games(), chance }));
    let counts = [tally.wins()[0], tally.wins()[1], tally.initial_ties()];
    let subtitle = tally.with_assumption(format!("{}: {HOW_BARS_ADD_UP}", tally.caption()));
    draw_outcomes("initial ties", &subtitle, counts, exact)
}

fn plot_outcomes_of_rows(rows: &DataFrame) -> Result<Figure> {
    let has = |column| frame::find(rows, column).is_some();
    if has("turns") && has("players") {
        refuse!(
            "These are games of Trapdoors & Catapults. Chart them with `trapdoors::plot_wins`."
        );
    }
    let winners = frame::counts(rows, "winner")?;
    if let Some(winner) = winners.iter().find(|&&winner| winner > 2) {
        refuse!(
            "The column \"winner\" holds {winner}, but the players are 1 to 2, and 0 is a tie."
        );
    }
    let mut counts = [1, 2, 0].map(|code| winners.iter().filter(|&&it| it == code).count() as u64);
    let games = caption(winners.len() as u64, frame::seed_of(rows));
    let are_replayed = counts[2] == 0 && (has("rounds") || has("initial_tie"));
    if !are_replayed {
        let subtitle = format!("{games}: each counts once, and winner 0 is a tie");
        return draw_outcomes("ties", &subtitle, counts, [None; 3]);
    }
    counts[2] = initial_ties(rows)?.into_iter().filter(|&is_tie| is_tie).count() as u64;
    draw_outcomes("initial ties", &format!("{games}: {HOW_BARS_ADD_UP}"), counts, [None; 3])
}

/// Draws the chart of wins and ties. Each array has a value for each of its three bars: Player 1's
/// wins, Player 2's wins, and the ties. `ties` is the third bar's label.
fn draw_outcomes(
    ties: &str,
    subtitle: &str,
    counts: [u64; 3],
    exact: [Option<Binomial>; 3],
) -> Result<Figure> {
    let looks = [("Player 1 wins", PALETTE[0]), ("Player 2 wins", PALETTE[1]), (ties, GREY)];
    let bars = looks.into_iter().zip(counts).zip(exact).map(|(((label, colour), count), exact)| {
        Bar::new(label, count as f64).coloured(colour).expecting(exact)
    });
    let page = Page::new(&format!("Wins and {ties}"), subtitle);
    Bars::new(bars).draw(page.axis_names("outcome", "games"))
}

/// Charts how much a simulation of `games` games varies: a histogram of Player 1's wins over
/// `seeds` consecutive seeds, starting at `first`.
///
/// Takes up to 10,000 seeds of up to a million games each.
pub fn plot_seeds(seeds: u64, games: u64, first: Seed) -> Result<Figure> {
    if !(1..=MAX_SEEDS).contains(&seeds) || !(1..=MAX_GAMES_PER_SEED).contains(&games) {
        refuse!(
            "This chart takes 1 to {} seeds of 1 to {} games each, not {} of {}.",
            commas(MAX_SEEDS),
            commas(MAX_GAMES_PER_SEED),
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
        "{} each under {} from seed {first}: {} had {} to {} wins, as about 95% should",
        count(games, "game"),
        count(seeds, "seed"),
        commas(inside),
        commas(low),
        commas(high)
    );
    let subtitle = assumption().after_simulated(&subtitle);
    let (fewest, most) =
        (bins::quantile(&wins, 0.0).min(low), bins::quantile(&wins, 1.0).max(high));
    let chance = |bin: Bin| Some(bin.chance(|wins| exact.at_most(wins)));
    binned(&wins, &bins::spanning(fewest, most, most), &chance).draw(
        Page::new("How much one run varies", &subtitle).axis_names("Player 1's wins", "seeds"),
    )
}
