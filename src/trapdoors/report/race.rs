//! Charts one game as a race: each player's position, turn by turn.

use plotters::prelude::*;

use crate::show::figure::{Figure, Page};
use crate::show::theme::{self, Axis, MUTED, PALETTE};
use crate::trapdoors::game::one_game::Game;
use crate::{error::Result, text::count};

/// Where each player stood after every turn of a game. A jump is a vertical line.
pub fn plot_race(game: &Game) -> Result<Figure> {
    let (goal, length) = (f64::from(game.board.goal()), game.turns.len() as u64);
    let highest = game.turns.iter().map(|turn| f64::from(turn.to)).fold(goal, f64::max);
    let winner = game.winner() as usize - 1;
    let title = format!("{} wins after {}", game.names[winner], count(length, "turn"));
    let page = Page::new(&title, &game.heading).axis_names("turn, all players together", "space");
    let legend: Vec<_> = PALETTE.into_iter().zip(game.names.iter().map(String::as_str)).collect();
    let end = 1.02 * length as f64;
    let (x, y) = (Axis::numbers(0.0..end, 0), Axis::numbers(0.0..1.08 * highest, 0));
    page.draw(|area| {
        let area = theme::legend(area, &legend)?;
        let mut plot = theme::plot(&area, &x, &y)?;
        plot.draw_series(DashedLineSeries::new([(0.0, goal), (end, goal)], 4, 4, MUTED.into()))?;
        let (left, top) = theme::locate(&area, &plot, (0.0, goal));
        area.draw_text("goal", &theme::font(13.0).color(&MUTED), (left + 8, top - 14))?;
        for (player, (colour, _)) in (1..).zip(legend) {
            let path = path(game, player).into_iter().map(|(turn, at)| (turn as f64, at.into()));
            plot.draw_series(LineSeries::new(path, colour.stroke_width(2)))?;
        }
        let finish = game.winning_turn().map(|at| ((at + 1) as f64, game.turns[at].to.into()));
        plot.draw_series(finish.map(|at| Circle::new(at, 5, PALETTE[winner].filled())))?;
        Ok(())
    })
}

/// The corners of one player's line, each as a turn's number and a space.
fn path(game: &Game, player: u32) -> Vec<(usize, u32)> {
    let mut path = vec![(0, game.board.start())];
    for (number, (turn, last_space)) in (1..).zip(game.turns_with_last_space()) {
        if turn.player != player {
            continue;
        }
        if turn.from != last_space {
            // A rule that a student added moved this player during another player's turn.
            path.extend([(number - 1, last_space), (number - 1, turn.from)]);
        }
        let landed = turn.landed.unwrap_or(turn.to);
        path.push((number, landed));
        path.extend(game.board.jumps_between(landed, turn.to).map(|jump| (number, jump.to)));
    }
    path
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::trapdoors::game::{one_game::Turn, setup::board::Board};

    #[test]
    fn a_player_who_is_moved_between_turns_drops_vertically() {
        let turn = |player, from, to| Turn { player, from, roll: to - from, landed: Some(to), to };
        let turns = vec![turn(1, 0, 4), turn(2, 0, 4), turn(1, 0, 5)];
        let game = Game::new("Bumped", &Board::new(5, &[]).unwrap(), 2, turns);
        assert_eq!(path(&game, 1), [(0, 0), (1, 4), (2, 4), (2, 0), (3, 5)]);
        assert_eq!(path(&game, 2), [(0, 0), (2, 4)]);
    }
}
