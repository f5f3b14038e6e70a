//! Computes the exact chances of each game length and each winner. Players do not affect each
//! other, so one player's Markov chain is enough for any number of them: the first to the goal
//! wins.

use std::iter::successors;
use std::sync::Arc;

use super::edits::{assumption, refuse_chance};
use super::walk::Walk;
use crate::error::{Result, refuse};
use crate::stats::bins::Bin;
use crate::trapdoors::game::one_game::{Game, Turn};
use crate::trapdoors::game::{rules::Step, setup::checked::Setup, setup::markov::MarkovChain};

/// The calculation of game-length probabilities stops once all longer games together could add at
/// most this many turns to the mean.
const TAIL_TURNS: f64 = 1e-14;
/// Sums of chances that differ by less than this count as equal.
const ROUNDING: f64 = 1e-12;
/// Calculating a board's exact probabilities is abandoned after this many additions, which take
/// about ten seconds.
const MAX_WORK: u64 = 10_000_000_000;

/// How many times an edited `take_turn` is called to find out whether its result is random: about
/// 1,000 times for each roll from each space of the assignment's board.
pub(super) const CALLS_TO_FIND_CHANCE: usize = 500_000;

/// Works out the exact distribution of a game's length, and each seat's chance to win.
///
/// Refuses if `take_turn` has been edited to involve chance.
pub fn solve(setup: &Setup) -> Result<Exact> {
    refuse_chance(setup, CALLS_TO_FIND_CHANCE)?;
    solve_without_chance(setup)
}

/// Calculates the chance of each game length and each winner. The caller must already have checked
/// that `take_turn` is not random.
pub(super) fn solve_without_chance(setup: &Setup) -> Result<Exact> {
    let chain = MarkovChain::new(setup.board(), setup.rules());
    let players = setup.players();
    let mut walk = Walk::new(&chain);
    let mut chances = vec![0.0];
    let mut wins = vec![0.0; players as usize];
    let mut unfinished = 1.0;
    while unfinished * f64::from(players) * setup.slowest_mean() > TAIL_TURNS {
        walk.roll(|finishing, staying| {
            let mut expected_rolls = 0.0;
            for wins in &mut wins {
                expected_rolls += unfinished;
                let ends = unfinished * finishing;
                chances.push(ends);
                *wins += ends;
                // Update the chance that the game is still going. The two formulas differ only in
                // rounding: subtracting is more precise if this turn is unlikely to end the game.
                unfinished = if finishing < 0.5 { unfinished - ends } else { unfinished * staying };
            }
            expected_rolls
        });
        if walk.work > MAX_WORK {
            refuse!(
                "This board is too slow to solve exactly: from its worst space, the expected length \
                 for one player is {:.0} turns. It can still be simulated.",
                setup.slowest_mean()
            );
        }
    }
    let all: f64 = wins.iter().sum();
    let fewest_rolls = quickest_turns(setup).len() as u64;
    Ok(Exact {
        setup: setup.clone(),
        min_turns: (fewest_rolls - 1) * u64::from(players) + 1,
        wins: wins.iter().map(|wins| wins / all).collect(),
        visits: visits(setup, &walk),
        within: running_totals(&chances).into(),
        chances: chances.into(),
    })
}

fn visits(setup: &Setup, walk: &Walk) -> Vec<f64> {
    let die = setup.rules().die;
    let mut visits = vec![0.0; setup.board().goal() as usize + 1];
    for (from, rolls) in walk.rolls_from() {
        for Step { landed, to } in (1..=die).map(|roll| setup.step(from, roll)) {
            let jumps = setup.board().jumps_between(landed.unwrap_or(to), to);
            for space in jumps.map(|jump| jump.from).chain([to]) {
                visits[space as usize] += rolls / f64::from(die);
            }
        }
    }
    visits
}

/// The cumulative chances. They are scaled to end on exactly 1, so that an impossible length gets a
/// chance of 0 and not of 1e-16.
fn running_totals(chances: &[f64]) -> Vec<f64> {
    let all: f64 = chances.iter().sum();
    let mut total = 0.0;
    let add = |chance| {
        total += chance;
        total / all
    };
    chances.iter().map(add).collect()
}

/// The fewest rolls that take a player to the goal, as a game for one player.
///
/// If `take_turn` has been edited to involve chance, this is a game that can happen, and its heading
/// says that a shorter one may exist.
pub fn shortest_game(setup: &Setup) -> Game {
    let turns = quickest_turns(setup);
    if refuse_chance(setup, CALLS_TO_FIND_CHANCE).is_err() {
        let title = "A quick win, but a shorter one may exist, since `take_turn` involves chance";
        return Game::new(title, setup.board(), 1, turns);
    }
    let mut game = Game::new("The fewest rolls that win", setup.board(), 1, turns);
    game.heading = assumption().after(&game.heading);
    game
}

/// A lone player's shortest way to the goal, by breadth-first search.
fn quickest_turns(setup: &Setup) -> Vec<Turn> {
    let (start, goal) = (setup.board().start(), setup.board().goal() as usize);
    // For each space, the first turn that was found to end there.
    let mut arrivals: Vec<Option<Turn>> = vec![None; goal + 1];
    let mut reached = vec![start];
    // One breadth-first search finds the goal, unless a student made `take_turn` random. A search
    // may then miss the goal by bad luck, so it is repeated.
    for _ in 0..1000 {
        let mut explored = 0;
        while arrivals[goal].is_none()
            && let Some(&from) = reached.get(explored)
        {
            for roll in 1..=setup.die() {
                let Step { landed, to } = setup.step(from, roll);
                if to != start && arrivals[to as usize].is_none() {
                    arrivals[to as usize] = Some(Turn { player: 1, from, roll, landed, to });
                    reached.push(to);
                }
            }
            explored += 1;
        }
    }
    let last = arrivals.iter().rev().find_map(|&turn| turn);
    let mut turns: Vec<_> = successors(last, |turn| arrivals[turn.from as usize]).collect();
    turns.reverse();
    turns
}

/// The calculated chance of each game length and each winner, for one board and its rules. A length
/// counts the turns of all players. See [`solve`].
#[derive(Clone, PartialEq)]
pub struct Exact {
    pub(crate) setup: Setup,
    min_turns: u64,
    wins: Vec<f64>,
    visits: Vec<f64>,
    /// The chance of each game length. The `Arc` makes clones cheap, as a board with very long
    /// games has millions of lengths.
    chances: Arc<[f64]>,
    /// The running totals of `chances`.
    within: Arc<[f64]>,
}

impl Exact {
    /// The chance that a game takes just this many turns.
    pub fn chance_of(&self, turns: u64) -> f64 {
        self.chances.get(turns as usize).copied().unwrap_or(0.0)
    }

    /// The chance that a game takes this many turns or fewer.
    pub fn chance_within(&self, turns: u64) -> f64 {
        self.within.get(turns as usize).copied().unwrap_or(1.0)
    }

    /// The mean length.
    pub fn mean_turns(&self) -> f64 {
        self.mean_of(|turns| turns)
    }

    /// The standard deviation of the length.
    pub fn std_turns(&self) -> f64 {
        let mean = self.mean_turns();
        self.mean_of(|turns| (turns - mean).powi(2)).sqrt()
    }

    /// The least length within which at least half of the games end.
    pub fn median_turns(&self) -> u64 {
        self.quantile(0.5)
    }

    /// The likeliest length, or the shortest of several.
    pub fn mode_turns(&self) -> u64 {
        let most = self.chances.iter().copied().fold(0.0, f64::max);
        self.chances.iter().take_while(|&&chance| chance < most * (1.0 - ROUNDING)).count() as u64
    }

    /// The shortest possible length.
    pub fn min_turns(&self) -> u64 {
        self.min_turns
    }

    /// Each player's chance to win, in the order of the seats.
    pub fn win_probability(&self) -> &[f64] {
        &self.wins
    }

    /// For each space, how often a game's turns end there, or take the jump there, on average.
    pub fn visits(&self) -> &[f64] {
        &self.visits
    }

    /// Returns what the exact values assume, such as a fair die. Tables and charts print it beside
    /// them.
    pub fn assumes(&self) -> &'static str {
        assumption().words
    }

    /// Returns a warning if `roll_die` or `play_game` fails its check, since the exact values may
    /// then not describe the games played. Tables and charts print it beside those values.
    pub fn warning(&self) -> Option<&'static str> {
        assumption().warning
    }

    /// The chance that a game's length lies in the bin.
    pub(crate) fn chance_in(&self, bin: Bin) -> f64 {
        bin.chance(|turns| self.chance_within(turns))
    }

    pub(crate) fn quantile(&self, share: f64) -> u64 {
        self.within.partition_point(|&within| within < share - ROUNDING) as u64
    }

    pub(crate) fn describe(&self) -> String {
        assumption().after(&format!("On {}; {}", self.setup.board().name(), self.setup.rules()))
    }

    /// The expected value of a function of the game's length. It is summed from the longest games
    /// down, so that their tiny terms are not rounded away.
    fn mean_of(&self, value: impl Fn(f64) -> f64) -> f64 {
        let longest_first = self.chances.iter().enumerate().rev();
        longest_first.map(|(turns, chance)| value(turns as f64) * chance).sum()
    }
}
