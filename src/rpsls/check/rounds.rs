//! Checks the functions for one round: `winner`, `winner_code` and `random_move`.

use super::assignment::{NAMES, code, expect_reason, move_at, pairs};
use crate::error::Result;
use crate::grading::fairness::{draw_many, expect_fair, remark_if_unseeded};
use crate::grading::trial::{Finding, Trial, fail};
use crate::random::generator::Random;
use crate::rpsls::game::{moves::Move, rules::Outcome};

type Winner = fn(Move, Move) -> Outcome;
type WinnerCode = fn(&str, &str) -> Result<u32>;
type RandomMove = fn(&mut Random) -> Move;

/// How many batches of 2,000 moves are drawn. That is enough to catch a common mistake, a random
/// byte modulo 5, which favours rock by 0.3 percentage points: 12 standard deviations at this size.
const BATCHES: u64 = 1250;

pub(super) fn check_winner(trial: &Trial, winner: Winner) -> Finding {
    for (first, second) in pairs() {
        let description = format!("{} against {}", NAMES[first], NAMES[second]);
        trial.case(&description, "");
        let (one, other) = (move_at(first)?, move_at(second)?);
        trial.case(description, format!("rpsls::winner(Move::{one:?}, Move::{other:?})"));
        let outcome = winner(one, other);
        match (code(first, second), outcome.code()) {
            (expected, got) if expected == got => expect_reason(first, second, outcome)?,
            (0, got) => fail!("expected a tie, got a win for Player {got}"),
            (expected, 0) => fail!("expected Player {expected} to win, got a tie"),
            (expected, got) => fail!("expected Player {expected} to win, got Player {got}"),
        }
    }
    Ok("all 25 pairs have the right winner and rule".into())
}

pub(super) fn check_winner_code(trial: &Trial, winner_code: WinnerCode) -> Finding {
    let title_case = |name: &str| name[..1].to_uppercase() + &name[1..];
    for spell in [str::to_lowercase, str::to_uppercase, title_case] {
        for (first, second) in pairs() {
            let (one, other, expected) =
                (spell(NAMES[first]), spell(NAMES[second]), code(first, second));
            let code = format!("rpsls::winner_code({one:?}, {other:?})?");
            trial.case(format!("{one:?} against {other:?}"), code);
            match winner_code(&one, &other) {
                Ok(got) if got == expected => {}
                Ok(got) => fail!("expected {expected}, got {got}"),
                Err(error) => fail!("expected {expected}, got the error: {error}"),
            }
        }
    }
    Ok("all 25 pairs have the right code, in lower, upper and title case".into())
}

pub(super) fn check_random_move(trial: &Trial, random_move: RandomMove) -> Finding {
    trial.case("the list `Move::ALL`", "");
    if Move::ALL.len() != NAMES.len() {
        fail!("expected the assignment's {} moves, got {}", NAMES.len(), Move::ALL.len());
    }
    check_fair_moves(trial, random_move)
}

/// Checks that every move is equally likely, however many there are.
pub(super) fn check_fair_moves(trial: &Trial, random_move: RandomMove) -> Finding {
    let draw = |rng: &mut Random| Ok(random_move(rng) as usize);
    let moves = draw_many(trial, "in 2,000 moves", "rpsls::random_move(&mut rng)", BATCHES, draw)?;
    trial.case("in 2,500,000 moves", "");
    expect_fair("it chose", &Move::ALL, &moves)?;
    Ok(format!("2,500,000 moves are fair{}", remark_if_unseeded(random_move)))
}
