//! The moves as a who-beats-whom diagram.

use std::f64::consts::TAU;

use plotters::prelude::*;

use crate::error::Result;
use crate::rpsls::game::{moves::Move, rules::RULES, rules::Rule};
use crate::show::arrow::Arrow;
use crate::show::canvas::{Area, DrawResult};
use crate::show::figure::{Figure, Page};
use crate::show::theme::{self, BLUE, CENTRE, MARGIN, MUTED};
use crate::text::one_line;

type Point = (i32, i32);

// The sizes below are in pixels.
const NODE_RADIUS: i32 = 42;
/// The two radii of the ellipse on which the moves' circles lie, for up to five moves.
const RING: (f64, f64) = (270.0, 216.0);
/// The gaps from the drawing's left and top edges to the ellipse on which the moves lie.
const INSET: (f64, f64) = (70.0, 47.0);
const VERB_HEIGHT: i32 = 18;
/// The height taken by the heading, the margins and the lower half of the lowest circle.
const HEIGHT_AROUND: i32 = 134;

/// The rules as arrows between the moves.
pub fn plot_rules() -> Result<Figure> {
    let is_in_play = |rule: &Rule| [rule.winner, rule.loser].iter().all(|m| Move::ALL.contains(m));
    let rules: Vec<Rule> = RULES.iter().copied().filter(is_in_play).collect();
    let lowest = Move::ALL.iter().map(|&choice| position(choice).1).max().unwrap_or(0);
    let page = Page::new("Who beats whom", "Each arrow points from the winner to the loser")
        .sized(2 * (ring().0 + INSET.0) as i32 + 2 * MARGIN, lowest + HEIGHT_AROUND);
    page.alt_text(rules.iter().map(Rule::to_string)).draw(|area| {
        for rule in &rules {
            let ends = [position(rule.winner), position(rule.loser)];
            let gaps = [NODE_RADIUS as f32 + 4.0; 2];
            Arrow { ends, bow: 0.0, gaps, width: 2.0, colour: MUTED.into() }.draw(area)?;
        }
        write_verbs(area, &rules)?;
        for choice in Move::ALL {
            let (x, y) = position(choice);
            area.draw(&Circle::new((x, y), NODE_RADIUS, BLUE.filled()))?;
            let number = theme::font(14.0).color(&WHITE).pos(CENTRE);
            area.draw_text(&choice.number().to_string(), &number, (x, y - 15))?;
            let name = theme::bold(16.0).color(&WHITE).pos(CENTRE);
            let name = theme::fitted(choice.name(), name, 2 * NODE_RADIUS - 6);
            area.draw_text(choice.name(), &name, (x, y + 4))?;
        }
        Ok(())
    })
}

/// Writes each rule's verb, such as "covers", on its arrow, as near the middle as it can be without
/// overlapping another verb.
fn write_verbs(area: &Area, rules: &[Rule]) -> DrawResult {
    let style = theme::font(15.0);
    let mut written: Vec<(Point, i32)> = Vec::new();
    for rule in rules {
        let verb = format!(" {} ", one_line(rule.verb, 40));
        let width = theme::width_of(&verb, &style);
        let (from, to) = (position(rule.winner), position(rule.loser));
        let along = |percent: i32| {
            (from.0 + (to.0 - from.0) * percent / 100, from.1 + (to.1 - from.1) * percent / 100)
        };
        let is_free = |&(x, y): &Point| {
            written.iter().all(|&((other_x, other_y), other_width)| {
                (x - other_x).abs() > (width + other_width) / 2 || (y - other_y).abs() > VERB_HEIGHT
            })
        };
        let mut spots = [50, 42, 58, 34, 66, 26, 74].map(along).into_iter();
        let spot = spots.find(is_free).unwrap_or(along(50));
        theme::write_over(area, &verb, &style, spot, WHITE)?;
        written.push((spot, width));
    }
    Ok(())
}

/// Returns the radii of the ellipse of moves, which grows if the game has more than five moves.
fn ring() -> (f64, f64) {
    let scale = (Move::ALL.len() as f64 / 5.0).clamp(1.0, 3.0);
    (RING.0 * scale, RING.1 * scale)
}

/// The centre of a move's circle: clockwise from the top, in the order of the moves' numbers.
fn position(choice: Move) -> Point {
    let angle = TAU * f64::from(choice.number() - 1) / Move::ALL.len() as f64;
    let (across, down) = ring();
    let (x, y) = (INSET.0 + across * (1.0 + angle.sin()), INSET.1 + down * (1.0 - angle.cos()));
    (x.round() as i32, y.round() as i32)
}
