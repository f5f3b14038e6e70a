//! The checks of a whole game: against a person, and of the computer against itself.

use std::collections::BTreeSet;

use super::assignment::{NAMES, code, expect_reason, place_of};
use crate::checking::fairness::{Pairs, expect_share};
use crate::checking::trial::{Finding, Trial, fail};
use crate::error::Error;
use crate::hook;
use crate::random::{generator::Random, seed::Seed};
use crate::rpsls::game::{moves::Move, rules::Outcome};

pub(super) type PlayGame = fn(&mut Random) -> Result<Option<Outcome>, Error>;
pub(super) type SelfPlay = fn(&mut Random, &mut Random) -> Vec<(Move, Move)>;

const GAMES_WITH_A_PERSON: u32 = 2000;
const GAMES_ALONE: u32 = 10_000;

pub(super) fn check_play_game(trial: &Trial, play_game: PlayGame) -> Finding {
    let (mut replays, mut wins) = (0, 0);
    let mut computer_chose = [0; NAMES.len()];
    let (mut told_of_wins, mut told_of_losses) = (BTreeSet::new(), BTreeSet::new());
    for game in 0..GAMES_WITH_A_PERSON as usize {
        // Each move is played again after a tie, and also followed by another.
        let (opening, step) = (game % NAMES.len(), game % 2);
        let moves = [opening, (opening + step) % NAMES.len()];
        let words = match step {
            0 => format!(
                "the person keeps to {}, so only the computer can end a tie",
                NAMES[opening]
            ),
            _ => format!("the person chooses {} and {} in turn", NAMES[opening], NAMES[moves[1]]),
        };
        let numbers = moves.map(|place| (place + 1).to_string());
        trial.case_with_answers(words, &[&numbers[0], &numbers[1]]);

        let outcome = match play_game(&mut Seed::new(game as u64).rng()) {
            Ok(Some(outcome)) => outcome,
            Ok(None) => fail!("expected the outcome of a game, got `None`"),
            Err(error) => fail!("expected the outcome of a game, got the error: {error}"),
        };
        let heard = hook::heard();
        if heard.questions == 0 {
            fail!("it did not ask for a move. Use `ask_move`");
        }
        let yours = moves[(heard.questions - 1) % 2];
        let theirs = judge_last_round(yours, outcome, &heard.told)?;
        let told = if outcome.code() == 1 { &mut told_of_wins } else { &mut told_of_losses };
        told.insert(without_the_moves(&heard.told, yours, theirs));
        computer_chose[theirs] += 1;
        replays += u32::from(heard.questions > 1);
        wins += u32::from(outcome.code() == 1);
    }

    trial.case("in 2,000 games");
    if !told_of_wins.is_disjoint(&told_of_losses) {
        fail!("a win and a loss read the same. Print who won");
    }
    expect_share("the person was asked again, as after a tie,", replays, GAMES_WITH_A_PERSON, 0.2)?;
    expect_share("the person won", wins, GAMES_WITH_A_PERSON, 0.5)?;
    for (name, times) in NAMES.iter().zip(computer_chose) {
        expect_share(&format!("the computer ended on {name}"), times, GAMES_WITH_A_PERSON, 0.2)?;
    }

    trial.case_with_answers("the person types quit", &["quit"]);
    match play_game(&mut Seed::new(1).rng()) {
        Ok(None) => Ok("2,000 games ask, play ties again and tell the result".into()),
        Ok(Some(outcome)) => fail!("expected `None`, got \"{outcome}\""),
        Err(error) => fail!("expected `None`, got the error: {error}"),
    }
}

/// What was told, with a mark for each player's move. In any wording, that must show who won.
fn without_the_moves(told: &str, yours: usize, theirs: usize) -> String {
    let (yours, theirs) = (NAMES[yours].to_lowercase(), NAMES[theirs].to_lowercase());
    told.to_lowercase().replace(&yours, "YOURS").replace(&theirs, "THEIRS")
}

/// Holds a game's outcome, and what was told of it, to the person's last move. Gives the computer's
/// move, which is read from the outcome so that the part may draw it in any way.
fn judge_last_round(yours: usize, outcome: Outcome, told: &str) -> Result<usize, String> {
    let (rule, first, second) = match outcome {
        Outcome::Tie(_) => fail!("the game ended in a tie, but a tie is played again"),
        Outcome::FirstWins(rule) => (rule, place_of(rule.winner)?, place_of(rule.loser)?),
        Outcome::SecondWins(rule) => (rule, place_of(rule.loser)?, place_of(rule.winner)?),
    };
    if first != yours {
        fail!("the person is Player 1 and last chose {}, but it gave \"{outcome}\"", NAMES[yours]);
    }
    if outcome.code() != code(first, second) {
        fail!("it gave \"{outcome}\", which is against the rules");
    }
    expect_reason(first, second, outcome)?;
    let was_told = |word: &str| told.to_lowercase().contains(&word.to_lowercase());
    if !(was_told(rule.verb) || was_told(NAMES[first]) && was_told(NAMES[second])) {
        fail!("it did not print the rule that decided the game, \"{rule}\"");
    }
    Ok(second)
}

pub(super) fn check_self_play(trial: &Trial, self_play: SelfPlay) -> Finding {
    let [mut first_rounds, mut later_rounds] = [(); 2].map(|()| Pairs::new(NAMES.len()));
    let (mut initial_ties, mut kept_their_move) = (0, [0; 2]);
    for game in 0..u64::from(GAMES_ALONE) {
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
    expect_share("the rounds began with a tie", initial_ties, GAMES_ALONE, 0.2)?;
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
