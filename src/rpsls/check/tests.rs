//! Wrong answers fail their own part and no other, and other right answers pass.

use rand::{RngExt, seq::IndexedRandom};

use super::parts::{Functions, IN_GAME, PARTS, check_these};
use crate::checking::verdicts::{fails, passes, verdict};
use crate::console::{ask::ask, output::println};
use crate::error::Result;
use crate::random::generator::Random;
use crate::rpsls::game::rules::{Outcome, RULES, Rule, winner};
use crate::rpsls::game::{moves::Move, one_game::random_move, play::ask_move};

#[test]
fn a_mistake_fails_its_part_and_those_that_call_it_wait() {
    let checklist = check_these(Functions { winner: |one, other| winner(other, one), ..IN_GAME });
    let rows = checklist.rows();
    let statuses: Vec<_> = rows.iter().map(|row| row[1]).collect();
    assert_eq!(statuses, ["failed", "waiting", "passed", "waiting", "waiting"]);
    assert_eq!(
        [rows[0][2], rows[1][2]],
        [
            "rock against paper: expected Player 2 to win, got Player 1 (src/rpsls/game/rules.rs)",
            "needs winner to pass first"
        ]
    );
    assert!(!checklist.all_passed());
}

#[test]
fn winner_is_held_to_every_pair_and_rule() {
    fails!(winner, "lizard against Spock: expected Player 1 to win, got a tie", |one, other| {
        if (one.number(), other.number()) == (5, 4) {
            Outcome::Tie(one)
        } else {
            winner(one, other)
        }
    });
    fails!(winner, "\"rock crushes scissors\", got \"scissors cuts paper\"", |one, other| {
        match winner(one, other) {
            Outcome::FirstWins(_) => Outcome::FirstWins(RULES[0]),
            outcome => outcome,
        }
    });
    passes!(winner, |one, other| {
        let rule =
            |winner, loser| RULES.into_iter().find(|it| (it.winner, it.loser) == (winner, loser));
        let second_wins = rule(other, one).map(Outcome::SecondWins);
        rule(one, other).map(Outcome::FirstWins).or(second_wins).unwrap_or(Outcome::Tie(one))
    });
}

#[test]
fn winner_code_is_held_to_every_pair_and_case() {
    fn by_name(name: &str) -> Move {
        Move::ALL.into_iter().find(|choice| choice.key() == name).expect("no such move")
    }
    fails!(winner_code, "\"ROCK\" against \"ROCK\": it panicked with \"no such", |one, other| {
        Ok(winner(by_name(one), by_name(other)).code())
    });
    fails!(winner_code, "expected 0, got 1", |one, other| {
        Ok(winner(one.parse()?, other.parse()?).code().max(1))
    });
    passes!(winner_code, |one, other| {
        let gap = 5 + one.parse::<Move>()?.number() - other.parse::<Move>()?.number();
        Ok([0, 1, 2, 1, 2][gap as usize % 5])
    });
}

#[test]
fn random_move_must_be_fair_however_it_draws() {
    fails!(random_move, "it chose lizard 0.0% of the time", |rng| rng.pick(&Move::ALL[..4]));
    fails!(random_move, "it chose rock 21.", |rng| Move::ALL[rng.below(51) as usize % 5]);
    fails!(random_move, "and then", |_| {
        static CALLS: std::sync::atomic::AtomicUsize = std::sync::atomic::AtomicUsize::new(0);
        Move::ALL[CALLS.fetch_add(1, std::sync::atomic::Ordering::Relaxed) % 5]
    });
    passes!(random_move, |rng| Move::from_number(rng.random_range(1..=5)).unwrap());
    let unseeded = verdict!(random_move, |_| *Move::ALL.choose(&mut rand::rng()).unwrap());
    assert!(unseeded.starts_with("passed") && unseeded.contains("will not repeat"), "{unseeded}");
}

/// One round against the person, which `decide` judges and which is told in other words than ours.
fn round(theirs: Move, decide: fn(Move, Move) -> Outcome) -> Result<Option<Outcome>> {
    let outcome = ask_move()?.map(|yours| decide(yours, theirs));
    println!("Résultat: {outcome:?}");
    Ok(outcome)
}

fn until_won(mut round: impl FnMut() -> Result<Option<Outcome>>) -> Result<Option<Outcome>> {
    loop {
        match round()? {
            Some(Outcome::Tie(_)) => {}
            ending => return Ok(ending),
        }
    }
}

#[test]
fn play_game_must_ask_play_ties_again_and_tell() {
    fails!(play_game, "the game ended in a tie", |rng| round(random_move(rng), winner));
    fails!(play_game, "the person is Player 1", |rng| {
        until_won(|| round(random_move(rng), |yours, theirs| winner(theirs, yours)))
    });
    fails!(play_game, "it has asked 500 questions", |rng| {
        let theirs = random_move(rng);
        until_won(|| round(theirs, winner))
    });
    fails!(play_game, "asked again, as after a tie, 0.0%", |rng| {
        let Some(yours) = ask_move()? else { return Ok(None) };
        let outcome = until_won(|| Ok(Some(winner(yours, random_move(rng)))));
        println!("{outcome:?}");
        outcome
    });
    fails!(play_game, "did not print the rule", |rng| {
        until_won(|| Ok(ask_move()?.map(|yours| winner(yours, random_move(rng)))))
    });
    fails!(play_game, "Print who won", |rng| {
        until_won(|| {
            let (Some(yours), theirs) = (ask_move()?, random_move(rng)) else { return Ok(None) };
            println!("{yours} against {theirs}");
            Ok(Some(winner(yours, theirs)))
        })
    });
    fails!(play_game, "the person types quit", |rng| {
        until_won(|| Ok(Some(round(random_move(rng), winner)?.unwrap())))
    });
    passes!(play_game, |rng| until_won(|| round(*Move::ALL.choose(rng).unwrap(), winner)));
}

#[test]
fn play_game_may_pause_with_a_question_anywhere() {
    passes!(play_game, |rng| {
        let outcome = until_won(|| round(random_move(rng), winner));
        ask("Press Enter to go on").and(outcome)
    });
    passes!(play_game, |rng| {
        ask("Press Enter to begin")?;
        until_won(|| round(random_move(rng), winner))
    });
    passes!(play_game, |rng| until_won(|| {
        let outcome = round(random_move(rng), winner)?;
        if !matches!(outcome, Some(Outcome::FirstWins(_))) {
            ask("Bad luck. Press Enter")?;
        }
        Ok(outcome)
    }));
}

#[test]
fn play_game_must_use_the_moves_that_it_asks_for() {
    fails!(play_game, "after a tie the new move counts", |rng| {
        let mut first = None;
        until_won(|| {
            let Some(yours) = ask_move()? else { return Ok(None) };
            let outcome = winner(*first.get_or_insert(yours), random_move(rng));
            println!("{outcome}");
            Ok(Some(outcome))
        })
    });
    fails!(play_game, "types 1, and then quit: it panicked", |rng| until_won(|| {
        if ask_move()?.is_none() {
            return Ok(None);
        }
        Ok(Some(round(random_move(rng), winner)?.unwrap()))
    }));
}

/// A right game, which prints both moves of each round and leaves the result to `tell`.
fn told_by(rng: &mut Random, tell: fn(bool, Rule)) -> Result<Option<Outcome>> {
    let outcome = until_won(|| {
        let (Some(yours), theirs) = (ask_move()?, random_move(rng)) else { return Ok(None) };
        println!("You chose {yours}, and I chose {theirs}.");
        Ok(Some(winner(yours, theirs)))
    })?;
    if let Some(outcome) = outcome {
        tell(outcome.code() == 1, outcome.rule().unwrap());
    }
    println!("Goodbye!");
    Ok(outcome)
}

#[test]
fn play_game_must_say_more_than_the_rule_of_who_won() {
    fails!(play_game, "Print who won", |rng| told_by(rng, |_, rule| println!("You win: {rule}")));
    fails!(play_game, "Print who won", |rng| told_by(rng, |_, rule| println!("{rule}")));
}

#[test]
fn play_game_must_tell_both_a_win_and_a_loss() {
    fails!(play_game, "a loss prints nothing that a win does not", |rng| {
        told_by(rng, |won, rule| {
            if won {
                println!("You win: {rule}")
            }
        })
    });
    fails!(play_game, "a win prints nothing that a loss does not", |rng| {
        told_by(rng, |won, rule| {
            if !won {
                println!("I win: {rule}")
            }
        })
    });
}

#[test]
fn play_game_must_not_turn_the_rule_round() {
    fails!(play_game, "but the rule is", |rng| told_by(rng, |won, rule| {
        println!("{won}: {} {} {}", rule.loser, rule.verb, rule.winner);
    }));
}

#[test]
fn play_game_may_name_the_winner_in_any_words() {
    passes!(play_game, |rng| told_by(rng, |_, rule| println!("{rule}, so {} wins", rule.winner)));
    passes!(play_game, |rng| told_by(rng, |won, rule| match won {
        true => println!("{rule}\nWinner:\nyou\nLoser:\nme"),
        false => println!("{rule}\nWinner:\nme\nLoser:\nyou"),
    }));
    passes!(play_game, |rng| told_by(rng, |won, rule| match won {
        true => println!("Your {rule}!"),
        false => println!("Your {} is beaten by my {}.", rule.loser, rule.winner),
    }));
}

fn rounds_until(rng: &mut Random, is_last: fn(Outcome) -> bool) -> Vec<(Move, Move)> {
    let round = (random_move(rng), random_move(rng));
    let later = if is_last(winner(round.0, round.1)) { vec![] } else { rounds_until(rng, is_last) };
    [vec![round], later].concat()
}

#[test]
fn self_play_must_give_its_ties_and_end_at_a_win() {
    fails!(self_play, "but a tie is played again", |rng, _| rounds_until(rng, |_| true));
    fails!(self_play, "which has a winner", |rng, _| rounds_until(rng, |it| it.code() == 1));
    fails!(self_play, "began with a tie 0.0%", |rng, _| {
        Vec::from_iter(rounds_until(rng, |it| it.code() != 0).pop())
    });
    fails!(self_play, "Player 1 kept the move 100.0%", |one, other| {
        let mut rounds = vec![(random_move(one), random_move(other))];
        while rounds[rounds.len() - 1].1 == rounds[0].0 {
            rounds.push((rounds[0].0, random_move(other)));
        }
        rounds
    });
    fails!(self_play, "it keeps drawing random numbers", |rng, _| loop {
        rng.random::<u64>();
    });
    passes!(self_play, |rng, _| rounds_until(rng, |it| it.code() != 0));
}

#[test]
fn a_todo_is_not_written_and_a_silent_loop_is_given_up() {
    let verdict = verdict!(self_play, |_, _| todo!());
    assert_eq!(verdict, "not written: a todo! in src/rpsls/game/one_game.rs");
    fails!(winner, "rock against rock: no result after 3 s", |_, _| loop {
        std::thread::park();
    });
}
