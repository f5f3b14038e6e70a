//! Reports the progress of a long run: a bar in a terminal, a line in a cell, nothing anywhere
//! else.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use crate::base::environment::{behind_proxy, in_notebook};
use crate::console::output::print_progress;
use crate::text::commas;

const BAR_WIDTH: u64 = 30;

enum Style {
    Silent,
    Bar,
    /// One line in a notebook cell, which is updated in place and erased when the run ends.
    Line,
    /// A few separate lines, for a Jupyter kernel other than Parlor's, which cannot redraw a line.
    Lines,
}

pub(crate) struct Progress {
    style: Style,
    total: u64,
    noun: &'static str,
    started: Instant,
    next_report: Duration,
    is_drawn: bool,
}

impl Progress {
    pub(crate) fn new(total: u64, noun: &'static str, wanted: bool) -> Self {
        let (style, first_report) = match wanted {
            true if behind_proxy() => (Style::Line, 1000),
            true if in_notebook() => (Style::Lines, 3000),
            true if io::stderr().is_terminal() => (Style::Bar, 300),
            _ => (Style::Silent, 0),
        };
        Self {
            style,
            total,
            noun,
            started: Instant::now(),
            next_report: Duration::from_millis(first_report),
            is_drawn: false,
        }
    }

    pub(crate) fn update(&mut self, done: u64) {
        let elapsed = self.started.elapsed();
        if matches!(self.style, Style::Silent) || elapsed < self.next_report || done == self.total {
            return;
        }
        let whole_run = elapsed.mul_f64(self.total as f64 / done as f64);
        let percent = 100 * done / self.total;
        let left = format!("about {} s to go", commas((whole_run - elapsed).as_secs() + 1));
        if matches!(self.style, Style::Bar) {
            let bar = "#".repeat((BAR_WIDTH * done / self.total) as usize);
            let width = BAR_WIDTH as usize;
            // Failing to draw the progress bar is no reason to stop the simulation.
            let _ = write!(io::stderr(), "\r[{bar:width$}] {percent:2}%, {left:28}");
        } else {
            let (total, noun) = (commas(self.total), self.noun);
            print_progress(&format!("Played {percent}% of {total} {noun}, {left}."));
        }
        let pause = match self.style {
            Style::Lines => (whole_run / 4).max(Duration::from_secs(3)),
            Style::Line => Duration::from_millis(500),
            _ => Duration::from_millis(100),
        };
        self.next_report = elapsed + pause;
        self.is_drawn = true;
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        match self.style {
            Style::Bar if self.is_drawn => _ = write!(io::stderr(), "\r{:70}\r", ""),
            Style::Line if self.is_drawn => print_progress(""),
            _ => {}
        }
    }
}
