//! Checks `play_game`, in which a person plays the computer. A student's game may have extra
//! prompts, such as "Press Enter", so the check never assumes which prompt gets which answer.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use super::assignment::{NAMES, code, expect_reason, place_of};
use super::claims::claims_in;
use super::wording::{self, Output, Tie};
use crate::base::hook::{Case, MOST_QUESTIONS};
use crate::error::Error;
use crate::grading::fairness::expect_share;
use crate::grading::trial::{Finding, Trial, fail};
use crate::random::{generator::Random, seed::Seed};
use crate::rpsls::game::rules::Outcome;

type PlayGame = fn(&mut Random) -> Result<Option<Outcome>, Error>;

const GAMES: u32 = 2000;
/// How many games the shorter tests play. That is still enough for some games to begin with a tie.
const FEW_GAMES: u32 = 200;

const RETURN_AT_A_WIN: &str = "It plays on after a round has a winner: return that outcome at once";

/// The input that the check types for each move, in place of a person.
const ANSWERS: [&str; 5] = ["1", "2", "3", "4", "5"];

pub(super) fn check_play_game(trial: &Trial, play_game: PlayGame) -> Finding {
    expect_numbers_to_be_moves(trial, play_game)?;
    let (mut games, mut answers) = (Vec::new(), ANSWERS);
    for seed in 0..GAMES {
        games.push(play_to_the_end(trial, play_game, seed, &answers)?);
        answers.rotate_left(1);
    }
    // In these test games the person always types the same move, so a tie ends only if the computer
    // chooses a new move in each round, as it must.
    for seed in 0..FEW_GAMES {
        play_to_the_end(trial, play_game, seed, &[ANSWERS[seed as usize % ANSWERS.len()]])?;
    }
    trial.case("in 2,000 games", "");
    expect_even_chances(&games)?;

    let ties = tied_rounds(&games);
    keep_examples(trial, &games, &ties);
    let doubt = wording::judge(&games, &ties)
        .inspect_err(|(game, _)| trial.go_back_to(game.case.clone()))
        .map_err(|(_, why)| why)?;
    expect_quitting(trial, play_game)?;
    trial.review().doubt = doubt;
    Ok("2,000 games ask, play ties again and print the result".into())
}

/// Sets up one test game, in which `answers` are typed at the input prompts in turn. Returns the
/// random number generator for the computer's moves.
fn begin_game(trial: &Trial, seed: u32, answers: &[&str]) -> Random {
    let description = match answers {
        [only] => format!("the person types {only} at every question"),
        _ => format!("the person types {} in turn", answers.join(", ")),
    };
    trial.case(description, format!("rpsls::play_game(&mut Seed::new({seed}).rng())?"));
    trial.answer_with(answers);
    Seed::new(seed.into()).rng()
}

/// Fails if the game can be played with the moves' names, but not with their numbers.
fn expect_numbers_to_be_moves(trial: &Trial, play_game: PlayGame) -> Result<(), String> {
    let can_be_played_with = |answers: &[&str]| {
        let mut computer = begin_game(trial, 0, answers);
        matches!(catch_unwind(AssertUnwindSafe(|| play_game(&mut computer))), Ok(Ok(Some(_))))
    };
    if !can_be_played_with(&ANSWERS) && can_be_played_with(&NAMES) {
        // Play again with numbers as input, so that the failure message shows that game's output.
        can_be_played_with(&ANSWERS);
        fail!("it takes a move's name, but not its number. Use `ask_move`, which takes both");
    }
    Ok(())
}

/// Plays a game, and returns its outcome. If the game never stops prompting for input, the error
/// message gives the likely cause.
fn play(
    trial: &Trial,
    play_game: PlayGame,
    seed: u32,
    answers: &[&str],
) -> Result<Outcome, String> {
    let mut computer = begin_game(trial, seed, answers);
    match catch_unwind(AssertUnwindSafe(|| play_game(&mut computer))) {
        Ok(Ok(Some(outcome))) => Ok(outcome),
        Ok(Ok(None)) => fail!("expected the outcome of a game, got `None`"),
        Ok(Err(error)) => fail!("expected the outcome of a game, got the error: {error}"),
        Err(panic) if trial.snapshot().questions.len() < MOST_QUESTIONS => resume_unwind(panic),
        // The student's game kept prompting for moves until it was stopped. Test games with varied
        // moves all ended, so this one is endless only because the person repeats one move.
        Err(_) if answers.len() == 1 => fail!(
            "the game ties for ever, as if the computer never chose again. Call `random_move` in \
             every round, inside the loop"
        ),
        // One random 64-bit number gives about a dozen moves, so a computer that used more than ten
        // numbers has played over a hundred rounds.
        Err(_) if computer.words_used() > 10 => fail!("the game never ends. {RETURN_AT_A_WIN}"),
        Err(panic) => resume_unwind(panic),
    }
}

/// Plays the student's game once, and fails unless it asks for a move and ends in a win that obeys
/// the rules. The moves are read from the returned outcome, so the student may choose the
/// computer's move in any way.
fn play_to_the_end(
    trial: &Trial,
    play_game: PlayGame,
    seed: u32,
    answers: &[&str],
) -> Result<Output, String> {
    let outcome = play(trial, play_game, seed, answers)?;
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

/// Fails unless ties, wins and the computer's moves are as common as fair play makes them. The test
/// typed a different move at each prompt, so the final move shows which round ended a game.
fn expect_even_chances(games: &[Output]) -> Result<(), String> {
    let count =
        |wanted: &dyn Fn(&Output) -> bool| games.iter().filter(|it| wanted(it)).count() as u32;
    let fewest = games.iter().map(|game| game.earlier_questions).min();
    let replays = count(&|game| Some(game.earlier_questions) != fewest);
    if replays > GAMES / 3 {
        let percent = 100 * replays / GAMES;
        fail!("{percent}% went past round 1, but only 20% begin with a tie. {RETURN_AT_A_WIN}");
    }
    expect_share("the person's new move after a tie decided the game", replays, GAMES, 0.2)?;
    expect_share("the person won", count(&Output::is_win), GAMES, 0.5)?;
    for (choice, name) in NAMES.iter().enumerate() {
        let times = count(&|game| game.theirs == choice);
        expect_share(&format!("the computer ended on {name}"), times, GAMES, 0.2)?;
    }
    Ok(())
}

/// Returns the tied first round of each game that had exactly one tie.
fn tied_rounds(games: &[Output]) -> Vec<Tie<'_>> {
    // Ties are counted by input prompts: games with no tie have the fewest prompts, and games with
    // one tie the next fewest.
    let counts = BTreeSet::from_iter(games.iter().map(|game| game.earlier_questions));
    let [first, second, ..] = Vec::from_iter(counts)[..] else { return Vec::new() };
    let mut ties = Vec::new();
    for game in games.iter().filter(|game| game.earlier_questions == second) {
        let Case { questions, output, .. } = &game.case;
        let (start, end) = (questions[first].answered_at, questions[second].answered_at);
        let both = ANSWERS.iter().position(|&answer| answer == questions[first].answer);
        // A statement such as "you win" that was also printed before the first move belongs to a
        // heading, and says nothing about the tie.
        let headings: Vec<_> = output[..start].lines().map(claims_in).collect();
        let is_new = |line: &&str| !headings.contains(&claims_in(line));
        let lines = output[start..end].lines().filter(is_new).collect();
        ties.push(Tie { both: both.expect("these games type only numbers"), lines, game });
    }
    ties
}

/// Saves the printed output of one tie, one win and one loss, for the teacher to read.
fn keep_examples(trial: &Trial, games: &[Output], ties: &[Tie]) {
    if let Some(Tie { both, game, .. }) = ties.first() {
        let caption = format!("A tie: both chose {}. Then {}", NAMES[*both], game.moves());
        trial.keep_example(caption, &game.case);
    }
    for (ending, is_win) in [("A win", true), ("A loss", false)] {
        let alike = games.iter().filter(|game| game.is_win() == is_win);
        if let Some(game) = alike.min_by_key(|game| game.earlier_questions) {
            trial.keep_example(format!("{ending}: {}", game.moves()), &game.case);
        }
    }
}

fn expect_quitting(trial: &Trial, play_game: PlayGame) -> Result<(), String> {
    match play_game(&mut begin_game(trial, 1, &["quit"])) {
        Ok(None) => {}
        Ok(Some(outcome)) => fail!("expected `None`, got \"{outcome}\""),
        Err(error) => fail!("expected `None`, got the error: {error}"),
    }
    for seed in 0..FEW_GAMES {
        if let Err(error) = play_game(&mut begin_game(trial, seed, &["1", "quit"])) {
            fail!("expected an outcome or `None`, got the error: {error}");
        }
    }
    Ok(())
}
