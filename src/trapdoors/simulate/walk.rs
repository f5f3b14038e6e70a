//! The distribution of one player's position after each roll, given that they have not finished.

use crate::batch::arrays::each;
use crate::trapdoors::game::setup::markov::MarkovChain;

/// Two probabilities count as equal if their relative difference is below this: it is rounding
/// error.
const ROUNDING: f64 = 4e-15;
/// A probability below this is too small to affect any result, even on the slowest board allowed.
const NEGLIGIBLE: f64 = 1e-30;

/// Consecutive spaces that one roll of the die takes to other consecutive spaces, as a 2 takes
/// 10–14 to 12–16. Their probabilities are added as one slice, which is faster.
struct Stretch {
    from: usize,
    to: usize,
    length: usize,
}

fn stretches(chain: &MarkovChain) -> Vec<Stretch> {
    let mut stretches: Vec<Stretch> = Vec::new();
    for (roll, from) in
        (0..chain.die).flat_map(|roll| (0..chain.goal()).map(move |from| (roll, from)))
    {
        let to = chain.after(from)[roll];
        match stretches.last_mut() {
            Some(last) if (last.from + last.length, last.to + last.length) == (from, to) => {
                last.length += 1
            }
            _ => stretches.push(Stretch { from, to, length: 1 }),
        }
    }
    stretches
}

/// Adds up the values. It keeps four running totals, which the processor can add at once.
fn sum(values: &[f64]) -> f64 {
    let (fours, rest) = values.as_chunks::<4>();
    let totals =
        fours.iter().fold([0.0; 4], |totals, four| each::<_, 4>(|at| totals[at] + four[at]));
    totals.iter().chain(rest).sum()
}

pub(crate) struct Walk<'a> {
    chain: &'a MarkovChain,
    stretches: Vec<Stretch>,
    /// The probability that the player is in each state of the Markov chain. They add up to 1.
    chances: Vec<f64>,
    /// The chances of finishing and of not finishing with the latest roll.
    latest: (f64, f64),
    /// Whether the probabilities of the player's position have stopped changing from roll to roll.
    /// From then on, they need not be updated.
    has_settled: bool,
    /// The expected number of rolls made after the probabilities of the player's position stopped
    /// changing. The field `rolls_from` does not include these rolls.
    settled_weight: f64,
    /// The expected number of rolls made from each state.
    rolls_from: Vec<f64>,
    /// How many additions have been made, so that the solver can give up on a board that is too
    /// slow.
    pub(crate) work: u64,
}

impl<'a> Walk<'a> {
    pub(crate) fn new(chain: &'a MarkovChain) -> Self {
        let mut chances = vec![0.0; chain.goal()];
        chances[chain.start] = 1.0;
        Self {
            chain,
            stretches: stretches(chain),
            chances,
            latest: (0.0, 1.0),
            has_settled: false,
            settled_weight: 0.0,
            rolls_from: vec![0.0; chain.goal()],
            work: 0,
        }
    }

    /// Updates the probabilities of the player's position for one more roll. `weigh` is passed the
    /// chances of finishing and of not finishing on this roll, and returns the expected number of
    /// players who get to make the roll.
    pub(crate) fn roll(&mut self, weigh: impl FnOnce(f64, f64) -> f64) {
        if self.has_settled {
            self.settled_weight += weigh(self.latest.0, self.latest.1);
            return;
        }
        let mut next = vec![0.0; self.chain.goal() + 1];
        for &Stretch { from, to, length } in &self.stretches {
            let (next, chances) = (&mut next[to..][..length], &self.chances[from..][..length]);
            (0..length).for_each(|at| next[at] += chances[at]);
        }
        self.work += ((self.chain.die + 4) * next.len()) as u64;
        let finishing = next.pop().unwrap_or_default();
        let staying = sum(&next);
        self.latest = (finishing / (finishing + staying), staying / (finishing + staying));
        let weight = weigh(self.latest.0, self.latest.1);
        let scale = 1.0 / staying;
        // Tiny chances become 0 before they turn into subnormal numbers, which are slow.
        next.iter_mut().for_each(|next| *next = if *next > 1e-240 { *next * scale } else { 0.0 });
        let made = self.rolls_from.iter_mut().zip(&self.chances);
        made.for_each(|(rolls, chance)| *rolls += weight * chance);
        self.has_settled = (next.iter().zip(&self.chances))
            .all(|(next, chance)| (next - chance).abs() <= ROUNDING * next + NEGLIGIBLE);
        self.chances = next;
    }

    /// The expected number of rolls made from each space.
    pub(crate) fn rolls_from(&self) -> impl Iterator<Item = (u32, f64)> {
        let rolls = self.rolls_from.iter().zip(&self.chances);
        let rolls = rolls.map(|(rolls, chance)| rolls + self.settled_weight * chance);
        self.chain.spaces.iter().copied().zip(rolls)
    }
}
