//! The five moves as a who-beats-whom diagram.

use std::f64::consts::TAU;

use plotters::prelude::*;

use crate::error::Result;
use crate::rpsls::game::{moves::Move, rules::RULES};
use crate::show::arrow::Arrow;
use crate::show::figure::{Figure, Page};
use crate::show::theme::{self, BLUE, CENTRE, MUTED};

const CENTRE_OF_RING: (f64, f64) = (340.0, 262.0);
const RING: (f64, f64) = (270.0, 215.0);
const NODE: i32 = 42;

/// The ten rules as arrows between the five moves.
pub fn plot_rules() -> Result<Figure> {
    let page = Page::new("Who beats whom", "Each arrow points from the winner to the loser");
    page.sized(720, 570).listing(RULES.map(|rule| rule.to_string())).draw(|area| {
        for rule in RULES {
            area.draw(&Arrow {
                ends: [place(rule.winner), place(rule.loser)],
                bow: 0.0,
                gaps: [NODE as f32 + 4.0; 2],
                width: 2.0,
                colour: MUTED.into(),
            })?;
        }
        for rule in RULES {
            let (from, to) = (place(rule.winner), place(rule.loser));
            let middle = (from.0.midpoint(to.0), from.1.midpoint(to.1));
            theme::write_over(
                area,
                &format!(" {} ", rule.verb),
                &theme::font(15.0),
                middle,
                WHITE,
            )?;
        }
        for choice in Move::ALL {
            let (x, y) = place(choice);
            area.draw(&Circle::new((x, y), NODE, BLUE.filled()))?;
            let number = theme::font(14.0).color(&WHITE).pos(CENTRE);
            area.draw_text(&choice.number().to_string(), &number, (x, y - 15))?;
            area.draw_text(
                choice.name(),
                &theme::bold(16.0).color(&WHITE).pos(CENTRE),
                (x, y + 4),
            )?;
        }
        Ok(())
    })
}

/// Clockwise from the top, in the order of the moves' numbers.
fn place(choice: Move) -> (i32, i32) {
    let angle = TAU * f64::from(choice.number() - 1) / Move::ALL.len() as f64;
    let (x, y) = (CENTRE_OF_RING.0 + RING.0 * angle.sin(), CENTRE_OF_RING.1 - RING.1 * angle.cos());
    (x.round() as i32, y.round() as i32)
}
