//! Checks `self_play`, in which the computer plays itself. `Move` and `winner` are assumed to be
//! right, since they have their own checks.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use crate::grading::fairness::{expect_fair, expect_share};
use crate::grading::trial::{Finding, Trial, fail};
use crate::random::{generator::Random, seed::Seed};
use crate::rpsls::game::{moves::Move, one_game::random_move, rules::winner};
use crate::text::count;

type SelfPlay = fn(&mut Random, &mut Random) -> Vec<(Move, Move)>;

const GAMES: u32 = 10_000;

/// `self_play` must keep playing through this many ties in a row, which is nearly all of the 10,000
/// rounds that a game is allowed.
const LONG_GAME: usize = 9_000;
/// This many ties in a row are taken as a bug, not luck: the chance that two games both begin with
/// so many is four in a billion.
const TIES_BY_CHANCE: usize = 6;

pub(super) fn check_self_play(trial: &Trial, self_play: SelfPlay) -> Finding {
    let (mut first_rounds, mut second_rounds) = (Vec::new(), Vec::new());
    let (mut initial_ties, mut kept_their_move) = (0, [0; 2]);
    for game in 0..u64::from(GAMES) {
        let (one, other) = (2 * game, 2 * game + 1);
        trial.case("one game", code_for(one, other));
        let rounds = self_play(&mut Seed::new(one).rng(), &mut Seed::new(other).rng());
        expect_ties_and_then_a_win(&rounds)?;
        first_rounds.extend([rounds[0].0 as usize, rounds[0].1 as usize]);
        if let [tied, (first, second), ..] = rounds[..] {
            second_rounds.extend([first as usize, second as usize]);
            initial_ties += 1;
            kept_their_move[0] += u32::from(first == tied.0);
            kept_their_move[1] += u32::from(second == tied.1);
        }
    }

    trial.case("in 10,000 games", "");
    expect_share("the rounds began with a tie", initial_ties, GAMES, chance_of_a_tie())?;
    for (player, kept) in (1..).zip(kept_their_move) {
        let what = format!("after a tie Player {player} kept the move");
        expect_share(&what, kept, initial_ties, 1.0 / Move::ALL.len() as f64)?;
    }
    expect_fair("in round 1 the players chose", &Move::ALL, &first_rounds)?;
    expect_fair("in round 2 the players chose", &Move::ALL, &second_rounds)?;
    if Move::ALL.iter().all(|&choice| is_tie(&(choice, choice))) {
        expect_a_long_game(trial, self_play, 1)
            .or_else(|_| expect_a_long_game(trial, self_play, 2))?;
    }
    Ok("10,000 games are fair, and end at their first winner".into())
}

fn code_for(one: u64, other: u64) -> String {
    format!("rpsls::self_play(&mut Seed::new({one}).rng(), &mut Seed::new({other}).rng())")
}

fn is_tie(&(first, second): &(Move, Move)) -> bool {
    winner(first, second).code() == 0
}

fn chance_of_a_tie() -> f64 {
    let rounds = Move::ALL.map(|first| Move::ALL.map(|second| (first, second))).concat();
    rounds.iter().filter(|round| is_tie(round)).count() as f64 / rounds.len() as f64
}

fn expect_ties_and_then_a_win(rounds: &[(Move, Move)]) -> Result<(), String> {
    if rounds.is_empty() {
        fail!("expected its rounds, got an empty list");
    }
    if rounds.len() > TIES_BY_CHANCE && rounds.iter().all(|round| *round == rounds[0]) {
        fail!("every round has the same two moves. Call `random_move` again in each round");
    }
    for (number, round @ (first, second)) in (1..).zip(rounds) {
        let is_last = number == rounds.len();
        if is_tie(round) && is_last {
            fail!(
                "it ended after round {number}, {first} against {second}, a tie. Play ties again"
            );
        }
        if !is_tie(round) && !is_last {
            fail!("it went on after round {number}, {first} against {second}, which has a winner");
        }
    }
    Ok(())
}

/// Fails if `self_play` cuts a long game short. Both players get the same seed, so they tie for
/// ever. Their generators panic after enough draws, to stop a function that has no round limit.
fn expect_a_long_game(trial: &Trial, self_play: SelfPlay, seed: u64) -> Result<(), String> {
    trial.case("both players have the same seed, so they keep tying", code_for(seed, seed));
    let mut used = Seed::new(seed).rng();
    for _ in 0..LONG_GAME {
        random_move(&mut used);
    }
    let enough = used.words_used().max(1);
    let [mut one, mut other] = [(); 2].map(|()| Seed::new(seed).rng().limited_to(2 * enough));
    let result = catch_unwind(AssertUnwindSafe(|| self_play(&mut one, &mut other)));
    // Once a game has tied for thousands of rounds, the student's `self_play` is allowed to stop it
    // in any way, even by a panic. The random numbers that it used show how long it played.
    let was_long = one.words_used().max(other.words_used()) >= enough;
    let rounds = match result {
        Ok(rounds) => rounds,
        Err(_) if was_long => Vec::new(),
        Err(panic) => resume_unwind(panic),
    };
    // Equal seeds usually make the players tie for ever. But a correct `self_play` may draw both
    // moves from one generator, so a game of a few ties and then a win is accepted too.
    let ties = rounds.iter().take_while(|round| is_tie(round)).count();
    if (rounds.is_empty() && !was_long) || (TIES_BY_CHANCE..LONG_GAME).contains(&ties) {
        let rounds = count(rounds.len() as u64, "round");
        fail!("it returned only {rounds}, but a tie is played again, up to `MAX_ROUNDS` rounds");
    }
    Ok(())
}
