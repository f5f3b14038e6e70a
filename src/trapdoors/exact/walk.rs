//! Where a lone player may be, roll after roll, given that they have not finished.

use super::Chain;

/// Chances that differ by less than this share are the same but for rounding.
const ROUNDING: f64 = 4e-15;
/// A state less likely than this cannot show in any result, even after the longest allowed stay.
const NEGLIGIBLE: f64 = 1e-30;

pub(super) struct Walk<'a> {
    chain: &'a Chain,
    /// The chance of each state. They add up to 1.
    chances: Vec<f64>,
    /// The chances of finishing and of not finishing with the latest roll.
    latest: (f64, f64),
    /// Once a roll leaves `chances` as they were, so does every later one, and the rest of the
    /// distribution is a geometric tail that costs nothing to follow.
    has_settled: bool,
    /// The weight of the rolls since it settled, which `rolls_from` does not hold yet.
    settled_weight: f64,
    /// The expected number of rolls made from each state.
    rolls_from: Vec<f64>,
    /// The additions so far, as a measure of time.
    pub(super) work: u64,
}

impl<'a> Walk<'a> {
    pub(super) fn new(chain: &'a Chain) -> Self {
        let mut chances = vec![0.0; chain.goal()];
        chances[0] = 1.0;
        Self {
            chain,
            chances,
            latest: (0.0, 1.0),
            has_settled: false,
            settled_weight: 0.0,
            rolls_from: vec![0.0; chain.goal()],
            work: 0,
        }
    }

    /// Rolls once. `weigh` gets the chances of finishing and of not finishing with this roll, and
    /// gives the expected number of players who make it.
    pub(super) fn roll(&mut self, weigh: impl FnOnce(f64, f64) -> f64) {
        if self.has_settled {
            self.settled_weight += weigh(self.latest.0, self.latest.1);
            return;
        }
        let mut next = vec![0.0; self.chain.goal() + 1];
        for (state, &chance) in self.chances.iter().enumerate().filter(|&(_, &c)| c > 0.0) {
            self.chain.after(state).iter().for_each(|&to| next[to] += chance);
            self.work += self.chain.die as u64;
        }
        self.work += 4 * next.len() as u64;
        let finishing = next.pop().unwrap_or_default();
        let staying: f64 = next.iter().sum();
        self.latest = (finishing / (finishing + staying), staying / (finishing + staying));
        let weight = weigh(self.latest.0, self.latest.1);
        self.has_settled = true;
        for ((chance, next), rolls) in self.chances.iter_mut().zip(next).zip(&mut self.rolls_from) {
            *rolls += weight * *chance;
            // Far tinier chances would end as subnormal numbers, which are slow.
            let next = if next > NEGLIGIBLE.powi(8) { next / staying } else { 0.0 };
            self.has_settled &= (next - *chance).abs() <= ROUNDING * next + NEGLIGIBLE;
            *chance = next;
        }
    }

    /// The expected number of rolls made from each space.
    pub(super) fn rolls_from(&self) -> impl Iterator<Item = (u32, f64)> {
        let rolls = self.rolls_from.iter().zip(&self.chances);
        let rolls = rolls.map(|(rolls, chance)| rolls + self.settled_weight * chance);
        self.chain.spaces.iter().copied().zip(rolls)
    }
}
