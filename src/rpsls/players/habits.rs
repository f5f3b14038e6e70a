//! Finds a pattern in a person's moves, and reports it only if chance does not explain it.
//!
//! A habit is an occasion ("after a win") and an action ("repeated your move").

use libm::log;

use super::history::{History, points};
use crate::rpsls::game::moves::Move;
use crate::text::{commas, count, decimal};

/// Sets the false-alarm rate: a person who plays at random is told of a habit in fewer than one
/// duel in this many, however long the duel.
const ODDS_NEEDED: f64 = 20.0;

/// One round: the person's move, and then the opponent's.
type Round = (Move, Move);

/// When a habit applies: a description such as "After a win", and a test of the previous round.
struct Occasion(String, Box<dyn Fn(Round) -> bool>);

/// What a person habitually does: a description such as "repeated your move", and a function that
/// tells from the previous round and the next move whether the person did it.
struct Action(String, Box<dyn Fn(Round, Move) -> bool>);

fn occasions(moves: &[Move]) -> Vec<Occasion> {
    let mut all = vec![Occasion("From round 2 on".into(), Box::new(|_| true))];
    for (result, gain) in [("win", 1), ("loss", -1), ("tie", 0)] {
        let applies = move |(yours, theirs)| points(yours, theirs) == gain;
        all.push(Occasion(format!("After a {result}"), Box::new(applies)));
    }
    all.extend(moves.iter().map(|&choice| {
        Occasion(format!("After playing {choice}"), Box::new(move |(yours, _)| yours == choice))
    }));
    all
}

fn actions(moves: &[Move]) -> Vec<Action> {
    let action = |words: &str, fits| Action(words.into(), fits);
    let step = |steps: usize, length: usize| -> Box<dyn Fn(Round, Move) -> bool> {
        Box::new(move |(yours, _), next| next as usize == (yours as usize + steps) % length)
    };
    let chose =
        |&choice| action(&format!("chose {choice}"), Box::new(move |_, next| next == choice));
    let mut all: Vec<_> = moves.iter().map(chose).collect();
    all.extend([
        action("repeated your move", step(0, moves.len())),
        action("went on to the next move in the list", step(1, moves.len())),
        action("went back one move in the list", step(moves.len() - 1, moves.len())),
        action("copied your opponent's last move", Box::new(|(_, theirs), next| next == theirs)),
        action(
            "chose a move that beats your opponent's last",
            Box::new(|(_, theirs), next| points(next, theirs) > 0),
        ),
        action(
            "chose a move that beats your own last",
            Box::new(|(yours, _), next| points(next, yours) > 0),
        ),
    ]);
    all
}

/// The evidence for one habit, such as repeating a move after a win: how often the person did so,
/// and how often random play would.
#[derive(Default)]
struct Evidence {
    chances: u64,
    taken: u64,
    expected: f64,
    /// How much better a habit explains the person's moves than random play does, as the log of a
    /// likelihood ratio. In random play, the chance that the ratio ever reaches x is at most 1/x
    /// (Ville's inequality).
    log_ratio: f64,
}

impl Evidence {
    fn add(&mut self, is_taken: bool, chance: f64) {
        let rate = (self.taken as f64 + 2.0 * chance) / (self.chances as f64 + 2.0);
        self.log_ratio += log(if is_taken { rate / chance } else { (1.0 - rate) / (1.0 - chance) });
        self.chances += 1;
        self.taken += u64::from(is_taken);
        self.expected += chance;
    }
}

/// Describes the clearest pattern in a person's moves, if any. `history` is the computer player's
/// view of the rounds, so the person's moves are its `theirs`.
pub(super) fn strongest_habit(history: &History) -> Option<String> {
    let moves = history.moves();
    let rounds: Vec<Round> = history.rounds().map(|(mine, theirs)| (theirs, mine)).collect();
    let (occasions, actions) = (occasions(moves), actions(moves));
    // Each habit that is tested could be a false alarm, so the evidence that is needed grows with
    // their number (Bonferroni's correction).
    let mut threshold = log(ODDS_NEEDED * (occasions.len() * actions.len()) as f64);
    let mut strongest = None;
    for Occasion(when, applies) in &occasions {
        for Action(what, fits) in &actions {
            let mut evidence = Evidence::default();
            for pair in rounds.windows(2).filter(|pair| applies(pair[0])) {
                let ways = moves.iter().filter(|&&choice| fits(pair[0], choice)).count();
                evidence.add(fits(pair[0], pair[1].0), ways as f64 / moves.len() as f64);
            }
            if evidence.log_ratio > threshold {
                threshold = evidence.log_ratio;
                strongest = Some(format!(
                    "{when}, you {what} in {} of {}, where chance would give about {}.",
                    commas(evidence.taken),
                    count(evidence.chances, "round"),
                    decimal(evidence.expected.round(), 0)
                ));
            }
        }
    }
    strongest
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::{generator::Random, seed::Seed};

    /// Returns the habit found in a person who plays by `choose` against a random opponent.
    fn habit_of(
        (moves, rounds, seed): (usize, u32, u64),
        choose: impl Fn(&History, &mut Random) -> Move,
    ) -> Option<String> {
        let (mut history, mut rng) = (History::new(moves).unwrap(), Seed::new(seed).rng());
        for _ in 0..rounds {
            history.add(rng.pick(history.moves()), choose(&history, &mut rng));
        }
        strongest_habit(&history)
    }

    #[test]
    fn random_play_is_rarely_given_a_habit() {
        for (moves, rounds) in [(3, 15), (3, 200), (5, 15), (5, 200)] {
            let random = |history: &History, rng: &mut Random| rng.pick(history.moves());
            let found = (0..500).filter_map(|seed| habit_of((moves, rounds, seed), random)).count();
            assert!(found <= 10, "{found} of 500 duels of {rounds} rounds at {moves} moves");
        }
    }

    #[test]
    fn a_favourite_move_is_named_with_its_count() {
        assert_eq!(habit_of((5, 4, 1), |_, _| Move::Spock), None);
        assert_eq!(
            habit_of((5, 11, 1), |_, _| Move::Spock).unwrap(),
            "From round 2 on, you chose Spock in 10 of 10 rounds, where chance would give about 2."
        );
    }

    #[test]
    fn staying_after_a_win_and_never_repeating_are_found() {
        let stays = habit_of((5, 60, 1), |history, rng| match history.last() {
            Some((opponent, person)) if points(person, opponent) > 0 => person,
            _ => rng.pick(history.moves()),
        });
        assert!(stays.unwrap().starts_with("After a win, you repeated your move in"));
        let restless = habit_of((3, 60, 1), |history, rng| {
            let last = history.last().map_or(Move::Rock, |(_, person)| person);
            history.after(last, rng.pick(&[1, 2]))
        });
        assert!(restless.unwrap().contains("you repeated your move in 0 of 59 rounds"));
    }
}
