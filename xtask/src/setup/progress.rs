//! The progress line that set-up shows while its steps run in parallel.

use std::io::{self, BufRead, BufReader, IsTerminal, Write};
use std::process::{Command, Stdio};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use wrappers::process::describe;

/// The delay before progress is first shown, so that a set-up with nothing to do prints none.
const QUIET_START: Duration = Duration::from_secs(2);
/// The time between progress lines when the output is not a terminal, where one cannot be redrawn.
const BETWEEN_LINES: Duration = Duration::from_secs(20);

pub struct Progress {
    name: &'static str,
    state: Mutex<Option<String>>,
}

impl Progress {
    pub fn new(name: &'static str) -> Self {
        Self { name, state: Mutex::new(Some("starting".into())) }
    }

    pub fn set(&self, state: impl Into<String>) {
        *self.state.lock().expect("no holder panics") = Some(state.into());
    }

    /// Runs `work`, and then takes this step off the progress line.
    pub fn track<T>(&self, work: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        let result = work(self);
        *self.state.lock().expect("no holder panics") = None;
        result
    }

    /// Runs cargo, and shows its count of compiled crates as this step's progress. cargo's other
    /// messages are shown only if it fails.
    pub fn follow(&self, cargo: &mut Command) -> Result<()> {
        cargo.env("CARGO_TERM_PROGRESS_WHEN", "always").env("CARGO_TERM_PROGRESS_WIDTH", "80");
        let mut child = (cargo.env("CARGO_TERM_COLOR", "never").stderr(Stdio::piped()).spawn())
            .with_context(|| format!("Could not start `{}`", describe(cargo)))?;
        let mut said = Vec::new();
        for piece in BufReader::new(child.stderr.take().expect("it is piped")).split(b'\r') {
            for line in String::from_utf8_lossy(&piece?).lines() {
                match state_in(line) {
                    Some(state) => self.set(state),
                    None if is_routine(line) => {}
                    None => said.push(line.trim_end().to_owned()),
                }
            }
        }
        ensure!(child.wait()?.success(), "{}", said.join("\n"));
        Ok(())
    }
}

fn state_in(line: &str) -> Option<String> {
    let line = line.trim_start();
    if line.starts_with("Download") {
        return Some("downloading".into());
    }
    let count = line.strip_prefix("Building [")?.split_once("] ")?.1.split(':').next()?;
    Some(count.trim().replace('/', " of "))
}

fn is_routine(line: &str) -> bool {
    let first_word = line.split_whitespace().next();
    first_word.is_none_or(|word| ["Compiling", "Blocking", "Updating", "Fetch"].contains(&word))
}

/// Keeps printing the progress of the unfinished steps until `is_over` returns true.
pub fn show(steps: &[&Progress], is_over: impl Fn() -> bool) {
    let (started, redraws) = (Instant::now(), io::stdout().is_terminal());
    let (mut due, mut width) = (QUIET_START, 0);
    while !is_over() {
        std::thread::sleep(Duration::from_millis(20));
        if started.elapsed() < due {
            continue;
        }
        let remaining = steps.iter().filter_map(|step| {
            Some(format!("{}: {}", step.name, step.state.lock().ok()?.as_ref()?))
        });
        let (seconds, remaining) = (due.as_secs(), remaining.collect::<Vec<_>>().join(" | "));
        let line = format!("{}:{:02}  {remaining}", seconds / 60, seconds % 60);
        width = width.max(line.len());
        if redraws {
            print!("\r{line:width$}");
            let _ = io::stdout().flush();
        } else {
            println!("{line}");
        }
        due += if redraws { Duration::from_secs(1) } else { BETWEEN_LINES };
    }
    if redraws {
        print!("\r{:width$}\r", "");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cargos_bar_becomes_a_count_and_its_errors_are_kept() {
        assert_eq!(state_in("    Building [=>   ] 12/250: syn, libc").unwrap(), "12 of 250");
        let error = "error: expected `;`";
        assert!(state_in(error).is_none() && !is_routine(error));
    }
}
