//! One game as a race.

use plotters::prelude::*;

use crate::show::figure::{Figure, Page};
use crate::show::theme::{self, Axis, MUTED, PALETTE};
use crate::trapdoors::game::one_game::Game;
use crate::{error::Result, text::count};

/// Where each player stood after every turn of a game. A jump is an upright line.
pub fn plot_race(game: &Game) -> Result<Figure> {
    let (goal, length) = (f64::from(game.board.goal()), game.turns.len() as u64);
    let winner = game.winner() as usize - 1;
    let title = format!("{} wins after {}", game.names[winner], count(length, "turn"));
    Page::new(&title, &game.heading).axis_names("turn, all players together", "space").draw(
        |area| {
            let key: Vec<_> =
                PALETTE.into_iter().zip(game.names.iter().map(String::as_str)).collect();
            let area = theme::legend(area, &key)?;
            let end = 1.02 * length as f64;
            let mut plot = theme::plot(
                &area,
                &Axis::numbers(0.0..end, 0),
                &Axis::numbers(0.0..1.08 * goal, 0),
            )?;
            plot.draw_series(DashedLineSeries::new(
                [(0.0, goal), (end, goal)],
                4,
                4,
                MUTED.into(),
            ))?;
            let (left, top) = theme::locate(&area, &plot, (0.0, goal));
            let style = theme::font(13.0).color(&MUTED);
            area.draw_text("goal", &style, (left + 8, top - 14))?;
            for (player, (colour, _)) in (1..).zip(key) {
                let own = (1u32..).zip(&game.turns).filter(|(_, turn)| turn.player == player);
                let path = own.flat_map(|(number, turn)| {
                    let landed = turn.landed.unwrap_or(turn.to);
                    let jumped_to = game.board.jumps_between(landed, turn.to).map(|jump| jump.to);
                    [landed].into_iter().chain(jumped_to).map(move |at| (number.into(), at.into()))
                });
                let path = [(0.0, game.board.start().into())].into_iter().chain(path);
                plot.draw_series(LineSeries::new(path, colour.stroke_width(2)))?;
            }
            plot.draw_series([Circle::new((length as f64, goal), 5, PALETTE[winner].filled())])?;
            Ok(())
        },
    )
}
