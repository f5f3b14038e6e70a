//! Who beats whom in a tournament.

use plotters::prelude::*;
use polars::prelude::DataFrame;

use super::standings::{Standings, estimate};
use crate::show::figure::{Figure, Page};
use crate::show::theme::{self, BLUE, CENTRE, GRID, INK, LEFT, MARGIN, MUTED, RIGHT, VERMILION};
use crate::{error::Result, text::decimal};

/// A heat map of each player's mean score against each other, in the order of the ranking.
pub fn plot_tournament(results: &DataFrame) -> Result<Figure> {
    let standings = Standings::of(results)?;
    let names: Vec<_> = standings.players.iter().map(|(name, _)| name.clone()).collect();
    let (mut cells, mut alt_text) = (Vec::new(), Vec::new());
    for (row, player) in (0..).zip(&names) {
        for (column, opponent) in (0..).zip(&names) {
            if let Some(scores) = standings.pairs.get(&(player.clone(), opponent.clone())) {
                let score = estimate(scores);
                cells.push((row, column, score));
                if row < column {
                    alt_text.push(format!("{player} against {opponent}: {}", signed(score.mean)));
                }
            }
        }
    }
    let strongest = cells.iter().map(|(.., score)| score.mean).fold(1.0, f64::max);

    let players = names.len() as i32;
    let left = 36 + theme::widest(&names, &theme::font(14.0)).clamp(60, 220);
    let width = ((720 - 2 * MARGIN - left) / players).clamp(34, 120);
    let height = (400 / players).clamp(22, 38);
    let mut subtitle = standings.caption.clone();
    let mut legend = vec![(BLUE, "the row wins"), (VERMILION, "the row loses")];
    if standings.has_too_few_matches() {
        subtitle = format!("Too few matches to tell any score from chance: {subtitle}");
    } else {
        legend.push((GRID, "could be chance"));
    }
    let page = Page::new("Who beats whom: each row's mean score", &subtitle)
        .sized(720.max(2 * MARGIN + left + players * width), 130 + players * height);
    page.alt_text(alt_text).draw(|area| {
        let area = theme::legend(area, &legend)?;
        let top = 26;
        let muted = theme::font(13.0).color(&MUTED);
        area.draw_text("against", &muted.pos(RIGHT), (left - 8, top / 2))?;
        for (index, name) in (0..).zip(&names) {
            let number = (index + 1).to_string();
            let (x, y) = (left + index * width + width / 2, top + index * height + height / 2);
            let style = theme::fitted(name, theme::font(14.0).pos(LEFT), left - 36);
            area.draw_text(&number, &muted.pos(CENTRE), (x, top / 2))?;
            area.draw_text(&number, &muted.pos(RIGHT), (16, y))?;
            area.draw_text(name, &style, (26, y))?;
        }
        for &(row, column, score) in &cells {
            let (x, y) = (left + column * width, top + row * height);
            let strength = 0.2 + 0.8 * score.mean.abs() / strongest;
            let (background, text_colour) =
                match theme::tint(if score.mean > 0.0 { BLUE } else { VERMILION }, strength) {
                    _ if score.mean == 0.0 => (GRID, MUTED),
                    _ if score.margin.is_some() && !score.is_clear() => (GRID, MUTED),
                    background => (background, if strength > 0.8 { WHITE } else { INK }),
                };
            let corners = [(x + 1, y + 1), (x + width - 1, y + height - 1)];
            area.draw(&Rectangle::new(corners, background.filled()))?;
            let text = signed(score.mean);
            let style =
                theme::fitted(&text, theme::font(13.0).color(&text_colour).pos(CENTRE), width - 6);
            area.draw_text(&text, &style, (x + width / 2, y + height / 2))?;
        }
        Ok(())
    })
}

/// Writes a score rounded to a whole number, with its sign.
pub(super) fn signed(score: f64) -> String {
    let size = decimal(score.abs().round(), 0);
    match score.round() {
        0.0 => size,
        ..0.0 => format!("−{size}"),
        _ => format!("+{size}"),
    }
}
