//! Histograms of lengths and wins.

use crate::show::bars::{Bar, Bars};
use crate::show::figure::{Figure, Page};
use crate::show::{histogram::binned, theme::PALETTE};
use crate::stats::bins;
use crate::stats::distributions::Binomial;
use crate::trapdoors::game::one_game::seat_name;
use crate::trapdoors::simulate::survey::Survey;
use crate::trapdoors::simulate::tally::{Results, Tally};
use crate::{error::Result, text::decimal};

/// The histogram of game lengths.
pub fn plot_lengths(results: &impl Results) -> Result<Figure> {
    draw_lengths(&results.to_tally()?)
}

fn draw_lengths(tally: &Tally) -> Result<Figure> {
    let chance = |bin| tally.exact.as_ref().map(|exact| exact.chance_in(bin));
    let subtitle =
        format!("{}: {} turns on average", tally.caption(), decimal(tally.mean_turns(), 1));
    binned(&tally.lengths, &tally.bins(), &chance).draw(
        Page::new("Game lengths", &tally.with_assumption(subtitle))
            .axis_names("turns, all players together", "games"),
    )
}

/// The games won from each seat.
pub fn plot_wins(results: &impl Results) -> Result<Figure> {
    draw_wins(&results.to_tally()?)
}

fn draw_wins(tally: &Tally) -> Result<Figure> {
    let bars = tally.wins().iter().enumerate().map(|(seat, &wins)| {
        let exact = (tally.exact.as_ref())
            .map(|exact| Binomial { trials: tally.games(), chance: exact.win_probability()[seat] });
        Bar::new(&seat_name(seat as u32 + 1), wins as f64).coloured(PALETTE[seat]).expecting(exact)
    });
    let page = Page::new("Wins by seat", &tally.with_assumption(tally.caption()));
    Bars::new(bars).draw(page.axis_names("seat, in the order of play", "games won"))
}

/// The histogram of the boards' exact mean lengths.
pub fn plot_survey(survey: &Survey) -> Result<Figure> {
    let means = bins::frequencies(survey.means.iter().map(|&mean| mean as u64));
    let page = Page::new("How much the board matters", &survey.to_string());
    binned(&means, &bins::covering(&means), &|_| None)
        .draw(page.axis_names("a board's exact mean length, in turns", "boards"))
}
