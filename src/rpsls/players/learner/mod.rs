//! The computer player that learns: it forecasts the opponent's move, and makes the best reply.
//!
//! 1. Its [memory](memory) recalls what each side did in situations like the present one. That
//!    gives over a hundred guesses at the next move, most of them useless.
//! 2. Two [panels](panel) look for the one guess that has been right, and a [mixer](mixer) for a
//!    combination of guesses. Each makes a forecast: a chance for every move.
//! 3. Another mixer blends the three forecasts, by how well each has done.
//!
//! `N` is the number of moves in play, and a move is its index in `Move::ALL`, from 0.

mod counts;
mod memory;
mod mixer;
mod panel;
mod payoffs;

use std::array::from_fn;

use libm::logf;

use self::counts::{ByMove, largest};
use self::memory::{Clues, Memory};
use self::payoffs::{Payoffs, expected_points};
use self::{mixer::Mixer, panel::Panel};
use super::{history::History, player::Player};
use crate::random::generator::Random;
use crate::rpsls::game::moves::Move;

/// The learner plays at random while its predictions are losing: that is, while their recent wins
/// minus losses are below this.
const LOWEST_RECENT_SCORE: f32 = -5.0;
/// The learner's running total of wins minus losses is multiplied by this each round, so that old
/// rounds fade.
const SCORE_KEPT: f32 = 0.98;
/// Up to this much random noise is added to each move's expected points, so that the learner varies
/// between moves that are almost equally good.
const NOISE: f32 = 0.02;

pub(super) fn player() -> Player {
    type Learners = (Option<Learner<3>>, Option<Learner<{ Move::ALL.len() }>>);
    Player::with_memory("learner", (None, None), |(three, all): &mut Learners, history, rng| {
        match history.moves().len() {
            3 => three.get_or_insert_with(|| Learner::new(history)).choose(history, rng),
            _ => all.get_or_insert_with(|| Learner::new(history)).choose(history, rng),
        }
    })
}

#[derive(Clone)]
struct Learner<const N: usize> {
    payoffs: Payoffs<N>,
    memory: Memory<N>,
    clues: Clues<N>,
    panels: [Panel<N>; 2],
    mixer: Mixer<N>,
    log_forecasts: [ByMove<N>; 3],
    blender: Mixer<N>,
    /// The move that does best against the latest forecast, even if a random move was played.
    reply: usize,
    /// Wins minus losses if the learner had always played its best reply. Older rounds count less.
    recent_score: f32,
}

impl<const N: usize> Learner<N> {
    fn new(history: &History) -> Self {
        let payoff =
            |mine: usize, theirs: usize| history.points(Move::ALL[mine], Move::ALL[theirs]) as f32;
        Self {
            payoffs: from_fn(|mine| from_fn(|theirs| payoff(mine, theirs))),
            memory: Memory::new(),
            clues: Clues::default(),
            // A panel weights guesses at the opponent's move by their past accuracy. The first has
            // a long memory, and the second adapts quickly to a new strategy.
            panels: [Panel::new(0.999), Panel::new(0.85)],
            mixer: Mixer::new(N, &[], 0.008),
            log_forecasts: [[0.0; N]; 3],
            blender: Mixer::new(1, &[0.6, 0.2, 0.25], 0.02),
            reply: 0,
            recent_score: 0.0,
        }
    }

    fn choose(&mut self, history: &History, rng: &mut Random) -> Move {
        if let Some((mine, theirs)) = history.last() {
            self.learn(mine as usize, theirs as usize);
        }
        let forecast = self.forecast(history);
        let expected = expected_points(&self.payoffs, forecast);
        self.reply = largest(expected.map(|points| points + NOISE * rng.below(256) as f32 / 256.0));
        if history.last().is_none() || self.recent_score < LOWEST_RECENT_SCORE {
            // When the forecasts are losing, the learner plays at random, which nobody can expect
            // to beat.
            return rng.pick(history.moves());
        }
        Move::ALL[self.reply]
    }

    fn forecast(&mut self, history: &History) -> ByMove<N> {
        self.memory.recall(history, &self.payoffs, &mut self.clues);
        let [patient, quick] =
            self.panels.each_mut().map(|panel| panel.forecast(&self.clues.guesses));
        let forecasts = [patient, quick, self.mixer.forecast(&self.clues.leanings)];
        self.log_forecasts = forecasts.map(|forecast| forecast.map(|chance| logf(chance + 0.001)));
        self.blender.forecast(&self.log_forecasts)
    }

    fn learn(&mut self, mine: usize, theirs: usize) {
        self.memory.learn([mine, theirs]);
        for panel in &mut self.panels {
            panel.learn(&self.clues.guesses, theirs);
        }
        self.mixer.learn(&self.clues.leanings, theirs);
        self.blender.learn(&self.log_forecasts, theirs);
        self.recent_score = SCORE_KEPT * self.recent_score + self.payoffs[self.reply][theirs];
    }
}
