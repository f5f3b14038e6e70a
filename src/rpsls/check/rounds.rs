//! The checks of one round: who wins it, and the computer's move.

use super::assignment::{NAMES, code, expect_reason, move_at, pairs, place_of};
use crate::checking::fairness::{Pairs, remark_if_unseeded};
use crate::checking::trial::{Finding, Trial, fail};
use crate::error::Result;
use crate::random::{generator::Random, seed::Seed};
use crate::rpsls::game::{moves::Move, rules::Outcome};

pub(super) type Winner = fn(Move, Move) -> Outcome;
pub(super) type WinnerCode = fn(&str, &str) -> Result<u32>;
pub(super) type RandomMove = fn(&mut Random) -> Move;

pub(super) fn check_winner(trial: &Trial, winner: Winner) -> Finding {
    for (first, second) in pairs() {
        trial.case(format!("{} against {}", NAMES[first], NAMES[second]));
        let outcome = winner(move_at(first)?, move_at(second)?);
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
            trial.case(format!("\"{one}\" against \"{other}\""));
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
    let mut seen = Pairs::new(NAMES.len());
    for lot in 0..250 {
        trial.case("in 500,000 moves");
        let mut rng = Seed::new(lot).rng();
        for _ in 0..1000 {
            seen.count(place_of(random_move(&mut rng))?, place_of(random_move(&mut rng))?);
        }
    }
    seen.expect_fair(
        |choice| format!("it chose {}", NAMES[choice]),
        |first, next| format!("it chose {} and then {}", NAMES[first], NAMES[next]),
    )?;
    Ok(format!("500,000 moves are fair{}", remark_if_unseeded(random_move)))
}
