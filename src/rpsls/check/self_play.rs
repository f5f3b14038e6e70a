//! The check of the computer against itself.

use super::assignment::{NAMES, code, place_of};
use crate::checking::fairness::{Pairs, expect_share};
use crate::checking::trial::{Finding, Trial, fail};
use crate::random::{generator::Random, seed::Seed};
use crate::rpsls::game::moves::Move;

pub(super) type SelfPlay = fn(&mut Random, &mut Random) -> Vec<(Move, Move)>;

const GAMES: u32 = 10_000;

pub(super) fn check_self_play(trial: &Trial, self_play: SelfPlay) -> Finding {
    let [mut first_rounds, mut later_rounds] = [(); 2].map(|()| Pairs::new(NAMES.len()));
    let (mut initial_ties, mut kept_their_move) = (0, [0; 2]);
    for game in 0..u64::from(GAMES) {
        trial.case("one game");
        let [mut player1, mut player2] = [0, 1].map(|seat| Seed::new(2 * game + seat).rng());
        let mut rounds = Vec::new();
        for (first, second) in self_play(&mut player1, &mut player2) {
            rounds.push((place_of(first)?, place_of(second)?));
        }
        expect_ties_and_then_a_win(&rounds)?;
        first_rounds.count(rounds[0].0, rounds[0].1);
        if let [(tied, _), (first, second), ..] = rounds[..] {
            later_rounds.count(first, second);
            initial_ties += 1;
            kept_their_move[0] += u32::from(first == tied);
            kept_their_move[1] += u32::from(second == tied);
        }
    }

    trial.case("in 10,000 games");
    expect_share("the rounds began with a tie", initial_ties, GAMES, 0.2)?;
    for (player, kept) in (1..).zip(kept_their_move) {
        expect_share(
            &format!("after a tie Player {player} kept the move"),
            kept,
            initial_ties,
            0.2,
        )?;
    }
    for (round, seen) in [(1, first_rounds), (2, later_rounds)] {
        seen.expect_fair(
            |choice| format!("a move in round {round} was {}", NAMES[choice]),
            |one, other| format!("round {round} was {} against {}", NAMES[one], NAMES[other]),
        )?;
    }
    Ok("10,000 games are fair, and end at their first winner".into())
}

fn expect_ties_and_then_a_win(rounds: &[(usize, usize)]) -> Result<(), String> {
    if rounds.is_empty() {
        fail!("expected its rounds, got an empty list");
    }
    for (number, &(first, second)) in (1..).zip(rounds) {
        let round = || format!("round {number}, {} against {}", NAMES[first], NAMES[second]);
        let (is_tie, is_last) = (code(first, second) == 0, number == rounds.len());
        if is_tie && is_last {
            fail!("it ended after {}, but a tie is played again", round());
        }
        if !is_tie && !is_last {
            fail!("it went on after {}, which has a winner", round());
        }
    }
    Ok(())
}
