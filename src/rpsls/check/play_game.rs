//! The check of a person against the computer. The game may also ask other things than a move, as
//! in "Press Enter", so nothing here counts on which question gets which answer.

use std::collections::BTreeSet;

use super::assignment::{NAMES, code, expect_reason, place_of};
use super::wording::{self, Output};
use crate::checking::fairness::expect_share;
use crate::checking::trial::{Finding, Trial, fail};
use crate::error::Error;
use crate::random::{generator::Random, seed::Seed};
use crate::rpsls::game::rules::Outcome;

type PlayGame = fn(&mut Random) -> Result<Option<Outcome>, Error>;

const GAMES: u32 = 2000;
/// Enough for some of them to begin with a tie.
const FEW_GAMES: u32 = 200;

/// What the person types for each move.
const ANSWERS: [&str; 5] = ["1", "2", "3", "4", "5"];

/// A finished game. The moves are read from its outcome, so that the part may draw in any way.
struct Game {
    yours: usize,
    theirs: usize,
    questions: usize,
}

pub(super) fn check_play_game(trial: &Trial, play_game: PlayGame) -> Finding {
    expect_fair_games(trial, play_game)?;
    expect_new_move_after_a_tie(trial, play_game)?;
    expect_quitting(trial, play_game)?;
    let remark = expect_true_output(trial, play_game)?;
    Ok(format!("2,000 games ask, play ties again and print the result{remark}"))
}

/// Plays the game of a seed, in which the person types the `answers` in turn.
fn play(
    trial: &Trial,
    play_game: PlayGame,
    seed: u32,
    answers: &[&str],
) -> Result<Option<Outcome>, Error> {
    let description = match answers {
        [only] => format!("the person types {only} at every question"),
        _ => format!("the person types {} in turn", answers.join(", ")),
    };
    let code = format!("rpsls::play_game(&mut Seed::new({seed}).rng())?");
    trial.case_with_answers(description, code, answers);
    play_game(&mut Seed::new(seed.into()).rng())
}

/// Fails unless the game asks for a move, and ends in a win that is by the rules.
fn play_to_the_end(
    trial: &Trial,
    play_game: PlayGame,
    seed: u32,
    answers: &[&str],
) -> Result<Game, String> {
    let outcome = match play(trial, play_game, seed, answers) {
        Ok(Some(outcome)) => outcome,
        Ok(None) => fail!("expected the outcome of a game, got `None`"),
        Err(error) => fail!("expected the outcome of a game, got the error: {error}"),
    };
    let questions = trial.snapshot().questions;
    if questions.is_empty() {
        fail!("it did not ask for a move. Use `ask_move`");
    }
    let (yours, theirs) = match outcome {
        Outcome::Tie(_) => fail!("the game ended in a tie, but a tie is played again"),
        Outcome::FirstWins(rule) => (place_of(rule.winner)?, place_of(rule.loser)?),
        Outcome::SecondWins(rule) => (place_of(rule.loser)?, place_of(rule.winner)?),
    };
    if outcome.code() != code(yours, theirs) {
        fail!("it returned \"{outcome}\", which is against the rules");
    }
    expect_reason(yours, theirs, outcome)?;
    if questions.iter().all(|question| question.answer != ANSWERS[yours]) {
        let name = NAMES[yours];
        fail!("the person is Player 1 and did not choose {name}, but it returned \"{outcome}\"");
    }
    Ok(Game { yours, theirs, questions: questions.len() })
}

fn expect_fair_games(trial: &Trial, play_game: PlayGame) -> Result<(), String> {
    let mut games = Vec::new();
    for seed in 0..GAMES {
        let answer = ANSWERS[seed as usize % ANSWERS.len()];
        games.push(play_to_the_end(trial, play_game, seed, &[answer])?);
    }
    trial.case("in 2,000 games", "");
    let (wins, losses): (Vec<_>, Vec<_>) =
        games.iter().partition(|game| code(game.yours, game.theirs) == 1);
    let replays = with_a_tie(&wins) + with_a_tie(&losses);
    expect_share("the person was asked again, as after a tie,", replays, GAMES, 0.2)?;
    expect_share("the person won", wins.len() as u32, GAMES, 0.5)?;
    for (choice, name) in NAMES.iter().enumerate() {
        let times = games.iter().filter(|game| game.theirs == choice).count() as u32;
        expect_share(&format!("the computer ended on {name}"), times, GAMES, 0.2)?;
    }
    Ok(())
}

/// Of games that ended alike, those with the fewest questions had only one round. Counts the rest.
fn with_a_tie(games: &[&Game]) -> u32 {
    let fewest = games.iter().map(|game| game.questions).min();
    games.iter().filter(|game| Some(game.questions) != fewest).count() as u32
}

fn expect_new_move_after_a_tie(trial: &Trial, play_game: PlayGame) -> Result<(), String> {
    let mut last_moves = BTreeSet::new();
    for seed in 0..FEW_GAMES {
        last_moves.insert(play_to_the_end(trial, play_game, seed, &ANSWERS)?.yours);
    }
    if let [only] = Vec::from_iter(last_moves)[..] {
        trial.case("the person types another move at each question", "");
        fail!("every game was decided by {}, but after a tie the new move counts", NAMES[only]);
    }
    Ok(())
}

fn expect_quitting(trial: &Trial, play_game: PlayGame) -> Result<(), String> {
    match play(trial, play_game, 1, &["quit"]) {
        Ok(None) => {}
        Ok(Some(outcome)) => fail!("expected `None`, got \"{outcome}\""),
        Err(error) => fail!("expected `None`, got the error: {error}"),
    }
    for seed in 0..FEW_GAMES {
        if let Err(error) = play(trial, play_game, seed, &["1", "quit"]) {
            fail!("expected an outcome or `None`, got the error: {error}");
        }
    }
    Ok(())
}

/// Each question gets another move, so the outcome shows which answer began the deciding round.
fn expect_true_output(trial: &Trial, play_game: PlayGame) -> Finding {
    let (mut cases, mut outputs, mut answers) = (Vec::new(), Vec::new(), ANSWERS);
    for seed in 0..GAMES / 2 {
        let Game { yours, theirs, .. } = play_to_the_end(trial, play_game, seed, &answers)?;
        let case = trial.snapshot();
        let deciding = case.questions.iter().rposition(|it| it.answer == ANSWERS[yours]);
        let earlier_questions = deciding.expect("`play_to_the_end` has found that answer");
        let (before, after) = case.output.split_at(case.questions[earlier_questions].answered_at);
        let (before, after) = (before.into(), after.into());
        outputs.push(Output { yours, theirs, earlier_questions, before, after });
        cases.push(case);
        answers.rotate_left(1);
    }
    wording::judge(&outputs).map_err(|(index, why)| {
        trial.go_back_to(cases.swap_remove(index));
        why
    })
}
