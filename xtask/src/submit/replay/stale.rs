//! Tells stale output from output that honestly varies, by one rule: two fresh kernels run the same
//! cells, and whatever they agree on must be what was saved.
//!
//! Times, unseeded numbers and all that comes from them differ between the two, and so excuse
//! themselves.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::notebook::{Cell, Notebook, excerpt};
use crate::submit::checks::{MEND, RUN_ALL};
use crate::submit::outcome::Outcome;

/// Two throws of a coin often agree, so a suspect is run again before it is called stale.
const REPEATS: usize = 4;
const REPEAT_TIME: Duration = Duration::from_secs(30);
/// Two clocks that count seconds agree too, unless one is read this much later.
const LAG: Duration = Duration::from_secs(2);

type Agree = fn(&Outcome, &Outcome) -> bool;

/// Judged apart, so that a printed time does not excuse the table below it, and nothing excuses a
/// cell that was emptied.
const ASPECTS: [Agree; 4] = [
    |one, other| one.is_blank() == other.is_blank(),
    |one, other| one.shown == other.shown,
    |one, other| one.stdout == other.stdout,
    |one, other| one.stderr == other.stderr,
];

/// The first cell that is stale, with the remedy. `start` gives a pair of fresh kernels, of which
/// the second runs a cell after a lag.
pub fn first<Twins>(
    notebook: &Notebook,
    start: impl Fn() -> Result<Twins>,
) -> Result<Option<String>>
where
    Twins: FnMut(Cell, Duration) -> Result<[Outcome; 2]>,
{
    let cells: Vec<_> =
        notebook.code_cells().filter(|cell| !cell.source().trim().is_empty()).collect();
    let mut varying = HashSet::new();
    'afresh: loop {
        let mut twins = start()?;
        let mut saved: Vec<_> = cells.iter().copied().map(Outcome::of).collect();
        let mut above = Outcome::default();
        for (index, &cell) in cells.iter().enumerate() {
            let [one, other] = twins(cell, Duration::ZERO)?;
            if let (Some(failure), Some(_)) = (&one.failure, &other.failure) {
                return Ok(Some(format!("{cell} {failure} when run in a fresh kernel. {MEND}")));
            }
            return_late_lines(&mut saved, index, &above, &one);
            for (aspect, agree) in ASPECTS.into_iter().enumerate() {
                let is_suspect = agree(&one, &other) && !agree(&one, &saved[index]);
                if is_suspect && varying.insert((index, aspect)) {
                    if !comes_to_differ(&mut twins, &cells[..=index], agree) {
                        let difference = difference(&saved[index], &one);
                        return Ok(Some(format!("{cell} is out of date: {difference}. {RUN_ALL}")));
                    }
                    // The repeats may have changed variables that later cells use.
                    continue 'afresh;
                }
            }
            above = one;
        }
        return Ok(None);
    }
}

/// Repeats the last cell in both kernels, each time from one cell further up, where its random
/// number may come from. A cell that only changes a variable changes it alike in both.
fn comes_to_differ(
    twins: &mut impl FnMut(Cell, Duration) -> Result<[Outcome; 2]>,
    cells: &[Cell],
    agree: Agree,
) -> bool {
    let started = Instant::now();
    for count in (1..=REPEATS).take_while(|_| started.elapsed() < REPEAT_TIME) {
        let last_cells = &cells[cells.len().saturating_sub(count)..];
        let lag = if count == 2 { LAG } else { Duration::ZERO };
        let Ok(pairs) = last_cells.iter().map(|&cell| twins(cell, lag)).collect::<Result<Vec<_>>>()
        else {
            break;
        };
        if pairs.last().is_some_and(|[one, other]| !agree(one, other)) {
            return true;
        }
    }
    false
}

/// Under Run All, the kernel may give a cell's last printed lines to the next cell.
fn return_late_lines(saved: &mut [Outcome], index: usize, above: &Outcome, fresh: &Outcome) {
    let streams: [fn(&mut Outcome) -> &mut String; 2] = [|o| &mut o.stdout, |o| &mut o.stderr];
    for stream in streams {
        let lines = stream(&mut fresh.clone()).clone();
        // How many came from a cell that varies cannot be known.
        let above_varies = index > 0 && stream(&mut saved[index - 1]) != stream(&mut above.clone());
        let own = stream(&mut saved[index]).clone();
        if above_varies && own.ends_with(&lines) {
            *stream(&mut saved[index]) = lines;
        } else if let Some(late) = lines.strip_prefix(&own)
            && let Some(next) = saved.get_mut(index + 1).map(stream)
            && next.starts_with(late)
        {
            next.drain(..late.len());
            *stream(&mut saved[index]) = lines;
        }
    }
}

fn difference(saved: &Outcome, fresh: &Outcome) -> String {
    let [saved, fresh] = [saved, fresh].map(|outcome| {
        let value = outcome.shown.as_ref().map_or("", |(text, _)| text);
        let lines = [value, &outcome.stdout, &outcome.stderr].into_iter().flat_map(str::lines);
        let lines = lines.filter(|line| !line.trim().is_empty());
        lines.map(|line| format!("\"{}\"", excerpt(line))).collect::<Vec<_>>()
    });
    let line =
        |lines: &[String], index: usize| lines.get(index).cloned().unwrap_or("nothing".into());
    match (0..saved.len().max(fresh.len())).find(|&index| saved.get(index) != fresh.get(index)) {
        Some(at) => {
            format!("it shows {} where a fresh run gives {}", line(&saved, at), line(&fresh, at))
        }
        None => "a fresh run gives another output".into(),
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use serde_json::json;

    use super::*;

    /// Checks cells, given as source and saved stdout, against a toy kernel. It prints a cell's
    /// words, but `count` counts its own runs, `throw` silently takes the next of `throws`, and
    /// `thrown` shows that, and `clock` the lag.
    fn check(cells: &[(&str, &str)], throws: impl Iterator<Item = u8>) -> Option<String> {
        let printing = |text: &str| json!([{"name": "stdout", "text": text.replace(' ', "\n")}]);
        let cells: Vec<_> = cells.iter().map(|&(code, saved)| (code, printing(saved))).collect();
        let throws = &RefCell::new(throws);
        let start = || {
            let mut kernels = [(0, 0); 2];
            Ok(move |cell: Cell, lag: Duration| {
                let mut clocks = [0, lag.as_secs()].into_iter();
                Ok(kernels.each_mut().map(|(count, thrown)| {
                    let clock = clocks.next().unwrap();
                    let mut outcome = Outcome::default();
                    for word in cell.source().split(' ') {
                        match word {
                            "throw" => *thrown = throws.borrow_mut().next().unwrap(),
                            "thrown" => outcome.stdout += &format!("{thrown}\n"),
                            "count" => {
                                *count += 1;
                                outcome.stdout += &format!("{count}\n");
                            }
                            "clock" => outcome.stdout += &format!("{clock}\n"),
                            "value" => outcome.shown = Some(("5".into(), None)),
                            "fail" => outcome.failure = Some("failed".into()),
                            word => outcome.stdout += &format!("{word}\n"),
                        }
                    }
                    outcome
                }))
            })
        };
        first(&Notebook::of(&cells), start).unwrap()
    }

    #[test]
    fn what_varies_is_excused_with_all_that_depends_on_it() {
        assert_eq!(check(&[("throw", ""), ("a", "a"), ("thrown", "99")], 0..), None);
        assert_eq!(check(&[("clock", "99")], 0..), None);
    }

    #[test]
    fn the_first_steady_difference_is_named() {
        let fault = check(&[("throw thrown", "99"), ("a b", "a c"), ("d", "e")], 0..).unwrap();
        let start = "Cell 2 (`a b`) is out of date: it shows \"c\" where a fresh run gives \"b\".";
        assert!(fault.starts_with(start), "{fault}");
        assert!(check(&[("fail", "")], 0..).unwrap().starts_with("Cell 1 (`fail`) failed"));
    }

    #[test]
    fn varying_excuses_neither_an_emptied_cell_nor_its_steady_value() {
        assert!(check(&[("throw thrown", "")], 0..).unwrap().contains("it shows nothing"));
        assert!(check(&[("throw thrown value", "99")], 0..).is_some());
    }

    #[test]
    fn throws_that_agree_by_chance_are_repeated_and_later_cells_still_judged() {
        let throws = || [1, 1, 1, 1, 2, 3, 1, 1].into_iter().chain(4..);
        let mut cells = [("throw", ""), ("count thrown", "1 6"), ("count", "2")];
        assert_eq!(check(&cells, throws()), None);
        cells[2].1 = "3";
        assert!(check(&cells, throws()).unwrap().starts_with("Cell 3"));
    }

    #[test]
    fn lines_that_were_saved_with_the_next_cell_are_no_fault() {
        assert_eq!(check(&[("a b c", "a"), ("d", "b c d")], 0..), None);
        assert_eq!(check(&[("a throw thrown", "a"), ("d", "99 d")], 0..), None);
        assert!(check(&[("a b c", "a"), ("d", "d")], 0..).is_some());
        assert!(check(&[("a", "a"), ("d", "b d")], 0..).is_some());
    }
}
