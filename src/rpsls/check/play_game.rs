//! The check of a person against the computer. The game may also ask other things than a move, as
//! in "Press Enter", so nothing here counts on which question gets which answer.

use super::assignment::{NAMES, code, expect_reason, place_of};
use super::wording::{self, Output};
use crate::error::Error;
use crate::grading::fairness::expect_share;
use crate::grading::trial::{Finding, Trial, fail};
use crate::random::{generator::Random, seed::Seed};
use crate::rpsls::game::rules::Outcome;

type PlayGame = fn(&mut Random) -> Result<Option<Outcome>, Error>;

const GAMES: u32 = 2000;
/// Enough for some of them to begin with a tie.
const FEW_GAMES: u32 = 200;

/// What the person types for each move.
const ANSWERS: [&str; 5] = ["1", "2", "3", "4", "5"];

pub(super) fn check_play_game(trial: &Trial, play_game: PlayGame) -> Finding {
    // If the person keeps to one move, only a new move of the computer can end a tie.
    for seed in 0..FEW_GAMES {
        play_to_the_end(trial, play_game, seed, &[ANSWERS[seed as usize % ANSWERS.len()]])?;
    }

    let (mut games, mut answers) = (Vec::new(), ANSWERS);
    for seed in 0..GAMES {
        games.push(play_to_the_end(trial, play_game, seed, &answers)?);
        answers.rotate_left(1);
    }
    trial.case("in 2,000 games", "");
    expect_even_chances(&games)?;
    let remark = wording::judge(&games, include_str!("../game/play.rs"))
        .inspect_err(|(game, _)| trial.go_back_to(game.case.clone()))
        .map_err(|(_, why)| why)?;
    expect_quitting(trial, play_game)?;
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
    trial.case(description, format!("rpsls::play_game(&mut Seed::new({seed}).rng())?"));
    trial.answer_with(answers);
    play_game(&mut Seed::new(seed.into()).rng())
}

/// Fails unless the game asks for a move, and ends in a win that is by the rules. The moves are
/// read from its outcome, so that the part may draw in any way.
fn play_to_the_end(
    trial: &Trial,
    play_game: PlayGame,
    seed: u32,
    answers: &[&str],
) -> Result<Output, String> {
    let outcome = match play(trial, play_game, seed, answers) {
        Ok(Some(outcome)) => outcome,
        Ok(None) => fail!("expected the outcome of a game, got `None`"),
        Err(error) => fail!("expected the outcome of a game, got the error: {error}"),
    };
    let case = trial.snapshot();
    if case.questions.is_empty() {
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
    let Some(deciding) = case.questions.iter().rposition(|it| it.answer == ANSWERS[yours]) else {
        let name = NAMES[yours];
        fail!("the person is Player 1 and did not choose {name}, but it returned \"{outcome}\"");
    };
    let after = case.output[case.questions[deciding].answered_at..].to_owned();
    Ok(Output { yours, theirs, earlier_questions: deciding, after, case })
}

/// In these games each question got another move, so the outcome shows which answer decided.
fn expect_even_chances(games: &[Output]) -> Result<(), String> {
    let count =
        |wanted: &dyn Fn(&Output) -> bool| games.iter().filter(|it| wanted(it)).count() as u32;
    let fewest = games.iter().map(|game| game.earlier_questions).min();
    let replays = count(&|game| Some(game.earlier_questions) != fewest);
    expect_share("the person's new move after a tie decided the game", replays, GAMES, 0.2)?;
    expect_share("the person won", count(&Output::is_win), GAMES, 0.5)?;
    for (choice, name) in NAMES.iter().enumerate() {
        let times = count(&|game| game.theirs == choice);
        expect_share(&format!("the computer ended on {name}"), times, GAMES, 0.2)?;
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
