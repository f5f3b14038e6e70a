//! Charts that users draw themselves, with plotters.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::{process, thread, time::Duration};

use super::canvas::{Area, DrawResult};
use super::figure::{Figure, Page};
use crate::error::{Result, refuse};

const BAD_AXIS: &str = "Could not draw the chart: an axis is infinite or NaN. Check the ranges \
                        given to `build_cartesian_2d`; a division by zero is the usual cause.";

const TICK: Duration = Duration::from_millis(100);
const MOST_TICKS: u32 = 40;

/// Draws a chart of your own with plotters, under a title, 720 by 400 pixels in all.
///
/// plotters never finishes the mesh of an infinite axis, and cannot be stopped. After four seconds
/// of that, this says why and ends the process; in a notebook, that clears the variables.
///
/// ```
/// use parlor::prelude::*;
/// use plotters::prelude::*;
///
/// let squares = figure("Squares", |area| {
///     let mut chart = ChartBuilder::on(area)
///         .set_left_and_bottom_label_area_size(40)
///         .build_cartesian_2d(0..10, 0..100)?;
///     chart.configure_mesh().disable_mesh().draw()?;
///     chart.draw_series(LineSeries::new((0..=10).map(|x| (x, x * x)), PALETTE[0]))?;
///     Ok(())
/// })?;
/// assert_eq!(squares.to_string(), "Squares");
/// # Ok::<(), parlor::Error>(())
/// ```
pub fn figure(
    title: impl AsRef<str>,
    draw: impl FnOnce(&Area) -> Result<(), Box<dyn std::error::Error>>,
) -> Result<Figure> {
    draw_watched(Page::new(title.as_ref(), ""), Box::new(draw))
}

/// A backend is never told the axes. All that it sees of a bad one is that plotters prepares to
/// draw, and then hangs or panics while it looks for round numbers.
fn draw_watched(page: Page, draw: Box<dyn FnOnce(&Area) -> DrawResult + '_>) -> Result<Figure> {
    let body = page.blank_body();
    let waiting = &*body.waiting.clone();
    let drawn = thread::scope(|scope| {
        let (_until_drawn, done) = mpsc::channel();
        scope.spawn(move || watch(waiting, &done));
        panic::catch_unwind(AssertUnwindSafe(|| page.draw_on(body, draw)))
    });
    match drawn {
        Err(_) if waiting.load(Relaxed) > 0 => refuse!("{BAD_AXIS}"),
        drawn => drawn.unwrap_or_else(|users_own| panic::resume_unwind(users_own)),
    }
}

/// Counts ticks and not the clock, which runs on while a laptop sleeps.
fn watch(waiting: &AtomicU32, done: &Receiver<()>) {
    while done.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
        let ticks = waiting.fetch_update(Relaxed, Relaxed, |ticks| (ticks > 0).then(|| ticks + 1));
        if ticks == Ok(MOST_TICKS) {
            eprintln!("{BAD_AXIS}");
            process::exit(1);
        }
    }
}
