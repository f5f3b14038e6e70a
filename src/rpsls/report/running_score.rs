//! One match, round by round.

use plotters::prelude::*;
use polars::prelude::DataFrame;

use super::heat_map::signed;
use crate::error::{Result, refuse};
use crate::frame::{self, counts, signed_numbers, texts};
use crate::show::figure::{Figure, Page};
use crate::show::theme::{self, Axis, BLUE, GREY, MUTED};
use crate::text::count;

/// A longer match is drawn from rounds at even steps, since points closer together look jagged.
const MOST_POINTS: usize = 200;

/// The running score of a [`Match`](crate::rpsls::Match), beside what luck alone would give.
pub fn plot_score(rounds: &DataFrame) -> Result<Figure> {
    if frame::find(rounds, "wins").is_some() {
        refuse!("These rows are a tournament's matches. For two players' rounds, use its `pair`.");
    }
    let numbers = counts(rounds, "round")?;
    if !numbers.iter().copied().eq(1..=numbers.len() as u32) {
        refuse!(
            "A running score needs the rounds of one match in order, from round 1 with no gaps."
        );
    }
    let (player1, player2) = (texts(rounds, "player1")?[0], texts(rounds, "player2")?[0]);
    // If either side plays at random, each round that has a winner is the toss of a coin.
    let (mut points, mut tosses) = (vec![(0.0, 0.0, 0.0)], 0.0f64);
    let scores = signed_numbers(rounds, "score")?;
    for ((&round, winner), &score) in numbers.iter().zip(counts(rounds, "winner")?).zip(&scores) {
        tosses += f64::from(winner != 0);
        if (numbers.len() - round as usize).is_multiple_of(numbers.len().div_ceil(MOST_POINTS)) {
            points.push((f64::from(round), score, 1.96 * tosses.sqrt()));
        }
    }
    let (length, last, luck) = points[points.len() - 1];
    let lowest = scores.iter().copied().fold(-luck, f64::min).min(-1.0);
    let highest = scores.iter().copied().fold(luck, f64::max).max(1.0);

    let seed = frame::seed_of(rounds).map(|seed| format!(", seed {seed}")).unwrap_or_default();
    let number = counts(rounds, "match")?[0];
    let subtitle =
        format!("Match {number}{seed}: {} after {}", signed(last), count(length as u64, "round"));
    let page = Page::new(&format!("{player1} against {player2}"), &subtitle);
    page.axis_names("round", "wins minus losses").draw(|area| {
        let band = theme::tint(GREY, 0.35);
        let whose = format!("score of {player1}");
        let area = theme::legend(
            area,
            &[(BLUE, &whose), (band, "where luck alone would be, 19 times in 20")],
        )?;
        let spare = 0.04 * (highest - lowest);
        let (x, y) =
            (Axis::numbers(0.0..length, 0), Axis::numbers(lowest - spare..highest + spare, 0));
        let mut plot = theme::plot(&area, &x, &y)?;
        let above = points.iter().map(|&(round, _, luck)| (round, luck));
        let below = points.iter().rev().map(|&(round, _, luck)| (round, -luck));
        plot.draw_series([Polygon::new(above.chain(below).collect::<Vec<_>>(), GREY.mix(0.3))])?;
        plot.draw_series([PathElement::new([(0.0, 0.0), (length, 0.0)], MUTED)])?;
        let line = points.iter().map(|&(round, score, _)| (round, score));
        plot.draw_series(LineSeries::new(line, BLUE.stroke_width(2)))?;
        Ok(())
    })
}
