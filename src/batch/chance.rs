//! Finds out whether an edited rule involves chance, which the exact values cannot follow.

use std::thread;

use crate::base::hook::Hook;

/// Calls `rule` on every case, and then on every case `times` more. Returns the first case that got
/// two different results, with both. A rule that panics counts as having no chance in it.
pub(crate) fn find_chance<Case: Copy + Send + Sync, Answer: Copy + PartialEq + Send>(
    cases: &[Case],
    times: usize,
    rule: impl Fn(Case) -> Answer + Sync,
) -> Option<(Case, [Answer; 2])> {
    let search = || {
        // The hook captures what the rule prints, which would otherwise flood the cell.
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
