//! One match, round by round.

use plotters::style::Color;
use polars::prelude::DataFrame;

use super::heat_map::signed;
use crate::error::{Result, refuse};
use crate::show::figure::{Figure, Page};
use crate::show::theme::{self, BLUE, GREY, MUTED};
use crate::show::{graph::Graph, scale::Scale};
use crate::stats::frame::{self, counts, signed_numbers, texts};
use crate::stats::interval::Z_95;
use crate::text::count;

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
    // The grey band shows the scores that luck alone could give. If either side plays at random,
    // each round with a winner is a fair coin toss, so the band widens as the tosses' square root.
    let (mut line, mut luck, mut tosses) = (vec![(0.0, 0.0)], vec![(0.0, 0.0, 0.0)], 0.0f64);
    let scores = signed_numbers(rounds, "score")?;
    for ((&round, winner), &score) in numbers.iter().zip(counts(rounds, "winner")?).zip(&scores) {
        tosses += f64::from(winner != 0);
        line.push((f64::from(round), score));
        luck.push((f64::from(round), -Z_95 * tosses.sqrt(), Z_95 * tosses.sqrt()));
    }
    let ((length, last), reach) = (line[numbers.len()], luck[numbers.len()].2.ceil());
    let x = Scale::holding([0.0, length])?;
    let y = Scale::holding(scores.into_iter().chain([-reach, reach]))?;

    let seed = frame::seed_of(rounds).map(|seed| format!(", seed {seed}")).unwrap_or_default();
    let number = counts(rounds, "match")?[0];
    let subtitle =
        format!("Match {number}{seed}: {} after {}", signed(last), count(length as u64, "round"));
    let page = Page::new(&format!("{player1} against {player2}"), &subtitle);
    page.axis_names("round", "wins minus losses").draw(|area| {
        let band = theme::tint(GREY, 0.35);
        let whose = format!("score of {player1}");
        let legend = [(BLUE, whose.as_str()), (band, "where luck alone would be, 19 times in 20")];
        let area = theme::legend(area, &legend)?;
        let graph = Graph::new(&area, &x, &y)?;
        graph.band(&luck, GREY.mix(0.3))?;
        graph.line(&[(0.0, 0.0), (length, 0.0)], MUTED, 1.0)?;
        graph.line(&line, BLUE, 1.5)
    })
}
