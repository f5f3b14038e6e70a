//! One player's way round the board, as a Markov chain.

use super::board::Board;
use crate::trapdoors::game::{finishes::step_on_board, rules::Rules};

/// One player's moves as a Markov chain. Its states are the spaces on which a turn can end,
/// numbered in order, and then the goal.
#[derive(PartialEq)]
pub(crate) struct MarkovChain {
    /// The board space that each state of the Markov chain stands for. The goal is left out.
    pub(crate) spaces: Vec<u32>,
    /// The state in which a player begins.
    pub(crate) start: usize,
    pub(crate) die: usize,
    /// `next[state * die + roll - 1]` is the Markov state (space) that a roll leads to from
    /// `state`.
    next: Vec<usize>,
}

impl MarkovChain {
    pub(crate) fn new(board: &Board, rules: Rules) -> Self {
        let goal = board.goal() as usize;
        let after = |from: u32| {
            (1..=rules.die).map(move |roll| step_on_board(board, rules.finish, from, roll).to)
        };
        let mut reached = vec![false; goal + 1];
        (reached[board.start() as usize], reached[goal]) = (true, true);
        let mut spaces = vec![board.start()];
        let mut explored = 0;
        while let Some(&from) = spaces.get(explored) {
            spaces.extend(
                after(from).filter(|&to| !std::mem::replace(&mut reached[to as usize], true)),
            );
            explored += 1;
        }
        spaces.sort_unstable();
        let mut state_of = vec![spaces.len(); goal + 1];
        spaces.iter().enumerate().for_each(|(state, &space)| state_of[space as usize] = state);
        let next =
            spaces.iter().flat_map(|&from| after(from)).map(|to| state_of[to as usize]).collect();
        Self { spaces, start: state_of[board.start() as usize], die: rules.die as usize, next }
    }

    /// The index of the goal's state. It comes last, so this is also the number of other states.
    pub(crate) fn goal(&self) -> usize {
        self.spaces.len()
    }

    /// The states that each roll of the die leads to from this one.
    pub(crate) fn after(&self, state: usize) -> &[usize] {
        &self.next[state * self.die..][..self.die]
    }

    /// The highest space that a player can reach and never finish from.
    pub(crate) fn highest_dead_end(&self) -> Option<u32> {
        let mut can_finish = vec![false; self.goal() + 1];
        can_finish[self.goal()] = true;
        let mut unsure: Vec<_> = (0..self.goal()).rev().collect();
        loop {
            let before = unsure.len();
            unsure.retain(|&state| {
                can_finish[state] = self.after(state).iter().any(|&next| can_finish[next]);
                !can_finish[state]
            });
            if unsure.len() == before {
                return unsure.first().map(|&state| self.spaces[state]);
            }
        }
    }

    /// Each space, with the mean number of turns that a lone player needs from there. The chain
    /// must have no dead end.
    ///
    /// This is Gaussian elimination: each state, highest first, is removed by passing its chances
    /// on to the states that lead into it. Nothing is ever subtracted, so a mean of 10³⁰ turns is
    /// as precise as one of 30.
    pub(crate) fn mean_turns_alone(&self) -> Vec<(u32, f64)> {
        let states = self.goal();
        // `into[to * states + from]` is the chance of moving from `from` to `to`, which may be the
        // goal.
        let mut into = vec![0.0; (states + 1) * states];
        for from in 0..states {
            for &to in self.after(from) {
                into[to * states + from] += 1.0 / self.die as f64;
            }
        }
        let mut turns = vec![1.0; states];
        // Gaussian elimination removes the states (spaces) one by one. For each, this keeps the
        // remaining states that a player can go on to, with their chances.
        let mut exits = vec![Vec::new(); states];
        for state in (0..states).rev() {
            let ways = (0..state).chain([states]).map(|to| (to, into[to * states + state]));
            let mut ways: Vec<_> = ways.filter(|&(_, chance)| chance > 0.0).collect();
            let leaving: f64 = ways.iter().map(|(_, chance)| chance).sum();
            ways.iter_mut().for_each(|(_, chance)| *chance /= leaving);
            turns[state] /= leaving;
            for from in 0..state {
                let arriving = into[state * states + from];
                if arriving > 0.0 {
                    turns[from] += arriving * turns[state];
                    for &(to, chance) in &ways {
                        into[to * states + from] += arriving * chance;
                    }
                }
            }
            exits[state] = ways;
        }
        for (state, exits) in exits.iter().enumerate() {
            let later = exits
                .iter()
                .filter(|&&(to, _)| to < states)
                .map(|&(to, chance)| chance * turns[to]);
            turns[state] += later.sum::<f64>();
        }
        self.spaces.iter().copied().zip(turns).collect()
    }
}

/// Returns a quick upper bound on the mean number of turns that a lone player needs to finish from
/// any space, or `None` if it finds no bound under `limit`.
///
/// The bound is refined in passes over all the spaces. Pass n considers play until the goal or the
/// nth roll that does not lead forward. That takes `turns` turns on average, and reaches the goal
/// with probability `won`. So m, the mean from the worst space, is at most `turns` + (1 - `won`) ×
/// m, which gives m ≤ `turns` / `won`.
pub(crate) fn mean_turns_at_most(board: &Board, rules: Rules, limit: f64) -> Option<f64> {
    let (goal, share) = (board.goal(), 1.0 / f64::from(rules.die));
    let mut known = vec![[0.0; 2]; goal as usize + 1];
    known[goal as usize] = [0.0, 1.0];
    // Each iteration visits every space to tighten an upper bound on the mean game length. Only a
    // few are tried, since more would take longer than calculating the mean exactly.
    (0..4 + goal / 32).find_map(|_| {
        let (mut most_turns, mut least_won) = (0.0, 1.0);
        for from in (0..goal).rev() {
            let [mut turns, mut won] = [0.0; 2];
            // Sum over the rolls from highest to lowest, for speed. A roll of 1 needs the result
            // for the space just ahead, which the processor may still be computing.
            for roll in (0..rules.die).rev() {
                let next = known[step_on_board(board, rules.finish, from, roll + 1).to as usize];
                [turns, won] = [turns + next[0], won + next[1]];
            }
            [turns, won] = [1.0 + turns * share, won * share];
            known[from as usize] = [turns, won];
            if turns * least_won > most_turns * won {
                (most_turns, least_won) = (turns, won);
            }
        }
        // An upper bound on the mean game length that is within 0.1% of `limit` is not used, since
        // it may be under the limit only by rounding error.
        Some(most_turns / least_won).filter(|&bound| bound < 0.999 * limit)
    })
}
