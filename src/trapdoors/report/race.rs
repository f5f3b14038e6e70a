//! One game as a race.

use plotters::prelude::*;

use crate::error::Result;
use crate::show::{
    figure::{Figure, Page},
    theme::{self, Axis, CENTRE, MUTED, PALETTE, write_at},
};
use crate::text::{compact, count};
use crate::trapdoors::game::one_game::{Game, seat_name};

/// Where each player stood after every turn of a game. A jump is an upright line.
pub fn plot_race(game: &Game) -> Result<Figure> {
    let (goal, length) = (f64::from(game.board.goal()), game.turns.len() as u64);
    // Seats, not names: the font does not cover every script.
    let seats: Vec<_> = (1..=game.names.len() as u32).map(seat_name).collect();
    let title = format!("{} wins after {}", seat_name(game.winner()), count(length, "turn"));
    Page::new(&title, &game.heading).draw(|area| {
        let key: Vec<_> = PALETTE.into_iter().zip(seats.iter().map(String::as_str)).collect();
        let area = theme::legend(area, &key)?;
        let whole = |number: f64| compact(number as u64);
        let x = Axis {
            title: "turn, all players together",
            range: 0.0..1.02 * length as f64,
            label: Some(&whole),
        };
        let y = Axis { title: "space", range: 0.0..1.06 * goal, label: Some(&whole) };
        let mut plot = theme::plot(&area, &x, &y)?;
        plot.draw_series(DashedLineSeries::new(
            [(0.0, goal), (x.range.end, goal)],
            4,
            4,
            MUTED.into(),
        ))?;
        let (left, top) = plot.backend_coord(&(0.0, goal));
        write_at(
            &area,
            "goal",
            &theme::font(13.0).color(&MUTED).pos(CENTRE),
            (left + 22, top - 10),
        )?;
        for (player, (colour, _)) in (1..).zip(key) {
            let own = (1u32..).zip(&game.turns).filter(|(_, turn)| turn.player == player);
            let path = own.flat_map(|(number, turn)| {
                [turn.landed.unwrap_or(turn.to), turn.to].map(|space| (number.into(), space.into()))
            });
            let path = [(0.0, 0.0)].into_iter().chain(path);
            plot.draw_series(LineSeries::new(path, colour.stroke_width(2)))?;
        }
        let winner = PALETTE[game.winner() as usize - 1];
        plot.draw_series([Circle::new((length as f64, goal), 5, winner.filled())])?;
        Ok(())
    })
}
