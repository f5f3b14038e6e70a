//! Detects whether a student has made a game rule random. The calculated probabilities assume that
//! a rule always gives the same result for the same input.

use std::thread;

use crate::base::hook::Hook;

/// Calls `rule` on each input in `cases`, and then `times` more on each. Returns the first input
/// that gave two different results, with both results. Returns `None` if `rule` panics.
pub(crate) fn find_chance<Case: Copy + Send + Sync, Answer: Copy + PartialEq + Send>(
    cases: &[Case],
    times: usize,
    rule: impl Fn(Case) -> Answer + Sync,
) -> Option<(Case, [Answer; 2])> {
    let search = || {
        // Capture whatever `rule` prints, which would otherwise flood the notebook cell.
        Hook::default().install();
        let first_answers: Vec<_> = cases.iter().map(|&case| rule(case)).collect();
        for _ in 0..times {
            for (&case, &first) in cases.iter().zip(&first_answers) {
                let answer = rule(case);
                if answer != first {
                    return Some((case, [first, answer]));
                }
            }
        }
        None
    };
    thread::scope(|scope| scope.spawn(search).join().unwrap_or(None))
}
