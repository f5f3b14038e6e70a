//! The board as a picture: rows that wind upwards, with an arrow for each jump.

use plotters::prelude::*;

use crate::show::arrow::Arrow;
use crate::show::canvas::{Area, DrawResult};
use crate::show::figure::{Figure, Page};
use crate::show::theme::{self, BLUE, MARGIN, PALETTE, VERMILION, tint};
use crate::trapdoors::game::setup::board::{Board, Jump};
use crate::trapdoors::simulate::exact::Exact;
use crate::{error::Result, text::decimal};

const GREEN: RGBColor = PALETTE[2];
const PLAIN: RGBColor = RGBColor(0xf3, 0xf4, 0xf6);
/// The height taken by the heading, the legend and the margins.
const HEIGHT_AROUND: i32 = 102;

/// The board with its trapdoors and catapults.
pub fn plot_board(board: &Board) -> Result<Figure> {
    let grid = Grid::new(board);
    let describe = |jump: Jump| format!("{} {} to {}", jump.kind(), jump.from, jump.to);
    let marked = |note| SpaceStyle { background: tint(GREEN, 0.3), note, text_colour: theme::INK };
    let style_of = |space| match board.jump_on(space) {
        None if space == board.goal() => marked("goal".into()),
        None if space == board.start() => marked("start".into()),
        Some(jump) if space == board.start() => marked(format!("start, to {}", jump.to)),
        Some(jump) => {
            let (note, colour) = (format!("to {}", jump.to), colour_of(jump));
            SpaceStyle { background: tint(colour, 0.2), note, text_colour: colour }
        }
        None => SpaceStyle { background: PLAIN, note: String::new(), text_colour: theme::INK },
    };
    grid.page("The board", &board.to_string())
        .alt_text(board.jumps().into_iter().map(describe))
        .draw(|area| grid.draw(area, 0.85, style_of))
}

/// The board, shaded by [`Exact::visits`]: how often each space is visited in a game.
pub fn plot_visits(exact: &Exact) -> Result<Figure> {
    let (grid, visits) = (Grid::new(exact.setup.board()), exact.visits());
    let most = visits.iter().copied().fold(0.0, f64::max);
    let style_of = |space: u32| {
        let visits = visits[space as usize];
        SpaceStyle {
            background: tint(GREEN, 0.03 + 0.72 * visits / most),
            note: if visits < 10.0 { format!("{visits:.2}") } else { decimal(visits, 0) },
            text_colour: theme::INK,
        }
    };
    let values = (0..=grid.board.goal()).map(|space| format!("{space}: {}", style_of(space).note));
    let page = grid.page("Mean visits to each space in a game", &exact.describe());
    page.alt_text(values).draw(|area| grid.draw(area, 0.45, style_of))
}

fn colour_of(jump: Jump) -> RGBColor {
    if jump.is_catapult() { BLUE } else { VERMILION }
}

/// How one space is drawn.
struct SpaceStyle {
    background: RGBColor,
    note: String,
    text_colour: RGBColor,
}

struct Grid<'a> {
    board: &'a Board,
    columns: i32,
    rows: i32,
    /// The number of empty grid cells before space 0. With a goal of 100, they put space 0 alone in
    /// the bottom row, so that spaces 1 to 100 fill ten rows.
    offset: i32,
    cell: (i32, i32),
}

impl<'a> Grid<'a> {
    fn new(board: &'a Board) -> Self {
        let goal = board.goal() as i32;
        let columns = (goal.isqrt() + 9) / 10 * 10;
        let offset = if goal % columns == 0 { columns - 1 } else { 0 };
        let cell = if columns == 10 { (68, 52) } else { ((680 / columns).max(40), 32) };
        Self { board, columns, rows: (goal + offset) / columns + 1, offset, cell }
    }

    fn page(&self, title: &str, subtitle: &str) -> Page {
        let (width, height) =
            (self.columns * self.cell.0 + 2 * MARGIN, self.rows * self.cell.1 + HEIGHT_AROUND);
        Page::new(title, subtitle).sized(width, height)
    }

    /// The top left corner of a space.
    fn corner(&self, space: u32) -> (i32, i32) {
        let place = space as i32 + self.offset;
        let (row, along) = (place / self.columns, place % self.columns);
        let runs_right = (row % 2 == 0) == (self.offset == 0);
        let column = if runs_right { along } else { self.columns - 1 - along };
        (column * self.cell.0, (self.rows - 1 - row) * self.cell.1)
    }

    fn middle(&self, space: u32) -> (i32, i32) {
        let (x, y) = self.corner(space);
        (x + self.cell.0 / 2, y + self.cell.1 / 2)
    }

    fn draw(
        &self,
        area: &Area,
        arrow_opacity: f64,
        style_of: impl Fn(u32) -> SpaceStyle,
    ) -> DrawResult {
        let area = theme::legend(area, &[(BLUE, "catapult, up"), (VERMILION, "trapdoor, down")])?;
        let spaces = 0..=self.board.goal();
        for space in spaces.clone() {
            let (x, y) = self.corner(space);
            let corners = [(x + 1, y + 1), (x + self.cell.0 - 1, y + self.cell.1 - 1)];
            area.draw(&Rectangle::new(corners, style_of(space).background.filled()))?;
        }
        for jump in self.board.jumps() {
            self.draw_arrow(&area, jump, colour_of(jump).mix(arrow_opacity))?;
        }
        spaces.into_iter().try_for_each(|space| self.draw_labels(&area, space, &style_of(space)))
    }

    fn draw_arrow(&self, area: &Area, jump: Jump, colour: RGBAColor) -> DrawResult {
        let ends = [self.middle(jump.from), self.middle(jump.to)];
        let length =
            (((ends[1].0 - ends[0].0).pow(2) + (ends[1].1 - ends[0].1).pow(2)) as f32).sqrt();
        // Arrows are curved so that two along the same row or column do not overlap. The curve is
        // limited so that it stays on the board.
        let bow = (0.12 * length).min(0.7 * self.cell.1 as f32);
        area.draw(&Circle::new(ends[0], 4, colour.filled()))?;
        Arrow { ends, bow, gaps: [4.0, 2.0], width: 2.0, colour }.draw(area)
    }

    /// Writes a space's number and note, each on a patch of the space's colour, so that they stay
    /// readable over the arrows.
    fn draw_labels(&self, area: &Area, space: u32, look: &SpaceStyle) -> DrawResult {
        let (x, y) = self.corner(space);
        let (size, inset) = if self.columns == 10 { (13.0, 10) } else { (10.0, 7) };
        let number = theme::font(size);
        let note =
            theme::fitted(&look.note, theme::bold(size).color(&look.text_colour), self.cell.0 - 10);
        for (text, style, (x, y), direction) in [
            (&space.to_string(), number, (x + 4, y + inset), 1),
            (&look.note, note, (x + self.cell.0 - 4, y + self.cell.1 - inset), -1),
        ] {
            let middle = (x + direction * theme::width_of(text, &style) / 2, y);
            if !text.is_empty() {
                theme::write_over(area, text, &style, middle, look.background)?;
            }
        }
        Ok(())
    }
}
