//! Word of a long run: a bar in a terminal, a few lines in a cell, nothing anywhere else.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use crate::console::tell::remark;
use crate::{environment::in_notebook, text::commas};

const BAR_WIDTH: u64 = 30;

enum Style {
    Silent,
    Bar,
    Lines,
}

pub(crate) struct Progress {
    style: Style,
    total: u64,
    noun: &'static str,
    started: Instant,
    next_report: Duration,
    bar_is_drawn: bool,
}

impl Progress {
    pub(crate) fn new(total: u64, noun: &'static str, wanted: bool) -> Self {
        let (style, first_report) = match wanted {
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
            bar_is_drawn: false,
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
        if matches!(self.style, Style::Lines) {
            // A cell cannot redraw a line, and saves each one that it gets. The invisible mark tells
            // `cargo submit` that the line depends on the machine's speed.
            let (total, noun) = (commas(self.total), self.noun);
            remark(&format!("Played {percent}% of {total} {noun}, {left}.\u{2063}"));
            self.next_report = elapsed + (whole_run / 4).max(Duration::from_secs(3));
        } else {
            let bar = "#".repeat((BAR_WIDTH * done / self.total) as usize);
            let width = BAR_WIDTH as usize;
            // A bar that cannot be drawn is no reason to stop the run.
            let _ = write!(io::stderr(), "\r[{bar:width$}] {percent:2}%, {left:28}");
            self.next_report = elapsed + Duration::from_millis(100);
            self.bar_is_drawn = true;
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.bar_is_drawn {
            let _ = write!(io::stderr(), "\r{:70}\r", "");
        }
    }
}
